#include "core/sim/command_queues.h"

#include "core/base/assert.h"
#include "core/sim/command_check.h"

namespace muster {

void CommandQueues::sort(std::span<const Command> commands, const Scenario& scenario) {
    const std::tuple queues =
        std::tie(checksums, fields, direct, strikes, despawns, placements, waves, orders, viewers);
    std::apply([](auto&... queue) { (queue.clear(), ...); }, queues);
    const auto push = [&]<typename Kind>(const Kind& command) {
        std::get<CommandQueue<Kind::stage>&>(queues).push(command);
    };
    for (const Command& command : commands) {
        MUSTER_ASSERT(isValidCommand(command, scenario));
        std::visit(push, command);
    }
}

} // namespace muster
