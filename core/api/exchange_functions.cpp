// muster.h: the bytes that carry commands between peers.
#include "core/api/command_kinds.h"
#include "core/api/objects.h"
#include "core/sim/command_targets.h"
#include "core/timeline/command_binary.h"
#include "core/timeline/command_bytes.h"
#include "core/timeline/command_json.h"

#include <fmt/format.h>

using namespace muster;
using namespace muster::api;

namespace {

void refuseIfTooLong(const std::string& bytes) {
    if (bytes.size() > limits::commandBytes) {
        throw Refusal(MUSTER_ERROR_STATE, fmt::format("the queue is longer than the limit of {} MiB",
                                                      limits::commandBytes >> 20U));
    }
}

std::string queueAsJson(const GameRun& run) {
    std::string text;
    std::vector<Command> scratch;
    for (const Command& command : run.queueForPeers(scratch)) {
        text += commandToJson(run.tick() + 1, command, run.numbers()) + '\n';
        refuseIfTooLong(text);
    }
    return text;
}

std::string queueAsBinary(const GameRun& run) {
    std::vector<Command> scratch;
    std::string bytes = encodeCommands(run.queueForPeers(scratch), run.numbers());
    refuseIfTooLong(bytes);
    return bytes;
}

/// Empties the queue into `kept`, and points the game at that.
void takeQueue(GameRun& run, std::string (*encode)(const GameRun&), std::string& kept, const void** bytes,
               size_t* size) {
    required(bytes, "bytes");
    required(size, "size");
    kept = encode(run);
    run.clearQueue();
    *bytes = kept.data();
    *size = kept.size();
}

std::string_view bytesFromPeer(const void* bytes, size_t size) {
    const std::span given = arrayOf(static_cast<const char*>(bytes), size, limits::commandBytes, "bytes");
    return {given.data(), given.size()};
}

} // namespace

muster_result muster_take_commands(muster_sim sim, const void** bytes, size_t* size) {
    return withSim(sim, [&](SimObject& object) {
        takeQueue(object.run, queueAsJson, object.jsonCommands, bytes, size);
    });
}

muster_result muster_take_commands_binary(muster_sim sim, const void** bytes, size_t* size) {
    return withSim(sim, [&](SimObject& object) {
        takeQueue(object.run, queueAsBinary, object.binaryCommands, bytes, size);
    });
}

muster_result muster_add_commands(muster_sim sim, const void* bytes, size_t size) {
    return withSim(sim, [&](SimObject& object) { object.run.enqueueBytes(bytesFromPeer(bytes, size)); });
}

muster_result muster_list_commands(muster_sim sim, const void* bytes, size_t size, size_t* count) {
    return withSim(sim, [&](SimObject& object) {
        size_t& out = required(count, "count");
        std::vector<Command> commands;
        readCommands(bytesFromPeer(bytes, size), object.run.battle().scenario, commands);
        object.listedCommands = std::move(commands);
        out = object.listedCommands.size();
    });
}

muster_result muster_get_listed_command(muster_sim sim, size_t index, muster_command_info* info) {
    return withSim(sim, [&](SimObject& object) {
        constexpr std::size_t firstSize = MUSTER_SIZE_THROUGH(muster_command_info, reserved);
        statedSize(required(info, "info").size, firstSize);
        if (index >= object.listedCommands.size()) {
            throw Refusal(MUSTER_ERROR_NOT_FOUND, fmt::format("there is no command {}; the list has {}",
                                                              index, object.listedCommands.size()));
        }
        const Command& command = object.listedCommands[index];
        const FileNumbers& numbers = object.run.numbers();
        const CommandTargets targets = targetsOf(command, object.run.battle().scenario);
        object.listedAgents.resize(targets.agents.size());
        std::ranges::transform(targets.agents, object.listedAgents.begin(), indexOf<AgentId>);
        object.listedTargets.resize(targets.targets.size());
        std::ranges::transform(targets.targets, object.listedTargets.begin(), indexOf<AgentId>);
        object.listedSquad = targets.squad.value_or("");
        fill(info,
             {.size = 0,
              .kind = kindOf(command),
              .agents = object.listedAgents.data(),
              .agent_count = object.listedAgents.size(),
              .squad = targets.squad ? object.listedSquad.c_str() : nullptr,
              .other = indexOf(targets.other),
              .team = targets.team ? indexOf(*targets.team) : -1,
              .archetype = targets.archetype ? numbers.archetypes.numberOf(*targets.archetype) : -1,
              .gate = targets.gate ? numbers.gates.numberOf(*targets.gate) : -1,
              .spawner = targets.spawner ? indexOf(*targets.spawner) : -1,
              .viewer = targets.viewer ? indexOf(*targets.viewer) : -1,
              .targets = object.listedTargets.data(),
              .target_count = object.listedTargets.size(),
              .other_team = targets.otherTeam ? indexOf(*targets.otherTeam) : -1,
              .variable = targets.variable ? indexOf(*targets.variable) : -1,
              .tag = indexOf(targets.tag),
              .reserved = 0,
              .link = targets.link ? indexOf(*targets.link) : -1,
              .reserved_2 = 0},
             firstSize);
    });
}
