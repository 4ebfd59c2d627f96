// Agents that start off the map or in a wall, and spawners that have too little room.
#include "core/agents/ground_points.h"
#include "core/agents/nav_profile.h"
#include "core/agents/spawning.h"
#include "core/agents/structure.h"
#include "core/authoring/review.h"
#include "core/authoring/shapes.h"

#include <fmt/format.h>

#include <map>
#include <utility>

namespace muster {
namespace {

enum class SpawnFault : std::uint8_t { OffMap, InWall, FitsNowhere };

struct Misplaced {
    std::vector<ObjectId> agents;
    /// For each, the nearest place where it fits.
    std::vector<Point> places;
};

void reportMisplaced(const Scenario& scenario, SpawnFault fault, const Misplaced& misplaced, Review& review) {
    const Vec2d at = scenario.agents[misplaced.agents.front().index].position.xy;
    std::string cause = "there is nowhere on the map where it fits";
    if (fault == SpawnFault::OffMap) {
        cause = fmt::format("({}, {}) is off the map", at.x, at.y);
    } else if (fault == SpawnFault::InWall) {
        cause = fmt::format(
            "({}, {}) is in a wall, or on ground where it cannot stand; it would fit {:.1f} m away", at.x,
            at.y, length(misplaced.places.front().xy - at));
    }
    Finding& finding =
        review.findings.emplace_back(warningAbout(scenario, ObjectSet(misplaced.agents), "position", cause));
    if (fault != SpawnFault::FitsNowhere) {
        finding.fix = {"Move to open ground", [misplaced](Draft& draft) {
                           for (std::size_t index = 0; const ObjectId agent : misplaced.agents) {
                               draft.scenario.agents[agent.index].position = misplaced.places[index++];
                           }
                       }};
    }
}

void reviewAgents(const Battle& battle, SpawnGround& ground, Review& review, const std::stop_token& stop) {
    const Scenario& scenario = battle.scenario;
    const World& world = ground.world;
    std::map<SpawnFault, Misplaced> faults;
    for (std::uint32_t index = 0; index < scenario.agents.size() && !stop.stop_requested(); ++index) {
        const Placement& agent = scenario.agents[index];
        const Archetype& archetype = scenario.archetypeOf(agent);
        Body body = archetype.structure ? Body{} : bodyOf(archetype, agent.scale);
        body.team = agent.team;
        const Vec3x feet = placePoint(world, agent.position, body);
        const bool onMap = world.bounds().contains(feet.xy());
        if (onMap && (archetype.flies() || archetype.structure)) {
            continue;
        }
        const std::optional<Vec3x> free = world.nearestStandingPlace(feet, body);
        const Vec3x place = free.value_or(feet);
        if (!scenario.spawners.empty()) {
            ground.occupancy.add({place.xy(), body.radius, place.z, place.z + body.height});
        }
        // An agent that only grazes a wall is eased out in its first tick, and needs no warning.
        if (!free || !onMap || length(place.xy() - feet.xy()) > body.radius) {
            const SpawnFault fault = onMap ? SpawnFault::InWall : SpawnFault::OffMap;
            Misplaced& misplaced = faults[free ? fault : SpawnFault::FitsNowhere];
            const Vec3d at = world.origin() + as<double>(place);
            const bool isLowest = world.place(place.xy(), std::nullopt, body).z == place.z;
            misplaced.agents.push_back({ObjectKind::Agent, index});
            misplaced.places.push_back({roundToMillimetre(at.xy()),
                                        isLowest ? std::nullopt : std::optional(roundToMillimetre(at.z))});
        }
    }
    for (const auto& [fault, misplaced] : faults) {
        reportMisplaced(scenario, fault, misplaced, review);
    }
}

std::vector<Placement> placementsOf(std::span<const Newcomer> wave, const Spawner& spawner,
                                    const World& world) {
    std::vector<Placement> placements(wave.size(), placementOf(spawner));
    for (std::size_t nth = 0; const Newcomer& newcomer : wave) {
        const Vec3d at = world.origin() + as<double>(newcomer.feet);
        Placement& placement = placements[nth++];
        placement.archetype = newcomer.archetype;
        placement.position = {at.xy(), at.z};
        placement.yaw = newcomer.yaw;
    }
    return placements;
}

} // namespace

void reviewSpawns(const Battle& battle, Review& review, const std::stop_token& stop) {
    const Scenario& scenario = battle.scenario;
    std::vector<NavProfileId> navProfileIds;
    while (navProfileIds.size() < scenario.archetypes.size()) {
        navProfileIds.push_back(static_cast<NavProfileId>(navProfileIds.size()));
    }
    const World world = startingWorld(*battle.world, scenario);
    const Navigator navigator(world, navProfilesOf(scenario, *battle.world), {.cache = battle.graphs});
    const SpawnGround empty{world, navigator, navProfileIds, {}};
    SpawnGround ground = empty;
    reviewAgents(battle, ground, review, stop);
    auto nextId = static_cast<std::uint32_t>(scenario.agents.size());
    for (std::uint32_t index = 0; index < scenario.spawners.size() && !stop.stop_requested(); ++index) {
        const Spawner& spawner = scenario.spawners[index];
        const auto id = static_cast<SpawnerId>(index);
        // By the time of a later wave, those of tick 0 have most likely marched off.
        const bool atStart = wavesAtStart(spawner, scenario.sim.tickRate) > 0;
        SpawnGround vacated = empty;
        Spawning spawning;
        spawning.addWaves(scenario, id, 1);
        const std::vector<Newcomer> wave =
            spawning.place(scenario, id, atStart ? ground : vacated, AgentId{nextId});
        review.waves.push_back(placementsOf(wave, spawner, world));
        const std::size_t placed = wave.size();
        nextId += atStart ? static_cast<std::uint32_t>(placed) : 0;
        if (std::cmp_less(placed, spawner.count)) {
            const ObjectId object{ObjectKind::Spawner, index};
            Finding& finding = review.findings.emplace_back(warningAbout(
                scenario, object, "count",
                fmt::format("there is room for only {} of its {} agents; the rest wait until there is more",
                            placed, spawner.count)));
            if (placed > 0) {
                finding.fix = {fmt::format("Spawn {}", placed), [index, placed](Draft& draft) {
                                   draft.scenario.spawners[index].count = static_cast<int>(placed);
                               }};
            }
        }
    }
}

} // namespace muster
