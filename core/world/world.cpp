#include "core/world/world.h"

#include "core/platform/compiler.h"
#include "core/world/link.h"
#include "core/world/nav_mesh.h"
#include "core/world/outline.h"
#include "core/world/scene_queries.h"
#include "core/world/sight.h"

#include <functional>
#include <mutex>

namespace muster {
namespace {

Fixed topOfScene(const WorldData& data) {
    // Metres, for rounding.
    constexpr Fixed margin = 0.01;
    float highest = 0;
    for (const float height : data.scenery->terrain.heights) {
        highest = std::max(highest, height);
    }
    for (const Vec3<float>& vertex : data.scenery->mesh.vertices) {
        highest = std::max(highest, vertex.z);
    }
    auto top = as<Fixed>(highest);
    for (const Solid& solid : data.solids) {
        top = max(top, solid.top);
    }
    for (const Edge& edge : data.edges) {
        top = max(top, edge.top);
    }
    return top + margin;
}

} // namespace

struct World::Shared {
    /// A list that only grows, so that readers need no lock. Maps have a few sets of walk limits at most.
    struct IndexNode {
        WallIndex wallIndex;
        std::unique_ptr<const IndexNode> next;
    };

    explicit Shared(WorldData data)
        : surfaces(std::move(data)),
          levelWalls(surfaces, WalkLimits::of(Body{})),
          gates(Footprint::ofGates(surfaces.data())),
          allGates(layerOfGates([](std::size_t /*gate*/) { return true; })) {}

    std::shared_ptr<const FootprintLayer> layerOfGates(const std::function<bool(std::size_t)>& isShut) const {
        std::vector<SharedFootprint> shut;
        for (std::size_t gate = 0; gate < gates.size(); ++gate) {
            if (isShut(gate) && !gates[gate].walls.empty()) {
                shut.push_back(std::make_shared<const Footprint>(gates[gate]));
            }
        }
        return FootprintLayer(surfaces.lattice()).changed({}, shut);
    }

    const WallIndex* find(const WalkLimits& walkLimits) const {
        for (const IndexNode* node = first.load(std::memory_order_acquire); node != nullptr;
             node = node->next.get()) {
            if (node->wallIndex.walkLimits() == walkLimits) {
                return &node->wallIndex;
            }
        }
        return nullptr;
    }

    MUSTER_NOINLINE const WallIndex& add(const WalkLimits& walkLimits) const {
        const std::scoped_lock lock(adding);
        if (const WallIndex* found = find(walkLimits)) {
            return *found;
        }
        indexes = std::unique_ptr<const IndexNode>(new IndexNode{{surfaces, walkLimits}, std::move(indexes)});
        first.store(indexes.get(), std::memory_order_release);
        return indexes->wallIndex;
    }

