// Turns a run into the blocks of a recording, on a thread of its own. The thread that steps the run only
// hashes and copies, so it never waits for zstd or for whatever takes the blocks.
#pragma once

#include "core/sim/simulation.h"
#include "core/timeline/frame_codec.h"

#include <condition_variable>
#include <deque>
#include <filesystem>
#include <thread>

namespace muster {

/// The blocks of about half a second. They replace any ticks from `first` on.
struct RecordedBatch {
    Tick first = 0;
    Tick last = 0;
    /// A recording can start with it: it has a keyframe, or it starts at tick 0.
    bool isEntry = false;
    std::string bytes;
};

/// Called on the recorder's thread. What it throws ends the recording, and reaches the recorder's owner.
class RecordingSink {
public:
    virtual ~RecordingSink() = default;

    /// The blocks that come before any tick.
    virtual void takeHead(std::string bytes) = 0;
    virtual void takeBatch(RecordedBatch batch) = 0;
};

enum class RecordedContent : std::uint8_t { Everything, CommandsAndHashes };

/// What happens when the sink falls far behind.
enum class WhenBehind : std::uint8_t {
    /// For a tool, whose file is then the same on any machine.
    Wait,
    /// For a game, which leaves out frames and keyframes until the sink has caught up.
    Thin,
};

struct RecorderOptions {
    RecordedContent content = RecordedContent::Everything;
    WhenBehind whenBehind = WhenBehind::Wait;
    /// A batch ends early when its commands reach this size, which would otherwise stall a seek.
    std::size_t batchCommandBytes = std::size_t{4} << 20U;
};

/// One thread drives it. Everything throws InputError once the recording has failed.
class Recorder {
public:
    /// Records the simulation's present tick. The scenario's paths are written relative to `name`.
    Recorder(const Simulation& simulation, std::filesystem::path name, RecordingSink& sink,
             RecorderOptions options);
    /// Waits until the sink has every tick.
    ~Recorder();
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;

    Tick firstTick() const { return firstTick_; }
    Tick nextTick() const { return nextTick_; }

    /// Call after every step. `commands` are those that it was given, in the binary form.
    void addTick(const Simulation& simulation, std::string_view commands);
    /// Forgets the ticks after `tick`, which must have been recorded.
    void rewind(Tick tick);
    /// Waits until the sink has every tick.
    void flush();
    /// Returns at once. `then` is called on the recorder's thread when the sink has every tick so far, and no
    /// more.
    void afterTicksSoFar(std::function<void()> then);

private:
    struct CapturedTick {
        /// Its hash and its commands.
        std::string bytes;
        std::optional<DrawnFrame> frame;
    };

    struct CapturedBatch {
        Tick first = 0;
        std::shared_ptr<const SavedState> keyframe;
        std::vector<CapturedTick> ticks;
        /// The frames of so many are in the encoder already.
        std::size_t encoded = 0;
        std::size_t tickBytes = 0;
        /// The memory that it holds.
        std::size_t weight = 0;
        /// For a batch with no ticks, which only keeps this call's place.
        std::function<void()> then{};
    };

    // These need the lock.
    void seal();
    bool isFarBehind() const;
    void rethrowFailure() const;
    DrawnFrame takeSpareFrame();
    void keepSpareFrame(DrawnFrame&& frame);
    bool canEncodeEarly() const;

    void work();
    /// Returns false when there will be no more.
    bool awaitBatch(std::unique_lock<std::mutex>& lock);
    void encodeEarly(std::unique_lock<std::mutex>& lock);
    void encodeFrame(DrawnFrame& frame, std::size_t nth);
    RecordedBatch encode(CapturedBatch& batch);

    const std::shared_ptr<const Battle> battle_;
    const std::filesystem::path name_;
    RecordingSink* const sink_;
    const RecorderOptions options_;
    const Tick firstTick_;
    const Tick batchTicks_;
    Tick nextTick_;
    /// Only the recorder's thread uses these three, which keep their memory.
    FrameEncoder encoder_;
    ColumnWriter keyframeWriter_;
    std::string columns_;

    std::mutex mutex_;
    std::condition_variable changed_;
    CapturedBatch open_;
    /// The first stays until the sink has taken it.
    std::deque<CapturedBatch> sealed_;
    std::size_t sealedWeight_ = 0;
    std::size_t sealedTickBytes_ = 0;
    std::uint64_t ticksAdded_ = 0;
    /// Their memory is used again, since fresh pages would cost more than filling them does.
    std::vector<DrawnFrame> spareFrames_;
    bool hasRewound_ = false;
    bool isClosing_ = false;
    std::exception_ptr failure_;
    std::thread thread_;
};

} // namespace muster
