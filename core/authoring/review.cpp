#include "core/authoring/review.h"

#include "core/agents/alliances.h"
#include "core/authoring/field_edits.h"
#include "core/base/spelling.h"
#include "core/platform/paths.h"
#include "core/scenario/check.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace muster {
namespace {

Fix fixSetting(std::string title, ObjectId object, std::string_view path, double value) {
    return {std::move(title), [object, route = chainTo(schemaOfKind(object.kind), path),
                               value](Draft& draft) { setField(draft, object, route, value); }};
}

Fix fixRenderLevels(ObjectId archetype) {
    return {"Sort the levels", [archetype](Draft& draft) {
                const Lod lod = draft.scenario.archetypes[archetype.index].lod;
                std::array sizes{lod.level0.screenSize, lod.level1.screenSize, lod.level2.screenSize,
                                 lod.level3.screenSize, lod.level4.screenSize};
                std::ranges::sort(sizes, std::greater());
                for (int level = 0; const double size : sizes) {
                    setField(draft, archetype,
                             chainTo(schemaOf<Archetype>(), fmt::format("lod.level{}.screenSize", level++)),
                             size);
                }
            }};
}

/// The gap, from surface to surface, that two archetypes' agents keep however hard they try to meet.
double leastGap(const Archetype& attacker, const Archetype& target) {
    const auto heights = [](const Archetype& archetype) {
        const Interval hover = archetype.flies() ? archetype.aircraft.hoverHeight : Interval{};
        return Interval{hover.low, hover.high + archetype.collider.height};
    };
    const double above =
        max(heights(target).low - heights(attacker).high, heights(attacker).low - heights(target).high);
    if (above > 0) {
        return above;
    }
    if (attacker.structure || target.structure) {
        return 0;
    }
    // Each steers its avoidance ellipse clear of the other's.
    const auto overhang = [](const Archetype& archetype, double scale) {
        return archetype.collider.radius * (scale - 1);
    };
    const double ellipses = overhang(attacker, attacker.avoidance.lengthScale) +
                            overhang(target, min(target.avoidance.lengthScale, target.avoidance.widthScale));
    return attacker.avoidance.solver == Solver::None ? 0 : max(ellipses, 0.0);
}

void reviewAttacks(const Scenario& scenario, std::vector<Finding>& findings) {
    std::map<ArchetypeId, std::set<TeamId>> teams;
    for (const Placement& agent : scenario.agents) {
        teams[agent.archetype].insert(agent.team);
    }
    for (const Spawner& spawner : scenario.spawners) {
        for (const SpawnedArchetype& share : spawner.archetypes) {
            if (share.weight > 0) {
                teams[share.archetype].insert(spawner.team);
            }
        }
    }
    const Alliances alliances(scenario);
    const auto fight = [&](const std::set<TeamId>& ours, const std::set<TeamId>& theirs) {
        return std::ranges::any_of(ours, [&](TeamId our) {
            return std::ranges::any_of(theirs,
                                       [&](TeamId their) { return !alliances.areFriends(our, their); });
        });
    };
    for (const auto& [id, own] : teams) {
        const Archetype& attacker = scenario.archetypes[indexOf(id)];
        // A pikeman that cannot reach a hawk is no fault while it has another enemy.
        std::optional<std::pair<double, ArchetypeId>> nearest;
        for (const auto& [other, theirs] : teams) {
            const std::pair gap{leastGap(attacker, scenario.archetypes[indexOf(other)]), other};
            if (fight(own, theirs) && (!nearest || gap < *nearest)) {
                nearest = gap;
            }
        }
        if (attacker.attack && nearest && attacker.attack->range <= nearest->first) {
            const ObjectId object{ObjectKind::Archetype, indexOf(id)};
            const double enough = std::ceil(nearest->first * 10) / 10 + 0.5;
            findings.push_back(warningAbout(
                scenario, object, "attack.range",
                fmt::format("{} m never reaches an enemy: even {} stays {:.2f} m or more from its collider",
                            attacker.attack->range, cited(scenario.archetypes[indexOf(nearest->second)].name),
                            nearest->first)));
            findings.back().fix =
                fixSetting(fmt::format("Make it {:g} m", enough), object, "attack.range", enough);
        }
    }
}

} // namespace

Finding warningAbout(const Scenario& scenario, ObjectSet objects, std::string_view field,
                     const std::string& cause) {
    const std::string more =
        objects.size() > 1 ? fmt::format(" (and {} more like it)", fmt::group_digits(objects.size() - 1))
                           : "";
    return {{{},
             fmt::format("{}.{}", placeOf(scenario, *objects.begin()), field),
             cause + more,
             Severity::Warning},
            std::move(objects)};
}

std::vector<Finding> reviewScenario(const Scenario& scenario) {
    std::vector<Finding> findings;
    for (const Problem& problem : checkScenario(scenario)) {
        const ObjectId object = objectAt(scenario, problem.place);
        findings.push_back({problem, object});
        if (object.kind == ObjectKind::Archetype && problem.place.ends_with(".screenSize")) {
            findings.back().fix = fixRenderLevels(object);
        } else if (object.kind == ObjectKind::Order && problem.place.ends_with(".target")) {
            findings.back().fix = {"Delete the order",
                                   [object](Draft& draft) { removeObjects(draft, object); }};
        }
    }
    reviewAttacks(scenario, findings);
    return findings;
}

std::vector<Finding> reviewMapFiles(const MapSpec& map) {
    std::vector<Finding> findings;
    const auto check = [&](const FilePath& file, std::string place, ObjectId object, Edit drop) {
        if (std::error_code error; !std::filesystem::is_regular_file(file.path, error)) {
            const auto dropAndBound = [drop = std::move(drop)](Draft& draft) {
                drop(draft);
                keepBounded(draft.scenario);
            };
            findings.push_back({{{}, std::move(place), cited(toUtf8(file.path)) + " is missing"},
                                object,
                                Fix{"Do without it", dropAndBound}});
        }
    };
    if (map.grid) {
        check(map.grid->file, "map.grid.file", {ObjectKind::Map},
              [](Draft& draft) { draft.scenario.map.grid.reset(); });
    }
    if (map.terrain) {
        check(map.terrain->file, "map.terrain.file", {ObjectKind::Map},
              [](Draft& draft) { draft.scenario.map.terrain.reset(); });
    }
    for (std::uint32_t index = 0; index < map.meshes.size(); ++index) {
        const ObjectId mesh{ObjectKind::Mesh, index};
        check(map.meshes[index].file, fmt::format("map.meshes[{}].file", index), mesh,
              [mesh](Draft& draft) { removeObjects(draft, mesh); });
    }
    return findings;
}

Review reviewBattle(const Battle& battle, const std::stop_token& stop) {
    Review review{reviewScenario(battle.scenario), {}};
    reviewSpawns(battle, review, stop);
    reviewLinks(battle, review, stop);
    reviewRoutes(battle, review, stop);
    return review;
}

} // namespace muster
