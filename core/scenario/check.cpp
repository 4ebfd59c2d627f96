#include "core/scenario/check.h"

#include "core/base/place.h"
#include "core/scenario/check_armies.h"
#include "core/scenario/check_orders.h"
#include "core/scenario/check_ramparts.h"
#include "core/scenario/inheritance.h"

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

/// Reports `name` at `place` unless one of `items` has it.
void checkReference(const std::string& name, const auto& items, const std::string& place,
                    std::string_view what, Problems& problems) {
    std::vector<std::string_view> names;
    names.reserve(items.size());
    for (const auto& item : items) {
        names.push_back(item.name);
    }
    if (std::ranges::find(names, name) == names.end()) {
        problems.push_back(
            {{},
             place,
             fmt::format("the map has no {} {}{}", what, cited(name), suggestionFor(name, names))});
    }
}

void checkAreaNames(const Scenario& scenario, Problems& problems) {
    const MapSpec& map = scenario.map;
    const std::vector<AreaCost> kinds = map.allAreaKinds();
    const Place top;
    for (std::size_t i = 0; i < map.areas.size(); ++i) {
        checkReference(map.areas[i].kind, kinds, fmt::format("map.areas[{}].kind", i), "area kind", problems);
    }
    for (std::size_t i = 0; i < map.painting.size(); ++i) {
        checkReference(map.painting[i].kind, kinds, fmt::format("map.painting[{}].kind", i), "area kind",
                       problems);
    }
    for (const LayerSpec& layer : map.layers) {
        for (const AreaCost& kind : layer.areaKinds) {
            checkReference(kind.name, kinds, "map.layers." + Place(top, layer.name).text() + ".areaKinds",
                           "area kind", problems);
        }
    }
    for (const Archetype& archetype : scenario.archetypes) {
        if (archetype.navigation.layer) {
            checkReference(*archetype.navigation.layer, map.layers,
                           "archetypes." + Place(top, archetype.name).text() + ".navigation.layer", "layer",
                           problems);
        }
    }
}

void checkSpans(const auto& spans, std::string_view list, Problems& problems) {
    for (std::size_t i = 0; i < spans.size(); ++i) {
        if (length(spans[i].to.xy() - spans[i].from.xy()) < 0.01) {
            problems.push_back(
                {{}, fmt::format("map.{}[{}]", list, i), R"("from" and "to" are one above the other)"});
        }
    }
}

void checkGates(const MapSpec& map, Problems& problems) {
    const Place top;
    for (const GateSpec& gate : map.gates) {
        if (gate.admitsFriends && !gate.team) {
            problems.push_back({{},
                                "map.gates." + Place(top, gate.name).text() + ".admitsFriends",
                                "needs the gate's `team`"});
        }
    }
}

void checkTeams(const Scenario& scenario, Problems& problems) {
    for (std::size_t index = 0; const TeamSpec& team : scenario.teams) {
        if (&*std::ranges::find(scenario.teams, team.team, &TeamSpec::team) != &team) {
            problems.push_back({{},
                                fmt::format("teams[{}].team", index),
                                fmt::format("team {} is listed twice", indexOf(team.team))});
        }
        if (team.color && !team.rgb()) {
            problems.push_back(
                {{},
                 fmt::format("teams[{}].color", index),
                 fmt::format("expected a colour such as #3366cc, found {}", cited(*team.color))});
        }
        ++index;
    }
}

void checkVariables(const Scenario& scenario, Problems& problems) {
    const auto isPlain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '_' || letter >= 0x80;
    };
    std::unordered_set<std::string> names;
    for (std::size_t index = 0; const VariableSpec& variable : scenario.variables) {
        const std::string place = fmt::format("variables[{}].name", index++);
        if (variable.name.empty() || !std::ranges::all_of(variable.name, isPlain)) {
            problems.push_back(
                {{}, place, fmt::format("expected letters, digits and _, found {}", cited(variable.name))});
        } else if (!names.insert(folded(variable.name)).second) {
            problems.push_back({{}, place, "two variables are named " + cited(variable.name)});
        }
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

} // namespace

Problems checkScenario(const Scenario& scenario) {
    Problems problems;
    checkExtent(scenario.map, problems);
    checkSpans(scenario.map.ramps, "ramps", problems);
    checkSpans(scenario.map.bridges, "bridges", problems);
    if (const MapSpec& map = scenario.map;
        !map.sculpting.empty() && !map.meshes.empty() && !map.terrain && !map.grid) {
        problems.push_back({{}, "map.sculpting", "a map whose only ground is meshes cannot be sculpted"});
    }
    checkRamparts(scenario.map, problems);
    checkGates(scenario.map, problems);
    checkTeams(scenario, problems);
    checkVariables(scenario, problems);
    checkAreaNames(scenario, problems);
    checkArchetypeNames(scenario, problems);
    std::ranges::move(checkInheritance(scenario.archetypes), std::back_inserter(problems));
    checkCombat(scenario, problems);
    checkSpawners(scenario, problems);
    checkLevelsOfDetail(scenario, problems);
    checkOrders(scenario, problems);
    checkExpectations(scenario.expect, problems);
    return problems;
}

} // namespace muster
