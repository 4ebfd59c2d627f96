// A map as one size of agent finds it, under one layer of footprints.
//
// Faces are joined by openings, and each opening has a few nodes. A face is convex, so the way between any
// two nodes on its border is straight, and needs no search and no table. A graph never changes. The next one
// shares the tiles that a change has not touched, and is the same as one that is built afresh.
#pragma once

#include "core/base/large_blocks.h"
#include "core/navigation/openings.h"

#include <map>
#include <mutex>

namespace muster {

// NOLINTBEGIN(performance-enum-size): they hold any number, not only those named.
enum class FaceId : std::uint32_t { None = 0xFFFFFFFF };
enum class NodeId : std::uint32_t { None = 0x7FFFFFFF };
/// Faces with the same one are joined by some route. It holds for one graph and one party.
enum class ComponentId : std::uint32_t { None = 0xFFFFFFFF };
// NOLINTEND(performance-enum-size)

/// By FaceId.
using Components = std::vector<ComponentId>;

enum class Threads : std::uint8_t { ThisOne, All };

class NavGraph {
public:
    /// A node, as one of its faces lists it.
    struct Door {
        NodeId node{};
        HalfCells at;
    };

    struct Face {
        std::uint32_t firstDoor = 0;
        std::uint32_t doorCount = 0;
        /// Null on open ground.
        const Cover* cover = nullptr;
        const TileFace* shape = nullptr;
        TileId tile{};
        Fixed weight;
    };

    struct Node {
        std::array<FaceId, 2> faces{};
        HalfCells at;
        bool touchesCover = false;
        const Opening* opening = nullptr;

        FaceId faceBeyond(FaceId face) const { return faces[faces[0] == face ? 1 : 0]; }
    };

    /// `previous`, which may be null, is of the same body and baked map.
    NavGraph(Mobility mobility, const NavGraph* previous, Threads threads);

    const Mobility& mobility() const { return mobility_; }
    const Lattice& lattice() const { return mobility_.lattice(); }
    std::size_t faceCount() const { return faces_.size(); }
    std::size_t nodeCount() const { return nodes_.size(); }
    const Face& face(FaceId id) const { return faces_[indexOf(id)]; }
    const Node& node(NodeId id) const { return nodes_[indexOf(id)]; }
    std::span<const Door> doors(FaceId id) const {
        return std::span(doors_).subspan(face(id).firstDoor, face(id).doorCount);
    }

    Vec2x positionOf(HalfCells at) const {
        const int shift = lattice().cellShift() - 1;
        return lattice().centreOf({}) + Vec2x{Fixed::fromRaw(at.x << shift), Fixed::fromRaw(at.y << shift)};
    }
    /// From the centre of its first cell to that of its last.
    Box2x centresOf(FaceId id) const;
    /// The point of that box, on the face's ground, that is nearest to `point`.
    Vec3x nearestIn(FaceId id, Vec2x point) const;

    /// The level distance between two places on one face's border, rounded up.
    Fixed lengthBetween(HalfCells a, HalfCells b) const {
        return Fixed::fromRaw(distances[std::abs(a.x - b.x)][std::abs(a.y - b.y)]
                              << (lattice().cellShift() - 1 - distanceShift));
    }
    /// A little is added to each edge, so that the straight way across a face is strictly the cheapest.
    static Cost edgeCost(Fixed length, Fixed weight) { return costOf(length, weight) + 3; }
    /// What a party pays at a node for the footprints that begin or end there.
    Cost tollAt(const Node& at, const Party& party) const {
        return at.touchesCover ? party.tollBetween(face(at.faces[0]).cover, face(at.faces[1]).cover) : 0;
    }

    /// None for a closed cell.
    FaceId faceAt(CellId cell) const {
        const std::size_t tile = indexOf(lattice().tileOf(cell));
        return tiles_[tile]->isOpen(slotOf(cell))
                   ? FaceId{firstFaces_[tile] + tiles_[tile]->cells[slotOf(cell)].face}
                   : FaceId::None;
    }
    /// The cell at `feet`, or else the nearest within `reach` that no wall cuts off, on which a body of the
    /// team can stand without breaking anything.
    CellId locate(Vec3x feet, Fixed reach, std::optional<TeamId> team) const;
    /// Within as much as a body that touches a wall can be from its nearest cell.
    CellId locate(Vec3x feet, std::optional<TeamId> team) const {
        return locate(feet, mobility().body().radius + lattice().cellSize() * 2, team);
    }

    /// Worked out on first use, from any thread. A face that the party cannot enter has none.
    const Components& componentsFor(const Party& party) const;

    /// By each of an earlier graph's nodes: its id here, or None if it or one of its faces has changed.
    std::vector<NodeId> keptNodesOf(const NavGraph& earlier) const;

private:
    static constexpr int distanceShift = 6;
    using DistanceTable = std::array<std::array<std::uint16_t, 2 * tileSide + 1>, 2 * tileSide + 1>;
    /// The hypotenuse of each offset in half cells, in 64ths.
    static const DistanceTable distances;

    void rebuildTiles(const std::vector<TileId>& changed, Threads threads);
    void numberFaces();
    void numberNodes();
    bool isFreeFor(CellId cell, std::optional<TeamId> team) const;
    CellId nearestInSight(Vec3x feet, Fixed floor, Fixed reach, Fixed radius,
                          std::optional<TeamId> team) const;

    Mobility mobility_;
    // By tile.
    std::shared_ptr<const std::vector<SharedNavTile>> baked_;
    std::vector<SharedNavTile> tiles_;
    std::vector<std::shared_ptr<const std::vector<Opening>>> openings_;
    std::vector<std::uint32_t> firstFaces_;
    std::vector<std::uint32_t> firstNodes_;

    LargeVector<Face> faces_;
    LargeVector<Node> nodes_;
    LargeVector<Door> doors_;
    bool hasCovers_ = false;

    mutable std::mutex labelling_;
    mutable std::map<std::tuple<std::optional<TeamId>, bool, bool>, Components> components_;
};

} // namespace muster
