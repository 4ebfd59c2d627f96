#include "core/trials/restage.h"

#include "core/agents/spawning.h"
#include "core/behavior/orders.h"
#include "core/sim/placed_agents.h"

namespace muster {
namespace {

void copyGates(const Simulation& moment, const BattleReport& report, std::vector<GateSpec>& gates) {
    for (std::size_t gate = 0; gate < gates.size(); ++gate) {
        gates[gate].open = moment.openGates().has(static_cast<GateId>(gate));
    }
    for (const GateReport& gate : report.gates) {
        gates[indexOf(gate.gate)].open |= gate.health == 0;
    }
}

std::vector<AllianceSpec> alliedPairs(const Alliances& alliances, std::span<const TeamReport> teams) {
    std::vector<AllianceSpec> pairs;
    for (const TeamReport& first : teams) {
        for (const TeamReport& second : teams) {
            if (first.team < second.team && alliances.areFriends(first.team, second.team)) {
                pairs.push_back({{indexOf(first.team), indexOf(second.team)}});
            }
        }
    }
    return pairs;
}

} // namespace

void placeFirstWaves(Draft& draft, const Simulation& start) {
    Scenario& scenario = draft.scenario;
    std::vector<AgentPose> poses;
    start.readPoses(poses);
    std::map<SpawnerId, std::vector<int>> firstWaves;
    for (const AgentPose& pose : poses) {
        if (const std::optional<SpawnerId> id = spawnerOf(start, pose.id)) {
            const Spawner& spawner = scenario.spawners[indexOf(*id)];
            firstWaves[*id].push_back(static_cast<int>(scenario.agents.size()));
            Placement& agent = scenario.agents.emplace_back(placementAt(pose));
            agent.goal = spawner.goal;
            agent.squad = spawner.squad;
        }
    }
    for (const auto& [spawner, agents] : firstWaves) {
        const std::vector<Order> orders = ordersForWave(scenario.spawners[indexOf(spawner)], agents);
        scenario.orders.insert(scenario.orders.begin(), orders.begin(), orders.end());
    }
    std::vector<ObjectId> spent;
    for (std::uint32_t index = 0; index < scenario.spawners.size(); ++index) {
        Spawner& spawner = scenario.spawners[index];
        const int placed = wavesAtStart(spawner, scenario.sim.tickRate);
        spawner.waves -= placed;
        spawner.start += placed * spawner.interval;
        if (spawner.waves == 0) {
            spent.push_back({ObjectKind::Spawner, index});
        }
    }
    removeObjects(draft, ObjectSet(std::move(spent)));
}

Draft restage(const Simulation& moment, const ObjectSet& followed) {
    Scenario scenario = moment.battle().scenario;
    scenario.agents.clear();
    scenario.spawners.clear();
    scenario.orders.clear();
    scenario.victory.clear();
    const BattleReport report = moment.results();
    copyGates(moment, report, scenario.map.gates);
    scenario.alliances = alliedPairs(moment.alliances(), report.teams);
    const LiveArchetypes live = moment.archetypes();
    for (std::size_t index = 0; index < scenario.archetypes.size(); ++index) {
        scenario.archetypes[index] = live.of(static_cast<ArchetypeId>(index), std::nullopt);
    }

    std::vector<AgentPose> poses;
    moment.readPoses(poses);
    std::vector<ObjectId> selected;
    Order hold{.kind = OrderKind::Hold};
    for (const AgentPose& pose : poses) {
        const auto id = static_cast<std::uint32_t>(scenario.agents.size());
        Placement& agent = scenario.agents.emplace_back(placementAt(pose));
        // One that chases finds its enemy again by itself.
        if (pose.goal && specOf(pose.behavior).goalKind != GoalKind::Target) {
            agent.goal = Point{pose.goal->xy(), pose.goal->z};
        }
        if (pose.behavior == Behavior::Hold) {
            hold.squad = agent.squad = "holding";
        }
        if (followed.contains({ObjectKind::Agent, indexOf(pose.id)})) {
            selected.push_back({ObjectKind::Agent, id});
        }
    }
    if (hold.squad) {
        scenario.orders.push_back(hold);
    }
    // The agents have new ids.
    scenario.agentSets.clear();
    return {std::move(scenario), ObjectSet(std::move(selected))};
}

} // namespace muster
