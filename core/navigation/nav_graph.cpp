#include "core/navigation/nav_graph.h"

#include "core/base/sort_unique.h"
#include "core/jobs/jobs.h"

#include <boost/pending/disjoint_sets.hpp>
#include <numeric>

namespace muster {
namespace {

void forEachTile(std::span<const TileId> tiles, Threads threads, const auto& work) {
    if (threads == Threads::All) {
        parallelFor(tiles.size(), [&](std::size_t index) { work(tiles[index]); });
    } else {
        std::ranges::for_each(tiles, work);
    }
}

/// Each once, in order.
std::vector<TileId> tilesNear(const Lattice& lattice, std::span<const Box2x> boxes, Fixed reach) {
    std::vector<TileId> tiles;
    for (const Box2x& box : boxes) {
        lattice.forTiles(box.grown(reach), [&](TileId id) { tiles.push_back(id); });
    }
    sortUnique(tiles);
    return tiles;
}

} // namespace

const NavGraph::DistanceTable NavGraph::distances = [] {
    DistanceTable table{};
    for (int x = 0; x < std::ssize(table); ++x) {
        for (int y = 0; y < std::ssize(table); ++y) {
            table[x][y] =
                static_cast<std::uint16_t>(std::ceil(std::sqrt(x * x + y * y) * (1 << distanceShift)));
        }
    }
    return table;
}();

NavGraph::NavGraph(Mobility mobility, const NavGraph* previous, Threads threads)
    : mobility_(std::move(mobility)) {
    if (previous != nullptr) {
        baked_ = previous->baked_;
        tiles_ = previous->tiles_;
        openings_ = previous->openings_;
        const FootprintLayer& before = previous->mobility_.world().footprints();
        rebuildTiles(tilesNear(lattice(), mobility_.world().footprints().differencesFrom(before),
                               wallInfluence(mobility_)),
                     threads);
    } else {
        const std::vector<TileId> all = tilesNear(lattice(), std::array{lattice().bounds()}, 0);
        std::vector<SharedNavTile> baked(all.size());
        forEachTile(all, threads, [&](TileId id) { baked[indexOf(id)] = buildNavTile(mobility_, id); });
        baked_ = std::make_shared<const std::vector<SharedNavTile>>(std::move(baked));
        tiles_.resize(all.size());
        openings_.resize(all.size());
        rebuildTiles(all, threads);
    }
    numberFaces();
    numberNodes();
}

void NavGraph::rebuildTiles(const std::vector<TileId>& changed, Threads threads) {
    forEachTile(changed, threads, [&](TileId id) {
        tiles_[indexOf(id)] = coverNavTile((*baked_)[indexOf(id)], mobility_, id);
    });

    std::vector<Box2x> boxes(changed.size());
    std::ranges::transform(changed, boxes.begin(), [&](TileId id) { return lattice().boxOf(id); });
    forEachTile(tilesNear(lattice(), boxes, lattice().cellSize()), threads, [&](TileId id) {
        std::vector<Opening> found = findOpenings(mobility_, tiles_, id);
        // A list that has not changed keeps its address, which is how a field knows.
        if (auto& known = openings_[indexOf(id)]; !known || *known != found) {
            known = std::make_shared<const std::vector<Opening>>(std::move(found));
        }
    });
}

void NavGraph::numberFaces() {
    firstFaces_.reserve(tiles_.size());
    faces_.reserve(
        std::accumulate(tiles_.begin(), tiles_.end(), std::size_t{0},
                        [](std::size_t sum, const SharedNavTile& tile) { return sum + tile->faces.size(); }));
    for (std::uint32_t index = 0; index < tiles_.size(); ++index) {
        firstFaces_.push_back(static_cast<std::uint32_t>(faces_.size()));
        const NavTile& tile = *tiles_[index];
        hasCovers_ = hasCovers_ || !tile.covers.empty();
        for (const TileFace& shape : tile.faces) {
            faces_.push_back({.cover = tile.coverOf(shape),
                              .shape = &shape,
                              .tile = TileId{index},
                              .weight = mobility_.weight(shape.area)});
        }
    }
}

void NavGraph::numberNodes() {
    const auto idOf = [this](FaceInTile each) { return FaceId{firstFaces_[indexOf(each.tile)] + each.face}; };
    firstNodes_.reserve(openings_.size() + 1);
    for (const auto& openings : openings_) {
        firstNodes_.push_back(static_cast<std::uint32_t>(nodes_.size()));
        for (const Opening& opening : *openings) {
            const std::array sides{idOf(opening.faces[0]), idOf(opening.faces[1])};
            const bool touchesCover = face(sides[0]).cover != nullptr || face(sides[1]).cover != nullptr;
            for (const HalfCells at : std::span(opening.nodes).first(opening.nodeCount)) {
                nodes_.push_back({sides, at, touchesCover, &opening});
            }
            faces_[indexOf(sides[0])].doorCount += opening.nodeCount;
            faces_[indexOf(sides[1])].doorCount += opening.nodeCount;
        }
    }
    firstNodes_.push_back(static_cast<std::uint32_t>(nodes_.size()));

    std::uint32_t total = 0;
    for (Face& each : faces_) {
        each.firstDoor = total;
        total += std::exchange(each.doorCount, 0);
    }
    doors_.resize(total);
    for (std::uint32_t index = 0; index < nodes_.size(); ++index) {
        for (const FaceId side : nodes_[index].faces) {
            Face& owner = faces_[indexOf(side)];
            doors_[owner.firstDoor + owner.doorCount++] = {NodeId{index}, nodes_[index].at};
        }
    }
}

Box2x NavGraph::centresOf(FaceId id) const {
    const Column corner = lattice().firstColumn(face(id).tile);
    return {lattice().centreOf(corner + face(id).shape->low),
            lattice().centreOf(corner + face(id).shape->high)};
}

Vec3x NavGraph::nearestIn(FaceId id, Vec2x point) const {
    const Vec2x nearest = centresOf(id).nearestTo(point);
    return withHeight(
        nearest,
        mobility_.surfaces().cell(cellId(lattice().columnAt(nearest), face(id).shape->layer)).height);
}

bool NavGraph::isFreeFor(CellId cell, std::optional<TeamId> team) const {
    const FaceId id = faceAt(cell);
    return id != FaceId::None && (!hasCovers_ || Party{team}.passes(face(id).cover));
}

CellId NavGraph::locate(Vec3x feet, Fixed reach, std::optional<TeamId> team) const {
    const Surfaces& surfaces = mobility_.surfaces();
    const Body& body = mobility_.body();
    const CellId under = surfaces.cellUnder(feet, body);
    // No wall is within the radius of an open cell's centre.
    if (under != CellId::None && isFreeFor(under, team) &&
        wideSquare(lattice().centreOf(columnOf(under)) - feet.xy()) <= wideSquare(body.radius)) {
        return under;
    }
    // First a cell that most of its body could get to, so that it is not led through a crack.
    const Fixed floor = under == CellId::None ? feet.z : surfaces.cell(under).height;
    const CellId roomy = nearestInSight(feet, floor, min(reach, body.radius + 2), body.radius * 0.75, team);
    return roomy != CellId::None ? roomy : nearestInSight(feet, floor, reach, 0, team);
}

CellId NavGraph::nearestInSight(Vec3x feet, Fixed floor, Fixed reach, Fixed radius,
                                std::optional<TeamId> team) const {
    const Body& body = mobility_.body();
    const Sight sight = mobility_.sight(radius, 0, team);
    CellId nearest = CellId::None;
    std::int64_t least = wideSquare(reach);
    const auto tryCell = [&](CellId id, const Cell& cell) {
        const Vec2x centre = lattice().centreOf(columnOf(id));
        const std::int64_t squared = wideSquare(centre - feet.xy());
        if (squared < least && isFreeFor(id, team) &&
            ((squared <= wideSquare(body.radius) && abs(cell.height - floor) <= body.step) ||
             sight.reaches(feet, withHeight(centre, cell.height)))) {
            least = squared;
            nearest = id;
        }
    };
    const Column column = lattice().columnAt(feet.xy());
    for (int ring = 0; ring == 0 || wideSquare(lattice().cellSize() * (Fixed::fromInt(ring) - 0.5)) < least;
         ++ring) {
        lattice().forRing(column, ring, [&](Column each) { mobility_.surfaces().forCells(each, tryCell); });
    }
    return nearest;
}

const Components& NavGraph::componentsFor(const Party& party) const {
    const std::scoped_lock lock(labelling_);
    const auto [entry, isNew] =
        components_.try_emplace(hasCovers_ ? std::tuple(party.team, party.damage > 0, party.passesAll)
                                           : decltype(components_)::key_type());
    Components& components = entry->second;
    if (isNew) {
        boost::disjoint_sets_with_storage<> sets(faces_.size());
        for (const Node& each : nodes_) {
            if (tollAt(each, party) != impassable) {
                sets.union_set(std::size_t{indexOf(each.faces[0])}, std::size_t{indexOf(each.faces[1])});
            }
        }
        components.resize(faces_.size());
        for (std::size_t index = 0; index < faces_.size(); ++index) {
            components[index] = party.passes(faces_[index].cover)
                                    ? static_cast<ComponentId>(sets.find_set(index))
                                    : ComponentId::None;
        }
    }
    return components;
}

std::vector<NodeId> NavGraph::keptNodesOf(const NavGraph& earlier) const {
    std::vector<NodeId> kept(earlier.nodeCount(), NodeId::None);
    for (std::size_t tile = 0; tile < tiles_.size(); ++tile) {
        if (openings_[tile] == earlier.openings_[tile]) {
            for (std::uint32_t index = earlier.firstNodes_[tile]; index < earlier.firstNodes_[tile + 1];
                 ++index) {
                kept[index] = NodeId{index - earlier.firstNodes_[tile] + firstNodes_[tile]};
            }
        }
    }
    for (std::size_t tile = 0; tile < tiles_.size(); ++tile) {
        for (std::uint32_t index = 0;
             tiles_[tile] != earlier.tiles_[tile] && index < earlier.tiles_[tile]->faces.size(); ++index) {
            for (const Door& door : earlier.doors(FaceId{earlier.firstFaces_[tile] + index})) {
                kept[indexOf(door.node)] = NodeId::None;
            }
        }
    }
    return kept;
}

} // namespace muster
