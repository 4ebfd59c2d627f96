// The last stretch of a run as a recording in memory. A game writes it when it sees a bug, and an editor that
// attaches is sent it.
#pragma once

#include "core/timeline/recorder.h"

#include <future>

namespace muster {

/// The blocks themselves. Any thread may call it.
class RecentBlocks final : public RecordingSink {
public:
    using Piece = std::shared_ptr<const std::string>;

    /// How far one reader has got.
    struct Cursor {
        /// Of the last batch that it was given. Empty until it has the head.
        std::optional<std::uint64_t> serial;
    };

    /// At least that many ticks are kept, and up to a keyframe's interval more.
    void setLength(Tick ticks);
    /// For a run that goes on from somewhere else. Every cursor loses its place.
    void clear();

    /// What follows the cursor. All that one cursor is given makes a recording that is not finished. Empty if
    /// the cursor has lost its place, since what follows it has been dropped.
    std::optional<std::vector<Piece>> readOn(Cursor& cursor) const;

private:
    struct Kept {
        std::uint64_t serial = 0;
        Tick first = 0;
        bool isEntry = false;
        Piece bytes;
    };

    void takeHead(std::string bytes) override;
    void takeBatch(RecordedBatch batch) override;

    mutable std::mutex mutex_;
    Tick length_ = 0;
    Piece head_;
    /// The first is an entry.
    std::deque<Kept> batches_;
    std::uint64_t latestSerial_ = 0;
    /// A cursor before this has missed something.
    std::uint64_t droppedSerial_ = 0;
};

/// One thread drives it. Everything throws InputError once the recording has failed.
class RecentRecording {
public:
    /// It starts at the simulation's present tick.
    RecentRecording(const Simulation& simulation, Tick length);

    void setLength(Tick ticks);
    /// The earliest tick that `rewind` can go back to.
    Tick firstTick() const { return std::max(recorder_->firstTick(), latestDropped_); }
    const std::shared_ptr<RecentBlocks>& blocks() const { return blocks_; }

    /// Call after every step, with the commands that it was given.
    void addTick(const Simulation& simulation, std::span<const Command> commands);
    /// Forgets the ticks after `tick`.
    void rewind(Tick tick) { recorder_->rewind(tick); }
    /// Waits until the blocks have every tick.
    void flush() { recorder_->flush(); }
    /// Forgets all, and starts at the simulation's present tick.
    void restart(const Simulation& simulation);

    /// Returns at once. The file gets the ticks up to now, atomically, and the result says whether it did.
    std::future<void> write(const std::filesystem::path& file);

private:
    std::shared_ptr<RecentBlocks> blocks_ = std::make_shared<RecentBlocks>();
    Tick length_ = 0;
    /// The ticks before this one may have been dropped.
    Tick latestDropped_ = 0;
    std::unique_ptr<Recorder> recorder_;
};

} // namespace muster
