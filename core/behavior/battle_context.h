// What the steps of a battle's tick work on.
#pragma once

#include "core/agents/alliances.h"
#include "core/agents/directory.h"
#include "core/agents/ground_speeds.h"
#include "core/agents/route_fragments.h"
#include "core/behavior/agent_index.h"
#include "core/behavior/battle_state.h"
#include "core/behavior/fight_probe.h"
#include "core/behavior/rules.h"
#include "core/behavior/tracker.h"
#include "core/behavior/volleys.h"
#include "core/ecs/query.h"

namespace muster {

/// The most of one cell of the agent index that a brain looks at, so that a pile costs time in proportion to
/// its size.
inline constexpr std::size_t seenPerCell = 1024;

struct BattleContext {
    const Rules& rules;
    const World& world;
    const Navigator& navigator;
    const AgentIndex& agentIndex;
    const Volleys& volleys;
    const Tracker& tracker;
    const AgentDirectory& agents;
    const Alliances& alliances;
    ecs::Registry& registry;
    BattleState& state;
    /// Those that are open to all.
    const GateSet& gates;
    const GroundSpeeds& groundSpeeds;
    /// The tick that is being computed.
    Tick now = 0;
    /// Null unless someone is having a fight explained.
    const FightProbe* probe = nullptr;

    bool isProbing(AgentId agent) const { return probe != nullptr && probe->agent == agent; }

    Body bodyOf(const AgentView& agent) const {
        Body body = rules.of(agent.archetype).body;
        body.radius = agent.radius;
        body.height = agent.height;
        body.team = agent.team;
        return body;
    }

    /// Whether it could walk that line: past no wall and, if it plans routes, over no forbidden ground.
    bool wayIsClear(const AgentView& agent, const NavState* nav, Vec3x from, Vec3x to) const;

    /// Its archetype's, on the ground where it stands.
    Fixed speedOf(const AgentView& agent) const {
        return rules.of(agent.archetype).speed * groundSpeeds.at(world, agent.archetype, agent.position);
    }

    /// For a living structure.
    const Footprint& footprintOf(const AgentView& structure) const {
        const SharedFootprint* footprint =
            world.footprints().find(structure.footprint, structure.position.xy());
        MUSTER_ASSERT(footprint != nullptr);
        return **footprint;
    }
    /// Null for a gate.
    const AgentView* structureWith(FootprintId footprint) const {
        return structureOf(footprint) == noAgent ? nullptr
                                                 : agentIndex.find(agents.at(structureOf(footprint)));
    }

    // No brain changes these, so any may read them of another.
    Vec2x headingOf(const AgentView& agent) const;
    SquadId squadOf(const AgentView& agent) const;
    /// In units of 100 kg.
    Fixed massOf(const AgentView& agent) const;
    bool isThrown(const AgentView& agent) const;

    /// Visits the agents that are no structures and whose centres are within `reach`, of the teams that are
    /// `wanted`. The teams must be mapped.
    void forEachNear(Vec2x centre, Fixed reach, const auto& wanted, const auto& visit) const {
        for (const AgentIndex::Team& team : agentIndex.teams()) {
            if (wanted(team.id)) {
                team.all.search(centre, reach, seenPerCell, [&](const PlaceEntry& entry) {
                    visit(agentIndex.living()[entry.row()], entry.row());
                    return reach;
                });
            }
        }
    }

    /// Visits the living of a squad or, for `SquadId::None`, all of them.
    void forEachIn(SquadId squad, const auto& visit) const {
        if (squad == SquadId::None) {
            std::ranges::for_each(agentIndex.living(), visit);
            return;
        }
        for (const auto chunk : ecs::Query<const SquadMember, ecs::None<Dead>>(registry)) {
            for (std::size_t row = 0; const SquadMember member : chunk.get<SquadMember>()) {
                if (member.squad == squad) {
                    visit(*agentIndex.find(chunk.entities()[row]));
                }
                ++row;
            }
        }
    }

    /// An agent that has fought draws reinforcements until this tick.
    Tick exposureEnd() const {
        constexpr int seconds = 20;
        return now + seconds * rules.scenario.sim.tickRate;
    }
};

} // namespace muster
