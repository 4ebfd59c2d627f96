// A map as one size of agent finds it, with one set of gates open.
//
// A region is a connected set of cells in one tile. Portals join regions, and each region knows the cost
// between every two of its portals. Long routes are searched over the portals; which regions are connected is
// known beforehand, so no search is spent on a goal that cannot be reached.
#pragma once

#include "core/base/assert.h"
#include "core/navigation/portals.h"

namespace muster {

enum class RegionId : std::uint32_t {};
enum class PortalId : std::uint32_t {};

/// One side of a portal. A region's doors are numbered in a row.
enum class DoorId : std::uint32_t {};

class RegionGraph {
public:
    struct Door {
        PortalId portal{};
        RegionId region{};
        CellId cell = CellId::None;
    };

    struct Region {
        TileId tile{};
        CellId firstCell = CellId::None;
        RegionId component{}; ///< The lowest region that it is connected to.
        std::uint32_t firstDoor = 0;
        std::uint32_t doorCount = 0;
        const Cost* costs = nullptr; ///< From each door to each door, in rows.
    };

    struct Node {
        Vec3x position;
        std::array<DoorId, 2> doors{};
    };

    /// Works on the threads of the caller's arena.
    explicit RegionGraph(Mobility mobility);

    /// Rebuilds only the tiles round the gates that differ, on this thread alone.
    RegionGraph(const RegionGraph& base, GateSet open);

    const Mobility& mobility() const { return mobility_; }
    const Lattice& lattice() const { return mobility_.lattice(); }
    const NavTile& tile(TileId id) const { return *tiles_[indexOf(id)]; }
    const Region& region(RegionId id) const { return regions_[indexOf(id)]; }
    const Door& door(DoorId id) const { return doors_[indexOf(id)]; }
    const Node& node(PortalId id) const { return nodes_[indexOf(id)]; }
    std::size_t portalCount() const { return nodes_.size(); }
    std::size_t bytes() const;

    std::span<const Door> doors(RegionId id) const {
        return std::span(doors_).subspan(region(id).firstDoor, region(id).doorCount);
    }
    std::span<const Region> regions(TileId id) const {
        return std::span(regions_).subspan(firstRegions_[indexOf(id)], tile(id).regions);
    }

    bool isOpen(CellId cell) const { return tile(lattice().tileOf(cell)).isOpen(slotOf(cell)); }

    /// For an open cell.
    RegionId regionOf(CellId cell) const {
        MUSTER_ASSERT(isOpen(cell));
        const TileId id = lattice().tileOf(cell);
        return static_cast<RegionId>(firstRegions_[indexOf(id)] + tile(id).cells[slotOf(cell)].region);
    }
    RegionId componentOf(CellId cell) const { return region(regionOf(cell)).component; }

    /// The open cell at `feet`, or else the nearest within `reach` that no wall cuts it off from.
    CellId locate(Vec3x feet, Fixed reach) const;

private:
    template <typename ForEach>
    void build(const std::vector<bool>& dirty, ForEach forEach);
    CellId nearestInSight(Vec3x feet, Fixed floor, Fixed reach, Fixed radius) const;
    void numberRegions();
    void numberDoors();
    std::vector<Cost> measureDoors(TileId id) const;

    Mobility mobility_;
    NavTiles tiles_;
    std::vector<std::vector<Portal>> portals_;
    std::vector<std::shared_ptr<const std::vector<Cost>>> doorCosts_;
    std::vector<std::uint32_t> firstRegions_;
    std::vector<Region> regions_;
    std::vector<Door> doors_;
    std::vector<Node> nodes_;
};

} // namespace muster
