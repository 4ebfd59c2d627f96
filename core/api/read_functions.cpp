// muster.h: agents, events and the state of the battle.
#include "core/api/arguments.h"
#include "core/api/c_names.h"
#include "core/api/objects.h"

using namespace muster;
using namespace muster::api;

namespace {

muster_agent_info infoOf(const AgentPose& pose, const FileNumbers& numbers) {
    return {.position = toC(pose.position),
            .velocity = toC(as<double>(pose.velocity)),
            .goal = toC(pose.goal.value_or(Vec3d{})),
            .has_goal = pose.goal ? 1 : 0,
            .moving = pose.state != MoveState::Arrived ? 1 : 0,
            .agent = indexOf(pose.id),
            .target = indexOf(pose.target.value_or(noAgent)),
            .archetype = numbers.archetypes.numberOf(pose.archetype),
            .team = indexOf(pose.team),
            .behavior = toC(pose.behavior),
            .attack_phase = toC(pose.phase),
            .progress = pose.progress,
            .health = pose.health,
            .pressure = pose.pressure,
            .radius = pose.radius,
            .height = pose.height,
            .logic_level = pose.logicLevel};
}

muster_agent_details detailsOf(const AgentPose& pose, const LiveArchetypes& archetypes) {
    return {.hit_points = pose.hitPoints,
            .max_hit_points = archetypes.at(pose.variant).maxHealth(),
            .agent = indexOf(pose.id),
            .tag = indexOf(pose.tag),
            .scale = pose.scale,
            .stunned = pose.stunned ? 1 : 0,
            .control = toC(pose.control),
            .is_structure = pose.isStructure() ? 1 : 0,
            .morale = pose.morale,
            .attack = indexOf(pose.weapon)};
}

AgentPose poseOf(GameRun& run, muster_agent agent) {
    std::optional<AgentPose> pose = run.view().pose(AgentId{agent});
    if (!pose) {
        throw Refusal(MUSTER_ERROR_NOT_FOUND,
                      "agent " + std::to_string(agent) + " is gone or not yet spawned");
    }
    return *std::move(pose);
}

/// Each agent's come in the order in which a tick makes them.
std::vector<muster_tagged_event> eventsIn(GameRun& run) {
    TickView& view = run.view();
    const TickReport& report = view.report();
    const auto tagOf = [&](AgentId agent, const std::optional<AgentPose>& pose) {
        if (pose) {
            return indexOf(pose->tag);
        }
        const auto gone = report.host.tagsOfGone.find(agent);
        return indexOf(gone != report.host.tagsOfGone.end() ? gone->second : AgentTag::None);
    };
    std::vector<muster_tagged_event> events;
    const auto add = [&](muster_event_kind kind, AgentId agent) -> muster_tagged_event& {
        const std::optional<AgentPose> pose = view.pose(agent);
        return events.emplace_back(muster_tagged_event{
            .event = {toC(pose ? pose->position : Vec3d{}), 0, kind, indexOf(agent), MUSTER_NO_AGENT},
            .tag = tagOf(agent, pose),
            .other_tag = MUSTER_NO_TAG,
            .archetype = pose ? run.numbers().archetypes.numberOf(pose->archetype) : -1,
            .team = pose ? indexOf(pose->team) : -1,
            .gate = -1,
            .reserved = 0});
    };
    for (const AgentId agent : report.host.appeared) {
        add(MUSTER_EVENT_APPEARED, agent);
    }
    for (const BattleEvent& event : report.battle.events) {
        muster_tagged_event& added = add(toC(event.kind), event.agent);
        added.event.position = toC(event.position);
        added.event.amount = static_cast<float>(event.amount);
        if (event.other) {
            added.event.other = indexOf(*event.other);
            added.other_tag = tagOf(*event.other, view.pose(*event.other));
        }
        added.gate = event.gate != GateId::None ? run.numbers().gates.numberOf(event.gate) : -1;
    }
    for (const MoveEvent event : report.moves) {
        add(toC(event.kind), event.agent);
    }
    for (const AgentId agent : report.host.vanished) {
        add(MUSTER_EVENT_VANISHED, agent);
    }
    if (report.host.diverged) {
        add(MUSTER_EVENT_DIVERGED, noAgent);
    }
    std::ranges::stable_sort(events, {}, [](const muster_tagged_event& each) { return each.event.agent; });
    return events;
}

template <typename Item>
void giveEach(const ArrayOut<Item>& out, std::vector<Item>& items, const auto& sources, const auto& convert) {
    items.clear();
    std::ranges::transform(sources, std::back_inserter(items), convert);
    out.give(items);
}

} // namespace

muster_result muster_read_agents(muster_sim sim, const muster_agent_info** agents, size_t* count) {
    return withSim(sim, [&](SimObject& object) {
        giveEach({agents, count}, object.agents, object.run.view().poses(),
                 [&numbers = object.run.numbers()](const AgentPose& pose) { return infoOf(pose, numbers); });
    });
}

