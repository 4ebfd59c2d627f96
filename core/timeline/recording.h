// A run in one file: the scenario, its baked world, every command, and the hash of every tick. It holds no
// state, so it outlives changes of layout, and its hashes tell when a newer Muster no longer reproduces it.
// docs/timeline.md has the bytes.
#pragma once

#include "core/scenario/input_error.h"
#include "core/sim/simulation.h"
#include "core/timeline/command_log.h"

#include <fstream>

namespace muster {

/// For the file, and for its world once expanded.
inline constexpr std::size_t recordingByteLimit = std::size_t{2} << 30U;

/// What a recording adds to its battle.
struct Take {
    CommandLog commands;
    /// From tick 0. A file has at least that one; without any, the commands are held to nothing.
    std::vector<Hash> hashes;

    Tick lastTick() const { return static_cast<Tick>(hashes.size()) - 1; }
    /// True past the last tick, where there is nothing to disagree with.
    bool agreesWith(const Simulation& simulation) const;
};

struct Recording {
    Battle battle;
    Take take;
    /// Says so if the file was cut off.
    Problems warnings;
};

/// Writes a simulated second at a time, so that a crash loses less than one. Everything throws InputError.
class RecordingWriter {
public:
    /// `simulation` must be at tick 0. If `file` exists, it stays whole while the new one grows as
    /// `file`.part.
    RecordingWriter(std::filesystem::path file, const Simulation& simulation);

    /// Call after every step, with the commands that it was given.
    void addTick(const Simulation& simulation, std::span<const Command> commands);

    /// Forgets the ticks after `tick`, for a game that rolls back. The next to add is the one after it.
    void rewind(Tick tick);

    /// Without this, the file reads as one that was cut off.
    void finish();

private:
    std::string takePending(std::string_view label);
    void append(std::string_view bytes);

    std::filesystem::path file_;
    /// What `finish` replaces, if anything.
    std::filesystem::path earlier_;
    std::ofstream stream_;
    Tick firstPending_ = 0;
    std::vector<std::string> hashes_;
    std::vector<std::pair<Tick, std::string>> commands_;
};

/// Looks only at the file's first bytes. False if it cannot be read.
bool isRecording(const std::filesystem::path& file);

/// Throws InputError.
Recording loadRecording(const std::filesystem::path& file);

/// As `loadRecording`, from memory. `file` names the bytes in problems.
Recording parseRecording(std::string_view bytes, const std::filesystem::path& file = {});

} // namespace muster
