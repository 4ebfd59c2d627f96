#include "core/scenario/check.h"

#include "core/scenario/place.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

namespace muster {
namespace {

void checkExtent(const MapSpec& map, Problems& problems) {
    if (!map.bounds) {
        if (!map.hasGroundSource()) {
            problems.push_back(
                {{}, "map.bounds", "is missing, and the map has no file to take its extent from"});
        }
        return;
    }
    const Vec2d size = map.bounds->size();
    if (std::max(size.x, size.y) > limits::mapExtent) {
        problems.push_back(
            {{},
             "map.bounds",
             fmt::format("{} by {} m is wider than the limit of {} m", size.x, size.y, limits::mapExtent)});
    }
}

void checkArchetypeNames(const Scenario& scenario, Problems& problems) {
    std::unordered_set<std::string_view> names;
    for (const Archetype& archetype : scenario.archetypes) {
        if (archetype.name.empty()) {
            problems.push_back({{}, "archetypes", "an archetype has an empty name"});
        } else if (!names.insert(archetype.name).second) {
            problems.push_back({{}, "archetypes", "two archetypes are named " + cited(archetype.name)});
        }
    }
    const auto orphan = std::ranges::find_if(scenario.agents, [&](const Placement& agent) {
        return indexOf(agent.archetype) >= scenario.archetypes.size();
    });
    if (orphan != scenario.agents.end()) {
        problems.push_back({{},
                            fmt::format("agents[{}].archetype", orphan - scenario.agents.begin()),
                            "is not one of the scenario's archetypes"});
    }
}

void warnOfCombat(const Scenario& scenario, Problems& problems) {
    const auto fighter = std::ranges::find_if(
        scenario.archetypes, [](const Archetype& archetype) { return archetype.health || archetype.attack; });
    if (fighter != scenario.archetypes.end()) {
        const Place top;
        problems.push_back(
            {{},
             Place(Place(top, "archetypes"), fighter->name).text(),
             R"(this version does not simulate combat, so "health" and "attack" have no effect)",
             Severity::Warning});
    }
}

} // namespace

Problems checkScenario(const Scenario& scenario) {
    Problems problems;
    checkExtent(scenario.map, problems);
    checkArchetypeNames(scenario, problems);
    warnOfCombat(scenario, problems);
    return problems;
}

} // namespace muster
