#include "core/agents/traveller.h"

#include "core/agents/settings.h"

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

Traveller travellerOf(const Archetype& archetype, double scale, int tickRate) {
    const bool byPath = archetype.navigation.mode == NavigationMode::AStar;
    Traveller traveller;
    traveller.body = bodyOf(archetype, routingScale(scale));
    traveller.mode = byPath ? RouteMode::AStar : RouteMode::FlowField;
    traveller.cooldown = toTicks(archetype.navigation.cooldown, tickRate);
    return traveller;
}

Vec3x placePoint(const World& world, const Point& point, const Body& body) {
    std::optional<Fixed> height;
    if (point.z) {
        const double sky = skyHeight.toDouble();
        height = as<Fixed>(clamp(*point.z - world.origin().z, -sky, sky));
    }
    return world.place(world.toLocal(point.xy), height, body);
}

Vec3x placeSpawn(const World& world, const Point& point, const Body& body) {
    const Vec3x placed = placePoint(world, point, body);
    return world.nearestStandingPlace(placed, body, world.initialGates()).value_or(placed);
}

} // namespace muster
