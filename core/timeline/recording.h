// A run in one file: the scenario, its baked world, every command and the hash of every tick, and usually a
// frame of every tick and some keyframes. The frames show the run in any later Muster, and the hashes tell
// when that one no longer reproduces it.
#pragma once

#include "core/timeline/command_log.h"
#include "core/timeline/recording_file.h"

namespace muster {

/// What a recording adds to its battle.
struct ReplayLog {
    CommandLog commands;
    /// Null once the scenario has been edited, since the hashes, frames and keyframes are then of another
    /// run.
    std::shared_ptr<const RecordingFile> file;

    /// It needs the file.
    Tick lastTick() const { return file->lastTick(); }
    std::optional<Hash> hashAt(Tick tick) const { return file ? file->hashAt(tick) : std::nullopt; }
    /// True for a tick that has no hash to disagree with.
    bool agreesWith(const Simulation& simulation) const;
};

struct Recording {
    Battle battle;
    ReplayLog replay;
    /// The state at its first tick. Null if that is tick 0.
    std::shared_ptr<const SavedState> start;
    /// Says so if the file was cut off.
    Problems warnings;
};

// These throw InputError.
Recording recordingIn(const std::shared_ptr<const RecordingFile>& file);
Recording loadRecording(const std::filesystem::path& file, const RecordingLimits& limits = {});

/// Reads every frame and keyframe, which opening does not. Gives a warning if one is damaged.
Problems findDamage(const RecordingFile& file);

} // namespace muster
