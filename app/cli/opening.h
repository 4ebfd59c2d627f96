// The first steps that commands share.
#pragma once

#include "app/cli/commands.h"
#include "core/open/open_battle.h"
#include "core/trials/run_source.h"

namespace muster::cli {

/// For a command that wants only the battle. Shows the bake's progress.
OpenedBattle openWithProgress(const std::filesystem::path& file);

/// Opens a scenario or a pack and prints its warnings.
Battle openAndWarn(const std::filesystem::path& file);

struct StartedRun {
    /// At tick 0, or at that of a save or a keyframe.
    std::unique_ptr<Simulation> simulation;
    /// Null unless the file is a recording.
    std::shared_ptr<const ReplayLog> replay;

    /// For playing it again from where it stands.
    RunSource source() const {
        return {simulation->sharedBattle(), simulation->save(), replay ? replay->commands : CommandLog(),
                replay ? replay->lastTick() : 0};
    }

    /// A recording's, for the next step.
    std::vector<Command> nextCommands() const {
        return replay ? replay->commands.at(simulation->tick() + 1) : std::vector<Command>();
    }
};

/// A recording starts from its latest keyframe that is not past `leapTo`.
StartedRun startRun(const RunSetup& setup, const BeforeBake& beforeBake = {}, Tick leapTo = 0);

/// Throws InputError if the recording does not hold `tick`.
void refuseUnrecorded(const RecordingFile& recording, Tick tick);

/// Protects the files that a command is given, and any file that it prints to.
FileGuard guardOf(std::span<const std::filesystem::path> inputs);

/// Protects a scenario, a pack or a recording, and its map's files.
FileGuard guardOf(const std::filesystem::path& file, const Scenario& scenario);

} // namespace muster::cli
