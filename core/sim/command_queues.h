// A tick's commands, sorted into one queue for each stage. A queue's type lists the kinds of command that
// name its stage, so whoever drains it must handle every one of them or fail to compile.
#pragma once

#include "core/sim/command.h"

#include <tuple>

namespace muster {

struct Scenario;

namespace command_detail {

template <typename... Kinds>
std::variant<const Kinds*...> pointerToOneOf(std::tuple<Kinds...>);

template <CommandStage Stage, typename... Kinds>
auto kindsOfStage(std::variant<Kinds...>) -> decltype(std::tuple_cat(
    std::conditional_t<Kinds::stage == Stage, std::tuple<Kinds>, std::tuple<>>()...));

} // namespace command_detail

template <CommandStage Stage>
class CommandQueue {
public:
    bool empty() const { return commands_.empty(); }
    void clear() { commands_.clear(); }
    void push(const auto& command) { commands_.emplace_back(&command); }

    /// Calls `handle` with each command, as its own type, in the order given.
    void forEach(auto&& handle) const {
        for (const Entry entry : commands_) {
            std::visit([&](const auto* command) { handle(*command); }, entry);
        }
    }

private:
    using Entry = decltype(command_detail::pointerToOneOf(command_detail::kindsOfStage<Stage>(Command())));

    std::vector<Entry> commands_;
};

/// The queues point into the commands that were sorted, which must last while they are read.
struct CommandQueues {
    CommandQueue<CommandStage::Verify> checksums;
    CommandQueue<CommandStage::Tune> fields;
    CommandQueue<CommandStage::Direct> direct;
    CommandQueue<CommandStage::Strike> strikes;
    CommandQueue<CommandStage::Despawn> despawns;
    CommandQueue<CommandStage::Place> placements;
    CommandQueue<CommandStage::Spawn> waves;
    CommandQueue<CommandStage::Orders> orders;
    CommandQueue<CommandStage::Camera> viewers;

    /// Replaces what the queues held. The commands must have passed `checkCommand` for this scenario.
    void sort(std::span<const Command> commands, const Scenario& scenario);
};

} // namespace muster
