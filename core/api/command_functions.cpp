// muster.h: commands, and the bytes that carry them between peers.
#include "core/api/command_check.h"
#include "core/api/objects.h"
#include "core/base/utf8.h"
#include "core/timeline/command_json.h"

#include <fmt/format.h>

using namespace muster;
using namespace muster::api;

namespace {

/// For taking and for adding alike.
constexpr std::size_t mostCommandBytes = std::size_t{2} << 30U;

Point pointOf(muster_vec3 point) {
    return {{point.x, point.y}, point.z == MUSTER_GROUND ? std::nullopt : std::optional(point.z)};
}

/// A game's yaw may wind up without end.
double wrapped(double degrees) {
    return std::remainder(degrees, 360);
}

/// Commands and recordings hold it as JSON.
std::string squadOf(const char* name) {
    constexpr std::size_t longest = 256;
    std::string squad(name, strnlen(name, longest + 1));
    if (squad.size() > longest || !isUtf8(squad)) {
        refuseArgument("squad", fmt::format("must be UTF-8, of up to {} bytes", longest));
    }
    return squad;
}

TeamId teamOf(std::int32_t team) {
    return static_cast<TeamId>(within(team, 0, UINT8_MAX, "team"));
}

ViewerId viewerOf(std::int32_t viewer) {
    return static_cast<ViewerId>(within(viewer, 0, limits::viewers - 1, "viewer"));
}

SpawnerId spawnerOf(const GameRun& run, std::int32_t spawner) {
    return static_cast<SpawnerId>(oneOf(spawner, run.battle().scenario.spawners.size(), "spawner"));
}

GateId gateOf(const GameRun& run, std::int32_t gate) {
    return run.numbers().gates.idOf(oneOf(gate, run.battle().scenario.map.gates.size(), "gate"));
}

AgentId living(GameRun& run, muster_agent agent) {
    const std::optional<AgentPose> pose = run.view().pose(AgentId{agent});
    if (!pose || pose->behavior == Behavior::Die) {
        throw Refusal(MUSTER_ERROR_NOT_FOUND,
                      fmt::format("agent {} is dead, gone or not yet spawned", agent));
    }
    return pose->id;
}

void checkAndEnqueue(GameRun& run, const Command& command) {
    checkCommand(command, run.battle().scenario);
    run.enqueue({&command, 1});
}

/// The body of a C function that queues what `make` returns.
muster_result issue(muster_sim sim, const auto& make,
                    std::source_location function = std::source_location::current()) {
    return withSim(sim, [&](SimObject& object) { checkAndEnqueue(object.run, make(object.run)); }, function);
}

void refuseReserved(const std::int32_t& reserved) {
    refuseNewerFields(std::as_bytes(std::span(&reserved, 1)));
}

Placement placementOf(const muster_agent_def& def, const Scenario& scenario) {
    constexpr std::array controls{Control::Own, Control::Player, Control::External};
    refuseReserved(def.reserved);
    return {.archetype = scenario.numbers.archetypes.idOf(
                oneOf(def.archetype, scenario.archetypes.size(), "archetype")),
            .team = teamOf(def.team),
            .position = pointOf(def.position),
            .yaw = wrapped(def.yaw),
            .goal = def.has_goal != 0 ? std::optional(pointOf(def.goal)) : std::nullopt,
            .control = controls.at(within(def.control, 0, MUSTER_CONTROL_EXTERNAL, "control")),
            .squad = def.squad != nullptr ? squadOf(def.squad) : ""};
}

void addAddressees(Order& order, const muster_order_def& def, const GameRun& run) {
    for (const muster_agent agent : arrayOf(def.agents, def.agent_count, limits::agents, "agents")) {
        if (AgentId{agent} >= run.nextAgent()) {
            throw Refusal(MUSTER_ERROR_NOT_FOUND, fmt::format("there has never been an agent {}", agent));
        }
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

/// A line for each command, as a recording has it, so batches can be joined end to end.
std::vector<Command> commandsIn(std::string_view text, const Scenario& scenario) {
    std::vector<Command> commands;
    try {
        for (std::size_t end = 0; !text.empty(); text.remove_prefix(end + 1)) {
            if (end = text.find('\n'); end == std::string_view::npos) {
                throw InputError({}, "", "is cut short");
            }
            Command command =
                commandFromJson(parseJson(text.substr(0, end), "", {}), scenario.numbers).second;
            checkCommand(command, scenario);
            commands.push_back(std::move(command));
        }
    } catch (const std::runtime_error& error) {
        throw Refusal(MUSTER_ERROR_DATA, fmt::format("command {}: {}", commands.size(), error.what()));
    }
    return commands;
}

} // namespace

muster_result muster_spawn_agent(muster_sim sim, const muster_agent_def* def, muster_agent* agent) {
    return withSim(sim, [&](SimObject& object) {
        const AgentId id = object.run.nextAgent();
        const Placement placement = placementOf(
            definitionIn(def, MUSTER_SIZE_THROUGH(muster_agent_def, reserved)), object.run.battle().scenario);
        checkAndEnqueue(object.run, PlaceCommand{std::make_shared<Placement>(placement)});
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

muster_result muster_launch_agent(muster_sim sim, muster_agent agent, muster_vec3 velocity,
                                  muster_agent instigator) {
    return issue(sim, [&](GameRun& run) {
        return LaunchCommand{living(run, agent), {velocity.x, velocity.y, velocity.z}, AgentId{instigator}};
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
        return DriveCommand{living(run, agent), {position.x, position.y, position.z}, wrapped(yaw)};
    });
}

muster_result muster_set_gate(muster_sim sim, int32_t gate, muster_bool open) {
    return issue(sim, [&](GameRun& run) { return GateCommand{gateOf(run, gate), open != 0}; });
}

muster_result muster_set_viewer(muster_sim sim, int32_t viewer, muster_vec3 eye, double yaw, double angle) {
    return issue(sim, [&](GameRun&) {
        return ViewerCommand{viewerOf(viewer), Viewer{pointOf(eye), wrapped(yaw), angle}};
    });
}

muster_result muster_remove_viewer(muster_sim sim, int32_t viewer) {
    return issue(sim, [&](GameRun&) { return ViewerCommand{viewerOf(viewer), std::nullopt}; });
}

muster_result muster_take_commands(muster_sim sim, const void** bytes, size_t* size) {
    return withSim(sim, [&](SimObject& object) {
        required(bytes, "bytes");
        required(size, "size");
        std::string text;
        for (const Command& command : object.run.queue()) {
            text += commandToJson(object.run.tick() + 1, command, object.run.numbers()) + '\n';
            if (text.size() > mostCommandBytes) {
                throw Refusal(MUSTER_ERROR_STATE, fmt::format("the queue is longer than the limit of {} MiB",
                                                              mostCommandBytes >> 20U));
            }
        }
        object.commands = std::move(text);
        object.run.clearQueue();
        *bytes = object.commands.data();
        *size = object.commands.size();
    });
}

muster_result muster_add_commands(muster_sim sim, const void* bytes, size_t size) {
    return withSim(sim, [&](SimObject& object) {
        const std::span text = arrayOf(static_cast<const char*>(bytes), size, mostCommandBytes, "bytes");
        object.run.enqueue(commandsIn({text.data(), text.size()}, object.run.battle().scenario));
    });
}
