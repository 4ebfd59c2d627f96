// Writes a recording to a file as its run goes on.
#pragma once

#include "core/timeline/recorder.h"
#include "core/timeline/recording_format.h"

#include <fstream>

namespace muster {

/// The file is written on another thread, twice in a simulated second. Everything throws InputError.
class RecordingWriter final : private RecordingSink {
public:
    /// It starts at the simulation's present tick. If `file` exists, it stays whole while the new one grows
    /// as `file`.part.
    RecordingWriter(std::filesystem::path file, const Simulation& simulation, RecorderOptions options = {},
                    const RecordingLimits& limits = {});

    /// Every file that recording to `file` would now write or replace.
    static std::vector<std::filesystem::path> filesOf(const std::filesystem::path& file);

    Tick firstTick() const { return recorder_->firstTick(); }

    /// Call after every step, with the commands that it was given. A tick that would take the file past a
    /// limit is left out: the file is then finished, and the error says where it ends.
    void addTick(const Simulation& simulation, std::span<const Command> commands);

    /// Forgets the ticks after `tick`, for a game that rolls back. The next to add is the one after it.
    void rewind(Tick tick);

    /// Waits until every tick so far is in the file.
    void flush() { recorder_->flush(); }
    /// It waits too. Without this, the file reads as one that was cut off.
    void finish();

private:
    void takeHead(std::string bytes) override { append(bytes); }
    void takeBatch(RecordedBatch batch) override { append(batch.bytes); }
    void append(std::string_view bytes);
    std::optional<std::string> limitPassedBy(std::size_t commands, std::size_t bytes) const;

    /// As the caller gave it.
    std::filesystem::path name_;
    /// Where the recording grows.
    std::filesystem::path file_;
    /// What `finish` replaces, if anything.
    std::filesystem::path earlier_;
    RecordingLimits limits_;
    std::ofstream stream_;
    /// Of the blocks of ticks once expanded, as if each tick had a block to itself.
    std::uint64_t tickBytes_ = 0;
    /// Last, so that its thread ends before the stream is closed.
    std::unique_ptr<Recorder> recorder_;
};

} // namespace muster