    Surfaces surfaces;
    WallIndex levelWalls; ///< On level ground every body meets the same walls.
    std::vector<Footprint> gates;
    std::shared_ptr<const FootprintLayer> allGates;
    mutable std::once_flag sceneOnce;
    mutable std::once_flag navMeshOnce;
    mutable std::optional<SceneQueries> scene;
    mutable std::optional<NavMesh> navMesh;
    mutable std::mutex adding;
    mutable std::unique_ptr<const IndexNode> indexes;
    mutable std::atomic<const IndexNode*> first = nullptr;
};

World::World(WorldData data)
    : shared_(std::make_shared<Shared>(std::move(data))),
      planeBelow_(surfaces().isLevel() ? surfaces().lowestSolidTop() : -Fixed::largest()),
      sceneTop_(topOfScene(this->data())) {
    footprints_ =
        shared_->layerOfGates([&](std::size_t gate) { return !this->data().gates[gate].startsOpen; });
}

const FootprintLayer& World::allGates() const {
    return *shared_->allGates;
}

World World::with(std::shared_ptr<const FootprintLayer> footprints) const {
    World other = *this;
    other.footprints_ = std::move(footprints);
    return other;
}

World World::withLinks(std::vector<MapLink> links) const {
    World other = *this;
    other.links_ = links.empty() ? nullptr : std::make_shared<const std::vector<MapLink>>(std::move(links));
    return other;
}

std::span<const MapLink> World::links() const {
    return links_ ? std::span<const MapLink>(*links_) : std::span<const MapLink>();
}

const Footprint& World::gateShape(GateId gate) const {
    return shared_->gates[indexOf(gate)];
}

const WorldData& World::data() const {
    return shared_->surfaces.data();
}

const Surfaces& World::surfaces() const {
    return shared_->surfaces;
}

const SceneQueries& World::scene() const {
    std::call_once(shared_->sceneOnce, [&] { shared_->scene.emplace(data()); });
    return *shared_->scene;
}

const NavMesh& World::navMesh() const {
    std::call_once(shared_->navMeshOnce, [&] { shared_->navMesh.emplace(data()); });
    return *shared_->navMesh;
}

const WallIndex& World::wallIndex(const Body& body) const {
    if (shared_->surfaces.isLevel()) {
        return shared_->levelWalls;
    }
    const WalkLimits walkLimits = WalkLimits::of(body);
    const WallIndex* found = shared_->find(walkLimits);
    return found != nullptr ? *found : shared_->add(walkLimits);
}

GateSet World::initialGates() const {
    GateSet open;
    for (std::size_t gate = 0; gate < data().gates.size(); ++gate) {
        open.set(static_cast<GateId>(gate), data().gates[gate].startsOpen);
    }
    return open;
}

Vec2x World::toLocal(Vec2d point) const {
    return bounds().grown(farthestOffMap).nearestTo(as<Fixed>(point - origin().xy()));
}

Fixed World::toLocalHeight(double z) const {
    const double sky = skyHeight.toDouble();
    return as<Fixed>(clamp(z - origin().z, -sky, sky));
}

std::optional<Ground> World::findGround(Vec3x feet, const Body& body) const {
    const Surfaces& map = surfaces();
    const Fixed reach = feet.z + body.step;
    std::optional<Ground> found;
    const CellId id = map.cellUnder(feet, body);
    if (id != CellId::None) {
        const Cell& cell = map.cell(id);
        found = Ground{.height = map.heightAt(id, bounds().nearestTo(feet.xy())),
                       .ceiling = cell.ceiling(),
                       .standable = WalkLimits::of(body).standsOn(cell)};
        if (const Vec2x gradient = cell.gradient(); gradient != Vec2x{}) {
            found->normal = withHeight(-gradient, 1) * (Fixed(1) / sqrt(dot(gradient, gradient) + 1));
        }
    }
    // A kerb is stepped onto, and what is thrown over a house may land on it.
    const TileId tile = map.lattice().tileAt(feet.xy());
    if (reach >= map.lowestSolidTop(tile)) {
        for (const Solid* solid : map.solids(tile)) {
            if (solid->top <= reach && (!found || solid->top > found->height) &&
                encloses(solid->outline, feet.xy())) {
                found = Ground{.height = solid->top};
            }
        }
    }
    return found;
}

MUSTER_FLATTEN bool World::inSight(Vec3x from, Vec3x to, const Body& body) const {
    if (Sight::isInOpen(wallIndex(body), footprints(), body.radius, from.xy(), to.xy())) {
        return true;
    }
    const Sight sight{wallIndex(body), footprints(), body, 0};
    return body.stance == Stance::Airborne ? sight.walk(from, to.xy()).has_value() : sight.reaches(from, to);
}

std::optional<SceneHit> World::ray(Vec3x from, Vec3x to) const {
    std::optional<SceneHit> first = min(from.z, to.z) < sceneTop_ ? scene().ray(from, to) : std::nullopt;
    footprints_->forEachAlong(from.xy(), to.xy(), 0, [&](const Footprint& footprint) {
        if (const std::optional<SceneHit> hit = footprint.ray(from, to);
            hit && (!first || hit->fraction < first->fraction)) {
            first = hit;
        }
    });
    return first;
}

bool World::passesOverAll(Vec3x from, Vec3x to) const {
    bool clear = min(from.z, to.z) >= sceneTop_;
    footprints_->forEachAlong(from.xy(), to.xy(), 0, [&](const Footprint& /*footprint*/) { clear = false; });
    return clear;
}

bool World::isClear(Vec3x from, Vec3x to, FootprintId ignored) const {
    bool clear = true;
    footprints_->forEachAlong(from.xy(), to.xy(), 0, [&](const Footprint& footprint) {
        clear = clear && (footprint.id == ignored || !footprint.ray(from, to));
    });
    return clear && (min(from.z, to.z) >= sceneTop_ || scene().isClear(from, to));
}

} // namespace muster
