#include "core/agents/nav_profile.h"

#include "core/agents/settings.h"
#include "core/world/nav_mesh.h"

namespace muster {

Body bodyOf(const Archetype& archetype, double scale) {
    return {.radius = as<Fixed>(archetype.collider.radius * scale),
            .height = as<Fixed>(archetype.collider.height * scale),
            .step = as<Fixed>(archetype.move.stepHeight),
            .slope = as<Fixed>(steepestGrade(archetype.move))};
}

double routingScale(double scale) {
    return std::ceil(scale * 8) / 8;
}

NavProfile navProfileOf(const Scenario& scenario, const World& world, const Archetype& archetype,
                        double scale) {
    const bool byPath = archetype.navigation.mode == NavigationMode::AStar;
    NavProfile navProfile;
    navProfile.body = bodyOf(archetype, routingScale(scale));
    navProfile.mode = byPath ? RouteMode::AStar : RouteMode::FlowField;
    navProfile.cooldown = toTicks(archetype.navigation.cooldown, scenario.sim.tickRate);
    navProfile.body.stance = archetype.move.model == MoveModel::Aircraft ? Stance::Airborne : Stance::Walking;
    const std::vector<LayerSpec>& layers = scenario.map.layers;
    if (const auto layer =
            std::ranges::find(layers, archetype.navigation.layer.value_or(""), &LayerSpec::name);
        layer != layers.end()) {
        for (const AreaKind& area : world.data().areas) {
            const auto own = std::ranges::find(layer->areaKinds, area.name, &AreaCost::name);
            navProfile.areaCosts.push_back(
                own == layer->areaKinds.end() ? area.cost : as<Fixed>(own->forbidden ? 0 : own->cost));
        }
    }
    return navProfile;
}

Vec3x placePoint(const World& world, const Point& point, const Body& body) {
    std::optional<Fixed> height;
    if (point.z) {
        const double sky = skyHeight.toDouble();
        height = as<Fixed>(clamp(*point.z - world.origin().z, -sky, sky));
    }
    return world.place(world.toLocal(point.xy), height, body);
}

Vec3x projectOntoGround(const World& world, Vec3x placed, Fixed heightReach, const Body& body, MathMode math,
                        GateSet open) {
    if (math == MathMode::Float &&
        !world.ground(placed, body).value_or(Ground{.height = 0, .standable = false}).standable) {
        const Vec3<float> reach{16, 16, as<float>(heightReach)};
        if (const auto projected = world.navMesh().project(as<float>(placed), reach)) {
            placed = world.place(as<Fixed>(projected->xy()), as<Fixed>(projected->z), body);
        }
    }
    return world.nearestStandingPlace(placed, body, open).value_or(placed);
}

Vec3x placeSpawn(const World& world, const Point& point, const Body& body, MathMode math) {
    return projectOntoGround(world, placePoint(world, point, body), point.z ? storeyHeight : skyHeight, body,
                             math, world.initialGates());
}

} // namespace muster
