// What is known of one run: its commands, its keyframes and its frames. Timelines on several threads may
// share it, so that one computes ahead while another follows the playhead.
#pragma once

#include "core/timeline/command_log.h"
#include "core/timeline/frame_reader.h"
#include "core/timeline/history_store.h"
#include "core/timeline/keyframes.h"

#include <functional>
#include <mutex>

namespace muster {

class RecordingFile;

struct HistoryBudget {
    static constexpr std::size_t usualMemoryBytes = std::size_t{512} << 20U;
    static constexpr std::uint64_t usualDiskBytes = std::uint64_t{4} << 30U;

    /// Three quarters are for keyframes as they lie, and the rest for what is compressed.
    std::size_t memoryBytes = usualMemoryBytes;
    std::uint64_t diskBytes = usualDiskBytes;
    /// With none, nothing goes to the disk.
    std::filesystem::path folder{};

    bool operator==(const HistoryBudget&) const = default;
};

class RunHistory final : public FrameSource {
public:
    /// Counts the commands recorded, so that a state computed before one is not kept after it.
    enum class Revision : std::uint64_t {};

    /// It starts at the simulation's present tick.
    RunHistory(const Simulation& simulation, const HistoryBudget& budget, CommandLog commands = {});

    const std::shared_ptr<const Battle>& battle() const { return battle_; }
    Tick firstTick() const { return firstTick_; }
    /// Every tick up to this one has been computed with the present commands.
    Tick furthest() const;
    Revision revision() const;
    /// What counts against the budget.
    HistoryStore::Usage usage() const;
    CommandLog commands() const;
    std::vector<Command> commandsAt(Tick tick) const;

    /// The state from which `target` is reached soonest. Null if that is to go on from `present`, the tick of
    /// a state that the caller has.
    std::shared_ptr<const SavedState> startFor(Tick target, std::optional<Tick> present = std::nullopt);

    bool hasFrame(Tick tick) const override;
    std::optional<FrameBlock> frameBlockAt(Tick tick) const override;

    // These three are called before the history is shared.
    /// From now on, `observer` sees each tick that is computed for the first time, once and in order, on the
    /// thread that computed it.
    void watch(std::function<void(const Simulation&)> observer) { observer_ = std::move(observer); }
    /// Takes the frames and keyframes of a recording of this very run, in place of making its own.
    void follow(std::shared_ptr<const RecordingFile> recording) { recording_ = std::move(recording); }
    /// Keeps a frame of every tick. The simulation must be at the first.
    void keepFrames(const Simulation& simulation);

    void setBudget(const HistoryBudget& budget);
    void focusOn(Tick tick);
    /// The latest tick shortly before the focus that should have a keyframe and has none.
    std::optional<Tick> gapBehindFocus() const;

    /// Notes that a tick was reached with the commands of that revision, and keeps it if it is wanted.
    void offer(const Simulation& simulation, Revision revision);

    /// Adds a command to the step that ends at `tick`, and forgets the ticks from there on.
    void record(Tick tick, const Command& command);

private:
    /// The frames of the latest ticks, until they fill a block.
    struct OpenBlock {
        HistoryStore::Span ticks;
        FrameEncoder encoder{};
    };

    /// Returns whether the tick was the next after the furthest.
    bool advance(const Simulation& simulation, Revision revision);
    void addFrame(const Simulation& simulation);
    void storeFarKeyframes();
    /// Null if there is none after `after`, or if it cannot be read.
    std::shared_ptr<const SavedState> storedKeyframe(Tick after, Tick target) const;

    const std::shared_ptr<const Battle> battle_;
    const Tick firstTick_;
    std::function<void(const Simulation&)> observer_;
    std::shared_ptr<const RecordingFile> recording_;
    bool keepsFrames_ = false;
    HistoryStore store_;

    /// The locks are taken in the order in which they stand here.
    std::mutex observing_;
    DrawnFrame captured_;
    /// Held while a keyframe is stored, so that `record` cannot come between its making and its storing.
    std::mutex storing_;
    mutable std::mutex framesMutex_;
    std::optional<OpenBlock> openBlock_;
    mutable std::mutex mutex_;
    Keyframes keyframes_;
    Tick furthest_;
    Revision revision_{};
    /// Apart from `mutex_`, since reading commands may decode a block of a file.
    mutable std::mutex commandsMutex_;
    CommandLog commands_;
};

} // namespace muster
