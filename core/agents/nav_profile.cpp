#include "core/agents/nav_profile.h"

#include "core/agents/ground_speeds.h"
#include "core/agents/settings.h"
#include "core/scenario/hit_points.h"
#include "core/world/nav_mesh.h"

namespace muster {

Body bodyOf(const Archetype& archetype, double scale) {
    return {.radius = as<Fixed>(archetype.radius() * scale),
            .height = as<Fixed>(archetype.collider.height * scale),
            .step = as<Fixed>(archetype.move.stepHeight),
            .slope = as<Fixed>(steepestGrade(archetype.move))};
}

double routingScale(double scale) {
    return std::ceil(scale * 8) / 8;
}

std::optional<LinkUser> linkUserOf(const Archetype& archetype) {
    if (!archetype.moves() || archetype.flies()) {
        return std::nullopt;
    }
    LinkUser user{archetype.tags, archetype.move.model == MoveModel::Vehicle};
    user.names.push_back(archetype.name);
    return user;
}

NavProfile navProfileOf(const Scenario& scenario, const World& world, const Archetype& archetype,
                        double scale) {
    NavProfile navProfile;
    navProfile.body = bodyOf(archetype, routingScale(scale));
    navProfile.cooldown = toTicks(archetype.navigation.cooldown, scenario.sim.tickRate);
    navProfile.body.stance = usualStanceOf(archetype);
    if (archetype.attack && !archetype.flies()) {
        // About this many strike at one piece of a wall together.
        constexpr double abreast = 2;
        constexpr double longestBlow = 1000;
        navProfile.damage = toMilliPoints(archetype.attack->damage);
        navProfile.metresPerBlow = as<Fixed>(min(archetype.move.speed * archetype.attack->cooldown /
                                                     max(archetype.attack->accuracy, 0.01) / abreast,
                                                 longestBlow));
    }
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
    // A route weighs time, so slow ground costs more, up to the most that a scenario could give it.
    constexpr Fixed dearest = 100;
    const std::vector<Fixed> speeds = areaSpeedsOf(scenario, world, archetype);
    for (std::size_t area = 0; area < speeds.size(); ++area) {
        if (area == navProfile.areaCosts.size()) {
            navProfile.areaCosts.push_back(world.data().areas[area].cost);
        }
        navProfile.areaCosts[area] = min(navProfile.areaCosts[area] / speeds[area], dearest);
    }
    navProfile.linkUser = linkUserOf(archetype);
    return navProfile;
}

Vec3x placePoint(const World& world, const Point& point, const Body& body) {
    const std::optional<Fixed> height = point.z ? std::optional(world.toLocalHeight(*point.z)) : std::nullopt;
    return world.place(world.toLocal(point.xy), height, body);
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
    return world.nearestStandingPlace(placed, body).value_or(placed);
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
