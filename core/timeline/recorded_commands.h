// The commands in a recording's file. A game can give more than would fit in memory, so they are read a block
// at a time, and only the last few blocks are kept. Any thread may ask.
#pragma once

#include "core/timeline/blocks.h"
#include "core/timeline/command_log.h"

#include <list>

namespace muster {

class RecordedCommands {
public:
    /// By the first tick of each. A block counts up to the first tick of the next.
    using Blocks = std::map<Tick, BlockFile::Block>;

    /// `version` is the file's, and `scenario` the one that it holds.
    RecordedCommands(std::shared_ptr<const BlockFile> file, Blocks blocks, int version,
                     const Scenario& scenario);

    /// They have been checked. Throws InputError.
    std::vector<Command> at(Tick tick) const;

    /// The same commands for an edit of the scenario, less those that name something which it has lost.
    std::shared_ptr<const RecordedCommands> forEdited(const Scenario& edited) const;

private:
    struct LoadedBlock {
        Tick first = 0;
        /// The binary form of each tick from `first` on, which is decoded only when it is asked for.
        std::vector<std::string> ticks;
        /// For a file of version 1.
        CommandsByTick decoded;
    };

    std::vector<Command> asRecorded(Tick tick) const;
    LoadedBlock load(Tick first, const BlockFile::Block& block) const;

    std::shared_ptr<const BlockFile> file_;
    Blocks blocks_;
    int version_;
    /// Of each scenario, only what commands can name.
    std::shared_ptr<const Scenario> recorded_;
    std::shared_ptr<const Scenario> edited_;
    mutable std::mutex mutex_;
    /// The latest used comes first.
    mutable std::list<LoadedBlock> loaded_;
};

} // namespace muster
