#include "core/timeline/recorder.h"

#include "core/base/assert.h"
#include "core/base/input_error.h"
#include "core/platform/system.h"
#include "core/scenario/scenario_file.h"
#include "core/timeline/blocks.h"
#include "core/timeline/recording_format.h"
#include "core/timeline/state_columns.h"
#include "core/timeline/stored_world.h"
#include "core/timeline/tick_block.h"

#include <fmt/format.h>

namespace muster {
namespace {

/// About five seconds. With more, explaining a tick waits longer; with fewer, keyframes outweigh the frames.
constexpr Tick batchesPerKeyframe = 10;
/// Frames that waited for their whole batch would leave the cache, and push the run out of it too. Waking for
/// each would cost more than it saves.
constexpr std::size_t ticksPerWaking = 3;
/// A game that stops stepping for this long has its last ticks written, so a crash or a debugger still sees
/// them.
constexpr std::chrono::milliseconds idleTime(200);
/// The sink is far behind when it has both this many batches and this much memory waiting.
constexpr std::size_t mostWaitingBatches = 3;
constexpr std::size_t mostWaitingBytes = std::size_t{128} << 20U;
/// Commands cannot be left out, so with this much of them waiting the recording fails.
constexpr std::size_t mostWaitingCommandBytes = std::size_t{2} << 30U;

std::string recordingHead(const Battle& battle, const std::filesystem::path& name) {
    using namespace recording_format;
    const std::vector<std::byte> world = blamingFile(name, [&] { return storedWorldBytes(battle); });
    // Defaults are written out, so that the run does not change when a later version prefers others.
    return blockBytes(headLabel, fmt::format("{{\"version\":{}}}\n", version)) +
           blockBytes(scenarioLabel, formatScenario(battle.scenario, name, Defaults::Keep)) +
           blockBytes(worldLabel, {reinterpret_cast<const char*>(world.data()), world.size()});
}

} // namespace

Recorder::Recorder(const Simulation& simulation, std::filesystem::path name, RecordingSink& sink,
                   RecorderOptions options)
    : battle_(simulation.sharedBattle()),
      name_(std::move(name)),
      sink_(&sink),
      options_(options),
      firstTick_(simulation.tick()),
      batchTicks_(std::clamp(battle_->scenario.sim.tickRate / 2, 1, mostFramesInBlock)),
      nextTick_(firstTick_) {
    addTick(simulation, {});
    // By itself, so that the recording opens as soon as can be.
    seal();
    thread_ = std::thread([this] { work(); });
}

Recorder::~Recorder() {
    {
        const std::scoped_lock lock(mutex_);
        seal();
        isClosing_ = true;
    }
    changed_.notify_all();
    thread_.join();
}

void Recorder::addTick(const Simulation& simulation, std::string_view commands) {
    const Tick tick = simulation.tick();
    MUSTER_ASSERT(tick == nextTick_);
    std::unique_lock lock(mutex_);
    if (options_.whenBehind == WhenBehind::Wait) {
        changed_.wait(lock, [this] { return !isFarBehind() || failure_; });
    }
    rethrowFailure();
    const bool isWhole = options_.content == RecordedContent::Everything && !isFarBehind();
    CapturedTick captured{.bytes = {}, .frame = isWhole ? std::optional(takeSpareFrame()) : std::nullopt};
    lock.unlock();

    captured.bytes = tickBytes(
        captured.frame ? simulation.readFrameAndHash(*captured.frame) : simulation.hash(), commands);
    const bool needsKeyframe =
        tick == firstTick_ || (isWhole && tick % (batchTicks_ * batchesPerKeyframe) == 0);
    // Tick 0 follows from the scenario.
    std::shared_ptr<const SavedState> keyframe = needsKeyframe && tick > 0 ? simulation.save() : nullptr;

    lock.lock();
    if (tickBlockHeadBytes + open_.tickBytes + captured.bytes.size() > options_.batchCommandBytes) {
        seal();
    }
    if (open_.ticks.empty()) {
        open_ = {.first = tick, .keyframe = std::move(keyframe), .ticks = {}};
    }
    open_.tickBytes += captured.bytes.size();
    open_.ticks.push_back(std::move(captured));
    ++ticksAdded_;
    if (++nextTick_ % batchTicks_ == 0) {
        seal();
    } else if (open_.ticks.size() % ticksPerWaking == 0 && canEncodeEarly()) {
        changed_.notify_all();
    }
}

void Recorder::rewind(Tick tick) {
    MUSTER_ASSERT(tick >= firstTick_ && tick < nextTick_);
    const std::scoped_lock lock(mutex_);
    // The encoder cannot give a frame back, so from now on it gets only whole batches.
    if (!std::exchange(hasRewound_, true)) {
        seal();
    }
    for (; !open_.ticks.empty() && nextTick_ > tick + 1; --nextTick_) {
        open_.tickBytes -= open_.ticks.back().bytes.size();
        open_.ticks.pop_back();
    }
    nextTick_ = tick + 1;
}

void Recorder::flush() {
    std::unique_lock lock(mutex_);
    seal();
    changed_.wait(lock, [this] { return sealed_.empty() || failure_; });
    rethrowFailure();
}

void Recorder::afterTicksSoFar(std::function<void()> then) {
    const std::scoped_lock lock(mutex_);
    rethrowFailure();
    seal();
    sealed_.emplace_back().then = std::move(then);
    changed_.notify_all();
}

void Recorder::seal() {
    if (open_.ticks.empty()) {
        return;
    }
    open_.weight = open_.tickBytes + (open_.keyframe ? open_.keyframe->bytes() : 0);
    for (const CapturedTick& tick : open_.ticks) {
        open_.weight += tick.frame ? tick.frame->agents.size() * sizeof(DrawnAgent) : 0;
    }
    sealedWeight_ += open_.weight;
    sealedTickBytes_ += open_.tickBytes;
    sealed_.push_back(std::exchange(open_, {}));
    changed_.notify_all();
}

bool Recorder::isFarBehind() const {
    return sealed_.size() >= mostWaitingBatches && sealedWeight_ >= mostWaitingBytes;
}

void Recorder::rethrowFailure() const {
    if (failure_) {
        std::rethrow_exception(failure_);
    }
    if (isFarBehind() && sealedTickBytes_ > mostWaitingCommandBytes) {
        throw InputError(name_, "", "cannot be written as quickly as the game gives commands");
    }
}

DrawnFrame Recorder::takeSpareFrame() {
    if (spareFrames_.empty()) {
        return {};
    }
    DrawnFrame frame = std::move(spareFrames_.back());
    spareFrames_.pop_back();
    return frame;
}

void Recorder::keepSpareFrame(DrawnFrame&& frame) {
    if (std::ssize(spareFrames_) < 2 * batchTicks_) {
        spareFrames_.push_back(std::move(frame));
    }
}

bool Recorder::canEncodeEarly() const {
    return !hasRewound_ && open_.encoded < open_.ticks.size() && open_.ticks[open_.encoded].frame.has_value();
}

void Recorder::work() {
    runThreadInBackground();
    try {
        sink_->takeHead(recordingHead(*battle_, name_));
        for (std::unique_lock lock(mutex_); awaitBatch(lock);) {
            // Adding to a deque leaves its other items where they are.
            CapturedBatch& batch = sealed_.front();
            lock.unlock();
            batch.then ? batch.then() : sink_->takeBatch(encode(batch));
            lock.lock();
            for (CapturedTick& tick : batch.ticks) {
                if (tick.frame) {
                    keepSpareFrame(std::move(*tick.frame));
                }
            }
            sealedWeight_ -= batch.weight;
            sealedTickBytes_ -= batch.tickBytes;
            sealed_.pop_front();
            changed_.notify_all();
        }
    } catch (...) {
        const std::scoped_lock lock(mutex_);
        failure_ = std::current_exception();
        sealed_.clear();
        changed_.notify_all();
    }
}

bool Recorder::awaitBatch(std::unique_lock<std::mutex>& lock) {
    while (sealed_.empty() && !isClosing_) {
        if (canEncodeEarly()) {
            encodeEarly(lock);
            continue;
        }
        const std::uint64_t seen = ticksAdded_;
        const bool timedOut = changed_.wait_for(lock, idleTime) == std::cv_status::timeout;
        if (timedOut && seen == ticksAdded_ && options_.whenBehind == WhenBehind::Thin) {
            seal();
        }
    }
    return !sealed_.empty();
}

/// No other batch waits, so the open one is the next that the encoder will be asked for.
void Recorder::encodeEarly(std::unique_lock<std::mutex>& lock) {
    const std::size_t nth = open_.encoded++;
    DrawnFrame frame = std::exchange(open_.ticks[nth].frame, std::nullopt).value();
    lock.unlock();
    encodeFrame(frame, nth);
    lock.lock();
    keepSpareFrame(std::move(frame));
}

void Recorder::encodeFrame(DrawnFrame& frame, std::size_t nth) {
    if (nth == 0) {
        encoder_.restart();
    }
    encoder_.add(frame);
}

// The ticks come last, so a file that is cut off has no tick without its frame.
RecordedBatch Recorder::encode(CapturedBatch& batch) {
    using namespace recording_format;
    RecordedBatch encoded{batch.first,
                          batch.first + static_cast<Tick>(batch.ticks.size()) - 1,
                          batch.keyframe || batch.first == 0,
                          {}};
    if (const std::shared_ptr<const SavedState> keyframe = std::move(batch.keyframe)) {
        keyframeWriter_.clear();
        keyframe->write(keyframeWriter_);
        keyframeWriter_.writeTo(columns_);
        encoded.bytes = sizedBlockBytes(keyframeLabel, columns_, keyframeCompression);
    }
    if (std::ranges::all_of(std::span(batch.ticks).subspan(batch.encoded),
                            [](const CapturedTick& tick) { return tick.frame.has_value(); })) {
        for (std::size_t nth = batch.encoded; nth < batch.ticks.size(); ++nth) {
            encodeFrame(batch.ticks[nth].frame.value(), nth);
        }
        encoder_.writeColumns(columns_);
        encoded.bytes += sizedBlockBytes(framesLabel, columns_, frameCompression);
    }
    std::string ticks = tickBlockHead(batch.first);
    ticks.reserve(ticks.size() + batch.tickBytes);
    for (const CapturedTick& tick : batch.ticks) {
        ticks += tick.bytes;
    }
    encoded.bytes += blockBytes(ticksLabel, ticks);
    return encoded;
}

} // namespace muster