muster_result muster_get_agent(muster_sim sim, muster_agent agent, muster_agent_info* info) {
    return withSim(sim, [&](SimObject& object) {
        required(info, "info") = infoOf(poseOf(object.run, agent), object.run.numbers());
    });
}

muster_result muster_read_details(muster_sim sim, const muster_agent_details** details, size_t* count) {
    return withSim(sim, [&](SimObject& object) {
        TickView& view = object.run.view();
        giveEach(
            {details, count}, object.details, view.poses(),
            [archetypes = view.archetypes()](const AgentPose& pose) { return detailsOf(pose, archetypes); });
    });
}

muster_result muster_get_details(muster_sim sim, muster_agent agent, muster_agent_details* details) {
    return withSim(sim, [&](SimObject& object) {
        required(details, "details") = detailsOf(poseOf(object.run, agent), object.run.view().archetypes());
    });
}

muster_result muster_read_variable(muster_sim sim, int32_t variable, const double** values, size_t* count) {
    return withSim(sim, [&](SimObject& object) {
        const ArrayOut out(values, count);
        const VariableId id = variableOf(object.run.battle().scenario, variable);
        object.run.view().readVariable(id, object.variables.at(indexOf(id)));
        out.give(object.variables.at(indexOf(id)));
    });
}

muster_result muster_get_variable(muster_sim sim, int32_t variable, muster_agent agent, double* value) {
    return withSim(sim, [&](SimObject& object) {
        const VariableId id = variableOf(object.run.battle().scenario, variable);
        required(value, "value") = poseOf(object.run, agent).variables->values.at(indexOf(id));
    });
}

muster_result muster_read_events(muster_sim sim, const muster_event** events, size_t* count) {
    return withSim(sim, [&](SimObject& object) {
        giveEach({events, count}, object.events, eventsIn(object.run), &muster_tagged_event::event);
    });
}

muster_result muster_read_tagged_events(muster_sim sim, const muster_tagged_event** events, size_t* count) {
    return withSim(sim, [&](SimObject& object) {
        const ArrayOut out(events, count);
        object.taggedEvents = eventsIn(object.run);
        out.give(object.taggedEvents);
    });
}

muster_result muster_read_teams(muster_sim sim, const muster_team_info** teams, size_t* count) {
    return withSim(sim, [&](SimObject& object) {
        giveEach({teams, count}, object.teams, object.run.view().report().battle.teams,
                 [](const TeamReport& team) {
                     return muster_team_info{indexOf(team.team), static_cast<std::uint32_t>(team.alive),
                                             static_cast<std::uint32_t>(team.dead)};
                 });
    });
}

muster_result muster_read_gates(muster_sim sim, const muster_gate_info** gates, size_t* count) {
    return withSim(sim, [&](SimObject& object) {
        const ArrayOut out(gates, count);
        const TickReport& report = object.run.view().report();
        const Numbering<GateId>& numbering = object.run.numbers().gates;
        object.gates.clear();
        for (std::size_t gate = 0; gate < object.run.battle().scenario.map.gates.size(); ++gate) {
            object.gates.push_back({report.openGates.has(numbering.idOf(gate)) ? 1 : 0, 1});
        }
        for (const GateReport& gate : report.battle.gates) {
            object.gates.at(numbering.numberOf(gate.gate)).health = static_cast<float>(gate.health);
        }
        out.give(object.gates);
    });
}

muster_result muster_get_gate_hit_points(muster_sim sim, int32_t gate, double* hit_points, double* maximum) {
    return withSim(sim, [&](SimObject& object) {
        double& left = required(hit_points, "hit_points");
        double& whole = required(maximum, "maximum");
        const GateId id = gateOf(object.run, gate);
        const std::vector<GateReport>& gates = object.run.view().report().battle.gates;
        const auto found = std::ranges::find(gates, id, &GateReport::gate);
        whole = found != gates.end() ? found->maximum : 0;
        left = found != gates.end() ? found->hitPoints : 0;
    });
}

muster_result muster_gate_admits(muster_sim sim, int32_t gate, int32_t team, muster_bool* admits) {
    return withSim(sim, [&](SimObject& object) {
        const World& world = object.run.view().world();
        const GateId id = gateOf(object.run, gate);
        const TeamId asking = teamOf(team);
        const SharedFootprint* shut = world.footprints().find(footprintIdOf(id), world.gateShape(id).box.low);
        required(admits, "admits") = shut == nullptr || (*shut)->admits.has(asking) ? 1 : 0;
    });
}

muster_result muster_read_projectiles(muster_sim sim, const muster_projectile** projectiles, size_t* count) {
    return withSim(sim, [&](SimObject& object) {
        giveEach({projectiles, count}, object.projectiles, object.run.view().report().battle.projectiles,
                 [&numbers = object.run.numbers()](const ProjectileReport& shot) {
                     return muster_projectile{toC(shot.position), toC(shot.velocity),
                                              numbers.archetypes.numberOf(shot.archetype),
                                              indexOf(shot.team)};
                 });
    });
}
