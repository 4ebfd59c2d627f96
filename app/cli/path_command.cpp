// `muster path`: the route that the agents' planner gives each agent that has a goal.
#include "app/cli/opening.h"
#include "app/cli/progress_bar.h"
#include "app/cli/spawned_goals.h"
#include "core/agents/ground_points.h"
#include "core/agents/nav_profile.h"
#include "core/agents/structure.h"
#include "core/world/sight.h"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <map>

namespace muster::cli {
namespace {

/// Planned together, between two updates of the progress bar.
constexpr std::size_t batchSize = 64;

struct AgentPath {
    AgentId agent{};
    const Placement* placement = nullptr;
    NavProfileId navProfile{};
    PlannedPath path{};
};

/// What an agent in `direct` mode has for a route: the straight line, as far as the first wall or ledge.
PlannedPath straightPath(const World& world, const Body& body, Vec3x feet, Vec3x goal) {
    const Sight sight{world.wallIndex(body), world.footprints(), body, 0};
    if (sight.reaches(feet, goal)) {
        return {true, {feet, goal}};
    }
    Vec3x free = feet;
    for (Vec2x barred = goal.xy(); length(barred - free.xy()) > 0.01;) {
        const Vec2x middle = free.xy() + (barred - free.xy()) * 0.5;
        if (const std::optional<Fixed> height = sight.walk(feet, middle)) {
            free = withHeight(middle, *height);
        } else {
            barred = middle;
        }
    }
    return {false, {feet, free}};
}

std::vector<AgentPath> agentsWithGoals(const Scenario& scenario, const SpawnedGoals& spawned) {
    std::vector<AgentPath> paths;
    for (std::uint32_t id = 0; id < scenario.agents.size(); ++id) {
        if (scenario.agents[id].goal && !scenario.archetypeOf(scenario.agents[id]).structure) {
            paths.push_back({AgentId{id}, &scenario.agents[id]});
        }
    }
    for (const auto& [id, placement] : spawned.agents) {
        paths.push_back({id, &placement});
    }
    return paths;
}

std::vector<AgentPath> planPaths(const Battle& battle, std::vector<AgentPath> paths) {
    const Scenario& scenario = battle.scenario;
    std::vector<NavProfile> navProfiles;
    std::map<std::pair<ArchetypeId, double>, NavProfileId> navProfileIds;
    for (AgentPath& path : paths) {
        const Placement& agent = *path.placement;
        const auto [entry, isNew] = navProfileIds.try_emplace({agent.archetype, routingScale(agent.scale)},
                                                              static_cast<NavProfileId>(navProfiles.size()));
        if (isNew) {
            if (navProfiles.size() > std::numeric_limits<std::uint16_t>::max()) {
                throw InputError({}, "agents",
                                 "has more than the limit of 65536 pairs of archetype and scale");
            }
            navProfiles.push_back(
                navProfileOf(scenario, *battle.world, scenario.archetypeOf(agent), agent.scale));
        }
        path.navProfile = entry->second;
    }

    const World world = startingWorld(*battle.world, scenario);
    const Navigator navigator(world, navProfiles,
                              {.tickRate = scenario.sim.tickRate, .cache = battle.graphs});
    for (const auto& [size, id] : navProfileIds) {
        navigator.prepare(id);
    }
    ProgressBar progress("Planning");
    for (std::size_t first = 0; first < paths.size(); first += batchSize) {
        tbb::parallel_for(first, std::min(first + batchSize, paths.size()), [&](std::size_t i) {
            const Placement& agent = *paths[i].placement;
            const Archetype& archetype = scenario.archetypeOf(agent);
            const Body body = bodyOf(archetype, agent.scale);
            Body routed = navProfiles[indexOf(paths[i].navProfile)].body;
            routed.team = agent.team;
            const Vec3x feet = placeSpawn(world, archetype, agent, scenario.sim.math);
            const Vec3x goal = placePoint(world, *agent.goal, body);
            paths[i].path =
                archetype.navigation.mode == NavigationMode::Direct
                    ? straightPath(world, routed, feet, goal)
                    : navigator.path({paths[i].navProfile, agent.team, archetype.attack.has_value()}, feet,
                                     goal);
        });
        progress.update(static_cast<double>(first) / static_cast<double>(paths.size()));
    }
    return paths;
}

void printPathsAsJson(const Scenario& scenario, const std::vector<AgentPath>& paths, Vec3d origin) {
    printJson([&](JsonWriter& out) {
        out.key("paths").objects(paths, [&](const AgentPath& each) {
            out.member("agent", each.agent).member("reached", each.path.reached);
            out.member("length", as<double>(each.path.length()));
            if (const Breach breach = each.path.breach; gateOf(breach.blocker) != GateId::None) {
                out.member("breaksGate", scenario.map.gates[indexOf(gateOf(breach.blocker))].name);
            } else if (breach) {
                out.member("breaksStructure", structureOf(breach.blocker));
            }
            if (!each.path.crossings.empty()) {
                out.key("links").objects(each.path.crossings, [&](const PlannedCrossing& crossing) {
                    out.member("link", indexOf(crossing.link)).member("kind", enumName(crossing.kind));
                    out.member("firstPoint", crossing.first).member("lastPoint", crossing.last);
                });
            }
            out.key("points").beginArray();
            for (const Vec3x point : each.path.points) {
                out.value(coordinatesOf(origin + as<double>(point)));
            }
            out.end();
        });
    });
}

std::string_view endingOf(const PlannedPath& path) {
    if (path.breach) {
        return "has to break through at";
    }
    return path.reached ? "reaches" : "stops short at";
}

void printPaths(const std::vector<AgentPath>& paths, Vec3d origin) {
    std::size_t reached = 0;
    for (const auto& [agent, placement, navProfile, path] : paths) {
        reached += path.reached ? 1 : 0;
        if (path.points.empty()) {
            fmt::print("Agent {} has no ground to start from.\n", indexOf(agent));
            continue;
        }
        const Vec3d end = origin + as<double>(path.points.back());
        std::string links;
        for (const PlannedCrossing& crossing : path.crossings) {
            links += fmt::format(", {} {} {}", links.empty() ? "by" : "then", enumName(crossing.kind),
                                 indexOf(crossing.link));
        }
        fmt::print("Agent {} {} ({:.2f}, {:.2f}, {:.2f}): {:.2f} m, {}{}.\n", indexOf(agent), endingOf(path),
                   end.x, end.y, end.z, as<double>(path.length()), counted(path.points.size(), "point"),
                   links);
    }
    fmt::print("{} of {} can be reached.\n", fmt::group_digits(reached), counted(paths.size(), "goal"));
}

} // namespace

void pathCommand(const PathRequest& request, Style style) {
    const std::filesystem::path& file = request.file;
    const OpenedBattle opened = openWithProgress(file);
    printProblems(opened.warnings);
    const Battle& battle = opened.battle;
    const SpawnedGoals spawned = blamingFile(file, [&] { return findSpawnedGoals(opened, request.ticks); });
    printProblems(inFile(file, spawned.warnings));
    const std::vector<AgentPath> paths =
        blamingFile(file, [&] { return planPaths(battle, agentsWithGoals(battle.scenario, spawned)); });
    if (style == Style::Json) {
        printPathsAsJson(battle.scenario, paths, battle.world->origin());
    } else {
        printPaths(paths, battle.world->origin());
    }
}

} // namespace muster::cli
