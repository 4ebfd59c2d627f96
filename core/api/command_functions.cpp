// muster.h: spawning, orders, gates and viewers, and the kind that each command is listed as.
#include "core/api/arguments.h"
#include "core/api/command_kinds.h"
#include "core/api/objects.h"

using namespace muster;
using namespace muster::api;

namespace {

Placement placementOf(const muster_agent_def& def, const Scenario& scenario) {
    constexpr std::array controls{Control::Own, Control::Player, Control::External};
    refuseReserved(def.reserved);
    return {.archetype = archetypeOf(scenario, def.archetype),
            .team = teamOf(def.team),
            .position = pointOf(def.position),
            .yaw = wrapped(def.yaw),
            .goal = def.has_goal != 0 ? std::optional(pointOf(def.goal)) : std::nullopt,
            .scale = def.scale != 0 ? def.scale : 1,
            .control = controls.at(within(def.control, 0, MUSTER_CONTROL_EXTERNAL, "control")),
            .squad = def.squad != nullptr ? squadOf(def.squad) : "",
            .tag = AgentTag{def.tag}};
}

void addAddressees(Order& order, const muster_order_def& def, const GameRun& run) {
    for (const AgentId agent : selectionOf(run, def.agents, def.agent_count)) {
        order.agents.push_back(static_cast<int>(agent));
    }
    if (def.squad != nullptr) {
        order.squad = squadOf(def.squad);
    }
    if (def.has_team != 0) {
        order.team = teamOf(def.team);
    }
}

void addJourney(Order& order, const muster_order_def& def) {
    using enum FormationShape;
    order.goal = pointOf(def.goal);
    for (const muster_vec3 via : arrayOf(def.via, def.via_count, limits::listLength, "via")) {
        order.via.push_back({via.x, via.y});
    }
    if (within(def.formation, 0, MUSTER_FORMATION_BOX, "formation") != MUSTER_FORMATION_NONE) {
        order.formation = {std::array{Line, Column, Wedge, Box}.at(def.formation - MUSTER_FORMATION_LINE),
                           def.spacing != 0 ? std::optional(def.spacing) : std::nullopt,
                           def.has_yaw != 0 ? std::optional(wrapped(def.yaw)) : std::nullopt};
    }
}

Order orderOf(const muster_order_def& def, GameRun& run) {
    using enum OrderKind;
    constexpr std::array kinds{Move, AttackMove, Attack, Attack, Hold, Patrol, Stop};
    refuseReserved(def.reserved);
    Order order{.kind = kinds.at(within(def.kind, 0, MUSTER_ORDER_STOP, "kind")), .queued = def.queued != 0};
    addAddressees(order, def, run);
    if (order.travels()) {
        addJourney(order, def);
    } else if (def.kind == MUSTER_ORDER_ATTACK_AGENT) {
        order.target = living(run, def.target);
    } else if (def.kind == MUSTER_ORDER_ATTACK_GATE) {
        order.gate = run.battle().scenario.map.gates[indexOf(gateOf(run, def.gate))].name;
    }
    return order;
}

struct CommandKindInC {
    static muster_command_kind of(const MoveCommand& /*command*/) { return MUSTER_COMMAND_MOVE; }
    static muster_command_kind of(const ReturnCommand& /*command*/) { return MUSTER_COMMAND_RETURN; }
    static muster_command_kind of(const StopCommand& /*command*/) { return MUSTER_COMMAND_STOP; }
    static muster_command_kind of(const LaunchCommand& /*command*/) { return MUSTER_COMMAND_LAUNCH; }
    static muster_command_kind of(const SlowCommand& /*command*/) { return MUSTER_COMMAND_SLOW; }
    static muster_command_kind of(const InputCommand& /*command*/) { return MUSTER_COMMAND_INPUT; }
    static muster_command_kind of(const DriveCommand& /*command*/) { return MUSTER_COMMAND_DRIVE; }
    static muster_command_kind of(const PossessCommand& /*command*/) { return MUSTER_COMMAND_POSSESS; }
    static muster_command_kind of(const GateCommand& /*command*/) { return MUSTER_COMMAND_GATE; }
    static muster_command_kind of(const PlaceCommand& /*command*/) { return MUSTER_COMMAND_SPAWN_AGENT; }
    static muster_command_kind of(const RemoveCommand& /*command*/) { return MUSTER_COMMAND_DESPAWN_AGENT; }
    static muster_command_kind of(const SpawnCommand& /*command*/) { return MUSTER_COMMAND_SPAWN_WAVE; }
    static muster_command_kind of(const DespawnCommand& /*command*/) { return MUSTER_COMMAND_DESPAWN_WAVES; }
    static muster_command_kind of(const ViewerCommand& /*command*/) { return MUSTER_COMMAND_VIEWER; }
    static muster_command_kind of(const ChecksumCommand& /*command*/) { return MUSTER_COMMAND_CHECKSUM; }
    static muster_command_kind of(const DamageCommand& /*command*/) { return MUSTER_COMMAND_DAMAGE; }
    static muster_command_kind of(const HealCommand& /*command*/) { return MUSTER_COMMAND_HEAL; }
    static muster_command_kind of(const BlastCommand& /*command*/) { return MUSTER_COMMAND_BLAST; }
    static muster_command_kind of(const StunCommand& /*command*/) { return MUSTER_COMMAND_STUN; }
    static muster_command_kind of(const ModifyCommand& /*command*/) { return MUSTER_COMMAND_MODIFY; }
    static muster_command_kind of(const TeleportCommand& /*command*/) { return MUSTER_COMMAND_TELEPORT; }
    static muster_command_kind of(const ScaleCommand& /*command*/) { return MUSTER_COMMAND_SCALE; }
    static muster_command_kind of(const TeamCommand& /*command*/) { return MUSTER_COMMAND_TEAM; }
    static muster_command_kind of(const BecomeCommand& /*command*/) { return MUSTER_COMMAND_ARCHETYPE; }
    static muster_command_kind of(const PuppetCommand& /*command*/) { return MUSTER_COMMAND_PUPPET; }
    static muster_command_kind of(const FieldCommand& /*command*/) { return MUSTER_COMMAND_FIELD; }
    static muster_command_kind of(const AllianceCommand& /*command*/) { return MUSTER_COMMAND_ALLIANCE; }
    static muster_command_kind of(const SteerCommand& /*command*/) { return MUSTER_COMMAND_STEER; }
    static muster_command_kind of(const TargetCommand& /*command*/) { return MUSTER_COMMAND_TARGET; }
    static muster_command_kind of(const SetCommand& /*command*/) { return MUSTER_COMMAND_VARIABLE; }
    static muster_command_kind of(const StanceCommand& /*command*/) { return MUSTER_COMMAND_STANCE; }
    static muster_command_kind of(const AddLinkCommand& /*command*/) { return MUSTER_COMMAND_ADD_LINK; }
    static muster_command_kind of(const RemoveLinkCommand& /*command*/) { return MUSTER_COMMAND_REMOVE_LINK; }

