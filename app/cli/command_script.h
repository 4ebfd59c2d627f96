// The file of `muster run --commands`, given to a run tick by tick. It warns of commands that do nothing.
#pragma once

#include "core/sim/simulation.h"
#include "core/timeline/command_file.h"

namespace muster::cli {

class CommandScript {
public:
    /// Keeps the reference. The run goes on from the simulation's tick to `lastTick`. Throws InputError.
    CommandScript(std::filesystem::path file, const Simulation& simulation, Tick lastTick);

    /// Appends the commands of the next step.
    void addNext(std::vector<Command>& commands);
    /// Call after that step.
    void reviewStep();

private:
    /// The commands of the ticks from `first` to `last`.
    std::span<const FileCommand> between(Tick first, Tick last) const;
    void warnIfAny(std::span<const FileCommand> skipped, std::string_view reason);
    void warnOfUnknownSquads();
    void warn(const FileCommand& command, std::string cause);

    std::filesystem::path file_;
    const Simulation& simulation_;
    std::vector<FileCommand> commands_;
    std::size_t agentsBeforeStep_ = 0;
    std::size_t warnings_ = 0;
};

} // namespace muster::cli
