#include "core/timeline/command_log.h"

#include "core/timeline/recorded_commands.h"

namespace muster {

std::vector<Command> CommandLog::at(Tick tick) const {
    std::vector<Command> commands = recorded_ ? recorded_->at(tick) : std::vector<Command>();
    if (const auto found = added_.find(tick); found != added_.end()) {
        commands.insert(commands.end(), found->second.begin(), found->second.end());
    }
    return commands;
}

CommandLog CommandLog::forEdited(const Scenario& edited) const {
    CommandLog log = *this;
    if (recorded_) {
        log.recorded_ = recorded_->forEdited(edited);
    }
    return log;
}

} // namespace muster
