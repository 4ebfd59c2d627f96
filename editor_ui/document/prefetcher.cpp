#include "editor_ui/document/prefetcher.h"

#include <QDeadlineTimer>

namespace muster::editor {
namespace {

constexpr Tick ticksPerPiece = 64;
/// Either side of the playhead. Pieces further off are dropped, so that a long run's trace stays small.
constexpr Tick maxTraceReach = 256 * ticksPerPiece;

} // namespace

Prefetcher::Prefetcher(const RunController& run) : run_(&run) {
    delay_.setSingleShot(true);
    delay_.setInterval(std::chrono::milliseconds(150));
    connect(&delay_, &QTimer::timeout, this, &Prefetcher::startNextWork);
    connect(&run, &RunController::frameChanged, this, &Prefetcher::follow);
    connect(&run, &RunController::grew, this, [this] {
        if (!delay_.isActive()) {
            delay_.start();
        }
    });
}

void Prefetcher::setComputesAhead(bool computes) {
    computesAhead_ = computes;
    delay_.start();
}

void Prefetcher::setPaused(bool paused) {
    paused_ = paused;
    worker_.cancel();
    delay_.start();
}

void Prefetcher::follow() {
    const RunPair& runs = run_->frame()->runs;
    if (runs != runs_ || run_->agent() != agent_) {
        worker_.cancel();
        delay_.stop();
        agent_ = run_->agent();
        trace_.clear();
        Q_EMIT traced();
    }
    if (runs != runs_) {
        const bool sameOriginal = runs.original == runs_.original;
        hasDiverged_ = hasDiverged_ && sameOriginal;
        runs_ = runs;
        receive({sameOriginal ? stats_[0] : RunStats(), {}});
    }
    if (!delay_.isActive()) {
        delay_.start();
    }
}

void Prefetcher::startNextWork() {
    if (!run_->frame() || run_->frame()->runs != runs_ || worker_.activity()) {
        return;
    }
    const std::optional<WorkItem> item = paused_ || run_->isComputing() ? std::nullopt : nextWorkItem();
    if (!item && !statsAreStale()) {
        return;
    }
    worker_.start({}, [this, item, runs = runs_, timelines = timelines_,
                       stats = statsAreStale()](const std::stop_token& stop, const Worker::Report&) {
        const QDeadlineTimer deadline(std::chrono::milliseconds(250));
        if (item) {
            item->work(*timelines, [&](Tick) { return !stop.stop_requested() && !deadline.hasExpired(); });
        }
        std::optional<std::array<RunStats, 2>> seen;
        if (stats) {
            seen = {runs.original->monitor->stats(), runs.other ? runs.other->monitor->stats() : RunStats()};
        }
        return [this, item, seen] {
            if (seen) {
                receive(*seen);
            }
            if (item && item->finish) {
                item->finish();
            }
            item ? startNextWork() : delay_.start();
        };
    });
}

std::optional<Prefetcher::WorkItem> Prefetcher::nextWorkItem() {
    std::optional<WorkItem> item = keyframeWork();
    item = item ? item : traceWork(10 * run_->tickRate());
    item = item ? item : aheadWork();
    return item ? item : traceWork(maxTraceReach);
}

std::optional<Prefetcher::WorkItem> Prefetcher::keyframeWork() {
    const Tick tick = run_->frame()->tick;
    const std::shared_ptr<const SharedRun>& sharedRun = runs_.at(tick);
    // Once for each tick, since the budget may have no room for what is missing.
    if (!run_->isSettled() || std::exchange(filledBehind_, tick) == tick ||
        !sharedRun->history->gapBehindFocus()) {
        return std::nullopt;
    }
    return WorkItem{
        [runs = runs_, sharedRun](BackgroundTimelines& timelines, const Timeline::Progress& progress) {
            timelines.timelineOf(runs, sharedRun).fillBehind(progress);
        }};
}

std::optional<Prefetcher::WorkItem> Prefetcher::traceWork(Tick reach) {
    const Tick playhead = run_->frame()->tick;
    const Tick first = runs_.original->history->firstTick();
    const Tick furthest = std::min(run_->furthest(), run_->computeLimit());
    std::erase_if(trace_,
                  [&](const auto& piece) { return std::abs(piece.first - playhead) > 2 * maxTraceReach; });
    std::optional<Tick> nearest;
    for (Tick start = std::max(playhead - reach, first) / ticksPerPiece * ticksPerPiece;
         agent_ && start < std::min(playhead + reach, furthest); start += ticksPerPiece) {
        const auto piece = trace_.find(start);
        if ((piece == trace_.end() || piece->second->reached < std::min(start + ticksPerPiece, furthest)) &&
            (!nearest || std::abs(start - playhead) < std::abs(*nearest - playhead))) {
            nearest = start;
        }
    }
    if (!nearest) {
        return std::nullopt;
    }
    const auto piece = trace_.contains(*nearest)
                           ? std::make_shared<AgentTrace>(*trace_[*nearest])
                           : std::make_shared<AgentTrace>(AgentTrace{std::max(*nearest, first), {}, {}});
    const auto work = [piece, runs = runs_, agent = agent_.value(),
                       last = std::min(*nearest + ticksPerPiece, furthest)](
                          BackgroundTimelines& timelines, const Timeline::Progress& progress) {
        const bool beforeFork = piece->reached < runs.forkTick();
        extendTrace(*piece, timelines.timelineOf(runs, runs.at(piece->reached + 1)), agent,
                    beforeFork ? std::min(last, runs.forkTick()) : last, progress);
    };
    return WorkItem{work, [this, piece, start = *nearest] {
                        trace_[start] = piece;
                        Q_EMIT traced();
                    }};
}

std::optional<Prefetcher::WorkItem> Prefetcher::aheadWork() const {
    const bool otherLags =
        runs_.other && runs_.other->history->furthest() < runs_.original->history->furthest();
    const std::shared_ptr<const SharedRun>& sharedRun = otherLags ? runs_.other : runs_.original;
    const Tick horizon = std::min(run_->horizon(), run_->computeLimit());
    if (!computesAhead_ || sharedRun->history->furthest() >= horizon) {
        return std::nullopt;
    }
    return WorkItem{[runs = runs_, sharedRun, horizon](BackgroundTimelines& timelines,
                                                       const Timeline::Progress& progress) {
        timelines.timelineOf(runs, sharedRun).computeAhead(horizon, progress);
    }};
}

bool Prefetcher::statsAreStale() const {
    return runs_.original->history->furthest() > stats_[0].reached ||
           (runs_.other && runs_.other->history->furthest() > stats_[1].reached);
}

void Prefetcher::receive(std::array<RunStats, 2> stats) {
    stats_ = std::move(stats);
    joined_ = runs_.forked ? joined(stats_[0], runs_.forkTick(), stats_[1]) : RunStats();
    Q_EMIT statsChanged();
    if (const std::optional<Tick> tick = runs_.original->monitor->divergedAt();
        tick && !std::exchange(hasDiverged_, true)) {
        Q_EMIT diverged(*tick);
    }
}

} // namespace muster::editor
