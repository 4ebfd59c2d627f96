#include "core/timeline/run_history.h"

#include "core/base/zstd_frame.h"
#include "core/timeline/recording_file.h"
#include "core/timeline/state_columns.h"

#include <fmt/core.h>

#include <stdexcept>

namespace muster {
namespace {

/// Reading a stored keyframe takes about as long as computing this many ticks.
constexpr Tick ticksPerUnpack = 6;

HistoryStore::Budget storeShareOf(const HistoryBudget& budget) {
    return {budget.memoryBytes / 4, budget.diskBytes, budget.folder};
}

std::size_t looseShareOf(const HistoryBudget& budget) {
    return budget.memoryBytes - storeShareOf(budget).memoryBytes;
}

std::optional<std::string> readExpanded(const HistoryStore& store, StoredKind kind, Tick first) {
    const std::optional<std::string> bytes = store.read(kind, first);
    return bytes ? expandFrame(*bytes, "history", SIZE_MAX) : std::nullopt;
}

} // namespace

RunHistory::RunHistory(const Simulation& simulation, const HistoryBudget& budget, CommandLog commands)
    : battle_(simulation.sharedBattle()),
      firstTick_(simulation.tick()),
      store_(firstTick_, storeShareOf(budget)),
      keyframes_(simulation.save(), looseShareOf(budget)),
      furthest_(firstTick_),
      commands_(std::move(commands)) {}

Tick RunHistory::furthest() const {
    const std::scoped_lock lock(mutex_);
    return furthest_;
}

RunHistory::Revision RunHistory::revision() const {
    const std::scoped_lock lock(mutex_);
    return revision_;
}

HistoryStore::Usage RunHistory::usage() const {
    HistoryStore::Usage usage = store_.usage();
    const std::scoped_lock lock(mutex_);
    usage.memoryBytes += keyframes_.bytes();
    return usage;
}

CommandLog RunHistory::commands() const {
    const std::scoped_lock lock(commandsMutex_);
    return commands_;
}

std::vector<Command> RunHistory::commandsAt(Tick tick) const {
    const std::scoped_lock lock(commandsMutex_);
    return commands_.at(tick);
}

std::shared_ptr<const SavedState> RunHistory::startFor(Tick target, std::optional<Tick> present) {
    std::unique_lock lock(mutex_);
    std::shared_ptr<const SavedState> loose = keyframes_.atOrBefore(target);
    lock.unlock();
    const Tick reached = std::max(loose->tick(), present.value_or(firstTick_));
    if (std::shared_ptr<const SavedState> stored = storedKeyframe(reached + ticksPerUnpack, target)) {
        return stored;
    }
    return present == reached ? nullptr : loose;
}

std::shared_ptr<const SavedState> RunHistory::storedKeyframe(Tick after, Tick target) const {
    const Tick own = store_.atOrBefore(StoredKind::Keyframe, target).value_or(HistoryStore::Span()).first;
    const Tick recorded = recording_ ? recording_->keyframeAtOrBefore(target).value_or(0) : 0;
    if (std::max(own, recorded) <= after) {
        return nullptr;
    }
    try {
        if (recorded > own) {
            return recording_->keyframeAt(recorded, *battle_);
        }
        const std::optional<std::string> columns = readExpanded(store_, StoredKind::Keyframe, own);
        return columns ? stateFromColumns(*columns, *battle_) : nullptr;
    } catch (const InputError&) {
        // The tick can still be computed from an earlier state.
        return nullptr;
    }
}

bool RunHistory::hasFrame(Tick tick) const {
    if (recording_ && recording_->hasFrame(tick)) {
        return true;
    }
    const std::scoped_lock lock(framesMutex_);
    const std::optional<HistoryStore::Span> span = openBlock_ && tick >= openBlock_->ticks.first
                                                       ? openBlock_->ticks
                                                       : store_.atOrBefore(StoredKind::Frames, tick);
    return span && tick <= span->last;
}

std::optional<FrameBlock> RunHistory::frameBlockAt(Tick tick) const {
    if (recording_ && recording_->hasFrame(tick)) {
        return recording_->frameBlockAt(tick);
    }
    if (const std::scoped_lock lock(framesMutex_);
        openBlock_ && tick >= openBlock_->ticks.first && tick <= openBlock_->ticks.last) {
        return FrameBlock{openBlock_->ticks.first, openBlock_->ticks.last, openBlock_->encoder.columns()};
    }
    const std::optional<HistoryStore::Span> span = store_.atOrBefore(StoredKind::Frames, tick);
    std::optional<std::string> columns =
        span && tick <= span->last ? readExpanded(store_, StoredKind::Frames, span->first) : std::nullopt;
    return columns ? std::optional(FrameBlock{span->first, span->last, std::move(*columns)}) : std::nullopt;
}

void RunHistory::keepFrames(const Simulation& simulation) {
    keepsFrames_ = true;
    addFrame(simulation);
}

void RunHistory::addFrame(const Simulation& simulation) {
    const Tick tick = simulation.tick();
    if (!keepsFrames_ || (recording_ && recording_->hasFrame(tick))) {
        return;
    }
    simulation.readFrame(captured_);
    // Only this thread changes the open block, so it need not hold up those who read it while it is stored.
    if (openBlock_ &&
        (tick != openBlock_->ticks.last + 1 || tick - openBlock_->ticks.first == mostFramesInBlock)) {
        store_.add(StoredKind::Frames, openBlock_->ticks,
                   compressFrame(openBlock_->encoder.columns(), frameCompression));
        const std::scoped_lock lock(framesMutex_);
        openBlock_.reset();
    }
    const std::scoped_lock lock(framesMutex_);
    if (!openBlock_) {
        openBlock_ = OpenBlock{.ticks = {tick, tick}};
    }
    openBlock_->encoder.add(captured_);
    openBlock_->ticks.last = tick;
}

void RunHistory::setBudget(const HistoryBudget& budget) {
    store_.setBudget(storeShareOf(budget));
    {
        const std::scoped_lock lock(mutex_);
        keyframes_.setBudget(looseShareOf(budget));
    }
    storeFarKeyframes();
}

void RunHistory::focusOn(Tick tick) {
    store_.focusOn(tick);
    const std::scoped_lock lock(mutex_);
    keyframes_.focusOn(tick);
}

std::optional<Tick> RunHistory::gapBehindFocus() const {
    const Tick recorded = recording_ ? recording_->lastTick() : firstTick_;
    const std::scoped_lock lock(mutex_);
    const std::optional<Tick> gap = keyframes_.gapBehindFocus();
    return gap && *gap <= std::max(furthest_, recorded) ? gap : std::nullopt;
}

bool RunHistory::advance(const Simulation& simulation, Revision revision) {
    if (simulation.tick() != furthest() + 1) {
        return false;
    }
    const std::scoped_lock inTurn(observing_);
    if (revision != this->revision() || simulation.tick() != furthest() + 1) {
        return false;
    }
    if (observer_) {
        observer_(simulation);
    }
    addFrame(simulation);
    const std::scoped_lock lock(mutex_);
    furthest_ = simulation.tick();
    return true;
}

// Saving and storing take milliseconds, so both happen outside the lock. Someone waits for a replay, so only
// a new tick stores.
void RunHistory::offer(const Simulation& simulation, Revision revision) {
    const bool pins = advance(simulation, revision) && simulation.tick() % Keyframes::widestSpacing == 0;
    std::unique_lock lock(mutex_);
    if (revision != revision_ || !(pins || keyframes_.wants(simulation.tick()))) {
        return;
    }
    lock.unlock();
    std::shared_ptr<const SavedState> state = simulation.save();
    lock.lock();
    // The focus may have moved on meanwhile.
    if (revision == revision_ && (pins || keyframes_.wants(simulation.tick()))) {
        keyframes_.add(std::move(state),
                       pins ? Keyframes::Retention::Pinned : Keyframes::Retention::Droppable);
    }
    lock.unlock();
    if (pins) {
        storeFarKeyframes();
    }
}

void RunHistory::storeFarKeyframes() {
    // A thread that is storing already will see to the rest.
    const std::unique_lock inTurn(storing_, std::try_to_lock);
    std::unique_lock lock(mutex_);
    while (const std::shared_ptr<const SavedState> state = inTurn ? keyframes_.nextToStore() : nullptr) {
        lock.unlock();
        store_.add(StoredKind::Keyframe, {state->tick(), state->tick()},
                   compressFrame(columnsOf(*state), keyframeCompression));
        lock.lock();
        keyframes_.noteStored(state->tick());
    }
}

void RunHistory::record(Tick tick, const Command& command) {
    if (tick <= firstTick_ || recording_) {
        throw std::logic_error(fmt::format("a command cannot change tick {} of this run", tick));
    }
    const std::scoped_lock lock(observing_, storing_, framesMutex_, mutex_, commandsMutex_);
    commands_.add(tick, command);
    keyframes_.dropFrom(tick);
    store_.dropFrom(tick);
    if (openBlock_ && openBlock_->ticks.last >= tick) {
        openBlock_.reset();
    }
    furthest_ = std::min(furthest_, tick - 1);
    revision_ = Revision{indexOf(revision_) + 1};
}

} // namespace muster
