#include "core/agents/nav_profile.h"

#include "core/agents/ground_speeds.h"
#include "core/agents/settings.h"
#include "core/scenario/hit_points.h"

namespace muster {

Body bodyOf(const Archetype& archetype, double scale) {
    return {.radius = as<Fixed>(archetype.radius() * scale),
            .height = as<Fixed>(archetype.collider.height * scale),
            .step = as<Fixed>(archetype.move.stepHeight),
            .slope = as<Fixed>(steepestGrade(archetype.move))};
}

double routingScale(double scale) {
    return std::ceil(scale * routingScaleSteps) / routingScaleSteps;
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
    constexpr Fixed dearest = AreaCost::highest;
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

std::vector<NavProfile> navProfilesOf(const Scenario& scenario, const World& world) {
    std::vector<NavProfile> profiles;
    profiles.reserve(scenario.archetypes.size());
    for (const Archetype& archetype : scenario.archetypes) {
        profiles.push_back(navProfileOf(scenario, world, archetype, 1));
    }
    return profiles;
}

} // namespace muster