    /// An order can open a gate too, and must not get past a server that forbids that.
    static muster_command_kind of(const OrderCommand& command) {
        return command.order->worksGate() ? MUSTER_COMMAND_GATE : MUSTER_COMMAND_ORDER;
    }
};

} // namespace

muster_command_kind api::kindOf(const Command& command) {
    return std::visit([](const auto& kind) { return CommandKindInC::of(kind); }, command);
}

muster_result muster_spawn_agent(muster_sim sim, const muster_agent_def* def, muster_agent* agent) {
    return withSim(sim, [&](SimObject& object) {
        const AgentId id = object.run.nextAgent();
        const Placement placement = placementOf(
            definitionIn(def, MUSTER_SIZE_THROUGH(muster_agent_def, reserved)), object.run.battle().scenario);
        object.run.enqueue(PlaceCommand{std::make_shared<Placement>(placement)});
        if (agent != nullptr) {
            *agent = indexOf(id);
        }
    });
}

muster_result muster_despawn_agent(muster_sim sim, muster_agent agent) {
    return issue(sim, [&](GameRun& run) { return RemoveCommand{living(run, agent)}; });
}

muster_result muster_spawn_wave(muster_sim sim, int32_t spawner) {
    return issue(sim, [&](GameRun& run) { return SpawnCommand{spawnerOf(run, spawner)}; });
}

muster_result muster_despawn_waves(muster_sim sim, int32_t spawner) {
    return issue(sim, [&](GameRun& run) { return DespawnCommand{spawnerOf(run, spawner)}; });
}

muster_result muster_move_agent(muster_sim sim, muster_agent agent, muster_vec3 goal) {
    return issue(sim, [&](GameRun& run) { return MoveCommand{living(run, agent), pointOf(goal)}; });
}

muster_result muster_stop_agent(muster_sim sim, muster_agent agent) {
    return issue(sim, [&](GameRun& run) { return StopCommand{living(run, agent)}; });
}

muster_result muster_return_agent(muster_sim sim, muster_agent agent) {
    return issue(sim, [&](GameRun& run) { return ReturnCommand{living(run, agent)}; });
}

muster_result muster_give_order(muster_sim sim, const muster_order_def* def) {
    return issue(sim, [&](GameRun& run) {
        return OrderCommand{std::make_shared<Order>(
            orderOf(definitionIn(def, MUSTER_SIZE_THROUGH(muster_order_def, reserved)), run))};
    });
}

