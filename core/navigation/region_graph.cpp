#include "core/navigation/region_graph.h"

#include "core/jobs/jobs.h"
#include "core/navigation/components.h"
#include "core/navigation/tile_search.h"
#include "core/world/outline.h"

#include <utility>

namespace muster {
namespace {

/// The marked tiles and their neighbours.
std::vector<bool> dilated(const Lattice& lattice, const std::vector<bool>& marked) {
    std::vector<bool> wider(marked.size());
    for (std::size_t tile = 0; tile < marked.size(); ++tile) {
        if (marked[tile]) {
            lattice.forTiles(lattice.boxOf(static_cast<TileId>(tile)).grown(lattice.cellSize()),
                             [&](TileId near) { wider[indexOf(near)] = true; });
        }
    }
    return wider;
}

} // namespace

RegionGraph::RegionGraph(Mobility mobility)
    : mobility_(std::move(mobility)),
      tiles_(lattice().tileCount()),
      portals_(tiles_.size()),
      doorCosts_(tiles_.size()) {
    build(std::vector<bool>(tiles_.size(), true),
          [](std::size_t count, const auto& work) { parallelFor(count, work); });
}

RegionGraph::RegionGraph(const RegionGraph& base, GateSet open)
    : mobility_(base.mobility_.withGates(open)),
      tiles_(base.tiles_),
      portals_(base.portals_),
      doorCosts_(base.doorCosts_) {
    std::vector<bool> dirty(tiles_.size());
    for (const Solid& solid : mobility_.world().data().solids) {
        if (open.has(solid.gate) != base.mobility_.open().has(solid.gate)) {
            lattice().forTiles(boxAround(solid.outline).grown(wallInfluence(mobility_)),
                               [&](TileId id) { dirty[indexOf(id)] = true; });
        }
    }
    build(dirty, [](std::size_t count, const auto& work) {
        for (std::size_t index = 0; index < count; ++index) {
            work(index);
        }
    });
}

template <typename ForEach>
void RegionGraph::build(const std::vector<bool>& dirty, ForEach forEach) {
    const auto forTiles = [&](const std::vector<bool>& marked, const auto& work) {
        forEach(marked.size(), [&](std::size_t index) {
            if (marked[index]) {
                work(static_cast<TileId>(index));
            }
        });
    };
    // A portal depends on the tiles round its two cells, and a door on its portal.
    const std::vector<bool> bordering = dilated(lattice(), dirty);
    forTiles(dirty, [&](TileId id) { tiles_[indexOf(id)] = buildNavTile(mobility_, id); });
    forTiles(bordering, [&](TileId id) { portals_[indexOf(id)] = findPortals(lattice(), tiles_, id); });
    numberRegions();
    numberDoors();
    forTiles(dilated(lattice(), bordering), [&](TileId id) {
        doorCosts_[indexOf(id)] = std::make_shared<std::vector<Cost>>(measureDoors(id));
    });

    std::vector<std::pair<std::uint32_t, std::uint32_t>> joins;
    for (const Node& portal : nodes_) {
        const std::pair join{indexOf(door(portal.doors[0]).region), indexOf(door(portal.doors[1]).region)};
        if (joins.empty() || joins.back() != join) {
            joins.push_back(join);
        }
    }
    const std::vector<std::uint32_t> components = lowestConnected(regions_.size(), joins);
    const Cost* costs = nullptr;
    for (std::size_t index = 0; index < regions_.size(); ++index) {
        Region& each = regions_[index];
        each.component = static_cast<RegionId>(components[index]);
        each.costs =
            index == firstRegions_[indexOf(each.tile)] ? doorCosts_[indexOf(each.tile)]->data() : costs;
        costs = each.costs + std::size_t{each.doorCount} * each.doorCount;
    }
}

void RegionGraph::numberRegions() {
    for (std::size_t index = 0; index < tiles_.size(); ++index) {
        const auto id = static_cast<TileId>(index);
        firstRegions_.push_back(static_cast<std::uint32_t>(regions_.size()));
        for (int slot = 0, found = 0; found < tile(id).regions; ++slot) {
            if (std::cmp_equal(tile(id).cells[slot].region, found)) {
                regions_.push_back({.tile = id, .firstCell = cellInTile(lattice().firstColumn(id), slot)});
                ++found;
            }
        }
    }
}

void RegionGraph::numberDoors() {
    for (const std::vector<Portal>& owned : portals_) {
        for (const Portal& portal : owned) {
            for (const CellId cell : portal.cells) {
                ++regions_[indexOf(regionOf(cell))].doorCount;
            }
        }
    }
    std::uint32_t total = 0;
    for (Region& each : regions_) {
        each.firstDoor = total;
        total += std::exchange(each.doorCount, 0);
    }
    doors_.resize(total);
    for (const std::vector<Portal>& owned : portals_) {
        for (const Portal& portal : owned) {
            const auto addDoor = [&](CellId cell) {
                Region& owner = regions_[indexOf(regionOf(cell))];
                const std::uint32_t index = owner.firstDoor + owner.doorCount++;
                doors_[index] = {static_cast<PortalId>(nodes_.size()), regionOf(cell), cell};
                return static_cast<DoorId>(index);
            };
            const std::array both{addDoor(portal.cells[0]), addDoor(portal.cells[1])};
            nodes_.push_back({mobility_.surfaces().centreOf(portal.cells[0]), both});
        }
    }
}

// A cost is the straight line plus whatever the cells add to a way over open ground, so it is free of the
// grid's bias toward eight directions, and always a little above the search's estimate.
std::vector<Cost> RegionGraph::measureDoors(TileId id) const {
    constexpr Cost aboveEstimate = 2;
    const NavTile& cells = tile(id);
    std::vector<Cost> costs;
    for (const Region& each : regions(id)) {
        const auto own = std::span(doors_).subspan(each.firstDoor, each.doorCount);
        const std::size_t start = costs.size();
        costs.resize(start + own.size() * own.size());
        for (std::size_t i = 1; i < own.size(); ++i) {
            std::optional<TileSearch> search;
            if (!cells.plain) {
                search.emplace(mobility_, cells, std::array{TileSearch::Target{slotOf(own[i].cell)}},
                               TileSearch::Purpose::Measure);
            }
            for (std::size_t j = 0; j < i; ++j) {
                const Column a = columnOf(own[i].cell);
                const Column b = columnOf(own[j].cell);
                const Cost open = TileSearch::openCost(lattice(), {a.x - b.x, a.y - b.y}, cells.leastWeight);
                const Fixed straight =
                    distanceBetween(node(own[i].portal).position, node(own[j].portal).position);
                costs[start + i * own.size() + j] = costs[start + j * own.size() + i] =
                    costOf(straight, cells.leastWeight) + aboveEstimate +
                    (search ? search->cost(slotOf(own[j].cell)) - open : 0);
            }
        }
    }
    return costs;
}

std::size_t RegionGraph::bytes() const {
    return regions_.size() * sizeof(Region) + doors_.size() * sizeof(Door) +
           nodes_.size() * (sizeof(Node) + sizeof(Portal)) + tiles_.size() * 64;
}

CellId RegionGraph::locate(Vec3x feet, Fixed reach) const {
    const Surfaces& surfaces = mobility_.surfaces();
    const Body& body = mobility_.body();
    const CellId under = surfaces.cellUnder(feet, body);
    // No wall is within the radius of an open cell's centre.
    if (under != CellId::None && isOpen(under) &&
        wideSquare(lattice().centreOf(columnOf(under)) - feet.xy()) <= wideSquare(body.radius)) {
        return under;
    }
    const Fixed floor = under == CellId::None ? feet.z : surfaces.cell(under).height;
    const CellId roomy = nearestInSight(feet, floor, min(reach, body.radius + 2), body.radius * 0.75);
    return roomy != CellId::None ? roomy : nearestInSight(feet, floor, reach, 0);
}

CellId RegionGraph::nearestInSight(Vec3x feet, Fixed floor, Fixed reach, Fixed radius) const {
    const Surfaces& surfaces = mobility_.surfaces();
    const Body& body = mobility_.body();
    const Sight sight = mobility_.sight(radius, 0);
    CellId nearest = CellId::None;
    std::int64_t least = wideSquare(reach);
    const auto tryCell = [&](CellId id, const Cell& cell) {
        const Vec2x centre = lattice().centreOf(columnOf(id));
        const std::int64_t squared = wideSquare(centre - feet.xy());
        if (squared < least && isOpen(id) &&
            ((squared <= wideSquare(body.radius) && abs(cell.height - floor) <= body.step) ||
             sight.reaches(feet, withHeight(centre, cell.height)))) {
            least = squared;
            nearest = id;
        }
    };
    const Column column = lattice().columnAt(feet.xy());
    for (int ring = 0; ring == 0 || wideSquare(lattice().cellSize() * (Fixed::fromInt(ring) - 0.5)) < least;
         ++ring) {
        lattice().forRing(column, ring, [&](Column near) { surfaces.forCells(near, tryCell); });
    }
    return nearest;
}

} // namespace muster
