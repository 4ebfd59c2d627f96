// A run in one file: the scenario, its baked world, every command, and the hash of every tick. It holds no
// state, so it outlives changes of layout, and its hashes tell when a newer Muster no longer reproduces it.
// docs/timeline.md has the bytes.
#pragma once

#include "core/base/input_error.h"
#include "core/sim/simulation.h"
#include "core/timeline/command_log.h"

namespace muster {

/// The writer keeps to the limits that the reader has. They are values so that tests can reach them.
struct RecordingLimits {
    /// Of the ticks in one block, once expanded. A block is in memory whole.
    std::size_t blockBytes = std::size_t{2} << 30U;
    /// Of all blocks, once expanded, which bounds the time that a small file can take to open.
    std::uint64_t totalBytes = std::uint64_t{64} << 30U;
    /// Every tick's hash is in memory.
    Tick lastTick = 100'000'000;
};

/// What a recording adds to its battle.
struct ReplayLog {
    CommandLog commands;
    /// From tick 0. A file has at least that one; without any, the commands are held to nothing.
    std::vector<Hash> hashes;

    Tick lastTick() const { return static_cast<Tick>(hashes.size()) - 1; }
    /// True past the last tick, where there is nothing to disagree with.
    bool agreesWith(const Simulation& simulation) const;
};

struct Recording {
    Battle battle;
    ReplayLog replay;
    /// Says so if the file was cut off.
    Problems warnings;
};

/// Looks only at the file's first bytes. False if it cannot be read.
bool isRecording(const std::filesystem::path& file);

/// The file stays open for as long as its commands are held. Throws InputError.
Recording loadRecording(const std::filesystem::path& file, const RecordingLimits& limits = {});

/// As `loadRecording`, from memory. `file` names the bytes in problems.
Recording parseRecording(std::string_view bytes, const std::filesystem::path& file = {});

} // namespace muster
