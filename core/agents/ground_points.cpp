#include "core/agents/ground_points.h"

#include "core/agents/nav_profile.h"
#include "core/world/nav_mesh.h"

namespace muster {

Vec3x placePoint(const World& world, const Point& point, const Body& body) {
    const std::optional<Fixed> height = point.z ? std::optional(world.toLocalHeight(*point.z)) : std::nullopt;
    return world.place(world.toLocal(point.xy), height, body);
}

Vec3x nearestPlaceOnMap(const World& world, Vec3x feet, const Body& body) {
    return world.nearestStandingPlace(feet, body)
        .value_or(withHeight(world.bounds().nearestTo(feet.xy()), feet.z));
}

Vec3x projectOntoGround(const World& world, Vec3x placed, Fixed heightReach, const Body& body,
                        MathMode math) {
    if (math == MathMode::Float &&
        !world.ground(placed, body).value_or(Ground{.height = 0, .standable = false}).standable) {
        const Vec3<float> reach{16, 16, as<float>(heightReach)};
        if (const auto projected = world.navMesh().project(as<float>(placed), reach)) {
            placed = world.place(as<Fixed>(projected->xy()), as<Fixed>(projected->z), body);
        }
    }
    return nearestPlaceOnMap(world, placed, body);
}

Vec3x placeSpawn(const World& world, const Archetype& archetype, const Placement& placement, MathMode math) {
    Body body = bodyOf(archetype, placement.scale);
    body.team = placement.team;
    if (archetype.structure) {
        const Vec3x wanted = placePoint(world, placement.position, Body{});
        return withHeight(world.bounds().nearestTo(wanted.xy()), wanted.z);
    }
    return projectOntoGround(world, placePoint(world, placement.position, body),
                             placement.position.z ? storeyHeight : skyHeight, body, math);
}

} // namespace muster
