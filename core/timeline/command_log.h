// Every command of a run, by the tick that it belongs to. A command at tick T enters the step that ends at T.
#pragma once

#include "core/sim/command.h"

#include <map>
#include <vector>

namespace muster {

class RecordedCommands;
struct Scenario;

using CommandsByTick = std::map<Tick, std::vector<Command>>;

/// A recording's commands, which stay in its file until they are asked for, and then any that were added.
class CommandLog {
public:
    CommandLog() = default;
    // Implicit, since commands by tick are a log.
    CommandLog(CommandsByTick commands) : added_(std::move(commands)) {}
    CommandLog(std::shared_ptr<const RecordedCommands> recorded) : recorded_(std::move(recorded)) {}

    /// Throws InputError for a recorded command that this version cannot read, or that fails the check.
    std::vector<Command> at(Tick tick) const;

    void add(Tick tick, const Command& command) { added_[tick].push_back(command); }

    /// For a recording whose scenario has been edited: its numbers may now stand for other ids, or for none.
    CommandLog forEdited(const Scenario& edited) const;

private:
    std::shared_ptr<const RecordedCommands> recorded_;
    CommandsByTick added_;
};

} // namespace muster
