// Writes a recording as its run goes on.
#pragma once

#include "core/timeline/recording.h"

#include <fstream>

namespace muster {

/// Writes at least once in a simulated second, so that a crash loses less than one. Everything throws
/// InputError.
class RecordingWriter {
public:
    /// `simulation` must be at tick 0. If `file` exists, it stays whole while the new one grows as
    /// `file`.part.
    RecordingWriter(std::filesystem::path file, const Simulation& simulation,
                    const RecordingLimits& limits = {});

    /// Every file that recording to `file` would now write or replace.
    static std::vector<std::filesystem::path> filesOf(const std::filesystem::path& file);

    /// Call after every step, with the commands that it was given. A tick that would take the file past a
    /// limit is left out: the file is then finished, and the error says where it ends.
    void addTick(const Simulation& simulation, std::span<const Command> commands);

    /// Forgets the ticks after `tick`, for a game that rolls back. The next to add is the one after it.
    void rewind(Tick tick);

    /// Without this, the file reads as one that was cut off.
    void finish();

private:
    Tick nextTick() const { return firstPending_ + static_cast<Tick>(pending_.size()); }
    std::optional<std::string> limitPassedBy(std::size_t commands, std::size_t bytes) const;
    std::string countedBlock(std::string_view label, std::string_view content);
    std::string takePending(std::string_view label);
    void append(std::string_view bytes);

    /// As the caller gave it.
    std::filesystem::path name_;
    /// Where the recording grows.
    std::filesystem::path file_;
    /// What `finish` replaces, if anything.
    std::filesystem::path earlier_;
    RecordingLimits limits_;
    std::ofstream stream_;
    std::uint64_t writtenBytes_ = 0;
    Tick firstPending_ = 0;
    /// The bytes of each tick that is not written yet.
    std::vector<std::string> pending_;
    std::size_t pendingBytes_ = 0;
};

} // namespace muster