muster_result muster_set_stance(muster_sim sim, const muster_agent* agents, size_t count,
                                muster_stance stance) {
    return issue(sim, [&](GameRun& run) {
        constexpr std::array stances{CombatStance::Aggressive, CombatStance::Defensive,
                                     CombatStance::HoldFire};
        return StanceCommand{listOf(run, agents, count),
                             stances.at(within(stance, 0, MUSTER_STANCE_HOLD_FIRE, "stance"))};
    });
}

muster_result muster_launch_agent(muster_sim sim, muster_agent agent, muster_vec3 velocity,
                                  muster_agent instigator) {
    return issue(sim, [&](GameRun& run) {
        return LaunchCommand{living(run, agent), vectorOf(velocity), AgentId{instigator}};
    });
}

muster_result muster_slow_agent(muster_sim sim, muster_agent agent, double strength, double seconds) {
    return issue(sim, [&](GameRun& run) { return SlowCommand{living(run, agent), strength, seconds}; });
}

muster_result muster_possess_agent(muster_sim sim, muster_agent agent, muster_bool possessed) {
    return issue(sim, [&](GameRun& run) { return PossessCommand{living(run, agent), possessed != 0}; });
}

muster_result muster_give_input(muster_sim sim, muster_agent agent, double x, double y) {
    return issue(sim, [&](GameRun& run) { return InputCommand{living(run, agent), {x, y}}; });
}

muster_result muster_drive_agent(muster_sim sim, muster_agent agent, muster_vec3 position, double yaw) {
    return issue(sim, [&](GameRun& run) {
        return DriveCommand{living(run, agent), vectorOf(position), wrapped(yaw)};
    });
}

muster_result muster_set_gate(muster_sim sim, int32_t gate, muster_bool open) {
    return issue(sim, [&](GameRun& run) { return GateCommand{gateOf(run, gate), open != 0}; });
}

muster_result muster_open_gate_for(muster_sim sim, int32_t gate, int32_t team) {
    return issue(sim, [&](GameRun& run) { return GateCommand{gateOf(run, gate), true, teamOf(team)}; });
}

muster_result muster_set_viewer(muster_sim sim, int32_t viewer, muster_vec3 eye, double yaw, double angle) {
    return issue(sim, [&](GameRun&) {
        return ViewerCommand{viewerOf(viewer), Viewer{pointOf(eye), wrapped(yaw), angle}};
    });
}

muster_result muster_remove_viewer(muster_sim sim, int32_t viewer) {
    return issue(sim, [&](GameRun&) { return ViewerCommand{viewerOf(viewer), std::nullopt}; });
}

muster_result muster_move_agents(muster_sim sim, const muster_agent* agents, size_t count,
                                 const muster_vec3* goals, size_t goal_count) {
    return withSim(sim, [&](SimObject& object) {
        checkValueCount(goal_count, count, "goal_count");
        std::vector<AgentId> selection = selectionOf(object.run, agents, count);
        const std::span points = arrayOf(goals, goal_count, limits::agents, "goals");
        if (points.size() == 1) {
            object.run.enqueue(MoveCommand{AgentList(std::move(selection)), pointOf(points.front())});
            return;
        }
        std::vector<Command> commands;
        commands.reserve(count);
        for (std::size_t index = 0; index < count; ++index) {
            commands.emplace_back(MoveCommand{selection[index], pointOf(points[index])});
        }
        object.run.enqueue(commands);
    });
}

muster_result muster_stop_agents(muster_sim sim, const muster_agent* agents, size_t count) {
    return issue(sim, [&](GameRun& run) { return StopCommand{listOf(run, agents, count)}; });
}

muster_result muster_return_agents(muster_sim sim, const muster_agent* agents, size_t count) {
    return issue(sim, [&](GameRun& run) { return ReturnCommand{listOf(run, agents, count)}; });
}

muster_result muster_despawn_agents(muster_sim sim, const muster_agent* agents, size_t count) {
    return issue(sim, [&](GameRun& run) { return RemoveCommand{listOf(run, agents, count)}; });
}

muster_result muster_launch_agents(muster_sim sim, const muster_agent* agents, size_t count,
                                   muster_vec3 velocity, muster_agent instigator) {
    return issue(sim, [&](GameRun& run) {
        return LaunchCommand{listOf(run, agents, count), vectorOf(velocity), AgentId{instigator}};
    });
}

muster_result muster_slow_agents(muster_sim sim, const muster_agent* agents, size_t count, double strength,
                                 double seconds) {
    return issue(sim,
                 [&](GameRun& run) { return SlowCommand{listOf(run, agents, count), strength, seconds}; });
}

muster_result muster_add_note(muster_sim sim, const char* note) {
    return withSim(
        sim, [&](SimObject& object) { object.run.addNote(Note(textOf(note, limits::noteBytes, "note"))); });
}
