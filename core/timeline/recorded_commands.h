// The commands in a recording's file. A game can give more than would fit in memory, so they are read a block
// at a time, and only the last few blocks are kept. Any thread may ask.
#pragma once

#include "core/timeline/command_log.h"
#include "core/timeline/recording_file.h"

#include <list>

namespace muster {

class RecordedCommands {
public:
    /// `scenario` is the one that the file holds.
    RecordedCommands(std::shared_ptr<const RecordingFile> file, const Scenario& scenario);

    /// They have been checked. Throws InputError.
    std::vector<Command> at(Tick tick) const;

    /// The same commands for an edit of the scenario, less those that name something which it has lost.
    std::shared_ptr<const RecordedCommands> forEdited(const Scenario& edited) const;

private:
    struct LoadedBlock {
        /// Where it is in the file.
        std::uint64_t start = 0;
        /// The binary form of each tick, which is decoded only when it is asked for.
        std::vector<std::string> ticks;
        /// For a file of version 1.
        CommandsByTick decoded;
    };

    std::vector<Command> asRecorded(Tick tick) const;
    LoadedBlock load(const RecordingFile::TickBlockPlace& place) const;

    std::shared_ptr<const RecordingFile> file_;
    /// Of each scenario, only what commands can name.
    std::shared_ptr<const Scenario> recorded_;
    std::shared_ptr<const Scenario> edited_;
    mutable std::mutex mutex_;
    /// The latest used comes first.
    mutable std::list<LoadedBlock> loaded_;
};

} // namespace muster
