#include "editor_ui/document/scout.h"

#include <QDeadlineTimer>

namespace muster::editor {
namespace {

constexpr Tick ticksInAPiece = 64;
/// Either side of the playhead. Pieces further off are dropped, so that a long run's trace stays small.
constexpr Tick widestTrace = 256 * ticksInAPiece;

} // namespace

Scout::Scout(const Run& run) : run_(&run) {
    pause_.setSingleShot(true);
    pause_.setInterval(std::chrono::milliseconds(150));
    connect(&pause_, &QTimer::timeout, this, &Scout::carryOn);
    connect(&run, &Run::frameChanged, this, &Scout::follow);
}

void Scout::setComputesAhead(bool computes) {
    computesAhead_ = computes;
    pause_.start();
}

void Scout::hold(bool held) {
    held_ = held;
    worker_.cancel();
    pause_.start();
}

void Scout::follow() {
    const Courses& courses = run_->frame()->courses;
    if (courses != courses_ || run_->agent() != agent_) {
        worker_.cancel();
        pause_.stop();
        agent_ = run_->agent();
        trace_.clear();
        Q_EMIT traced();
    }
    if (courses != courses_) {
        const bool sameOriginal = courses.original == courses_.original;
        hasParted_ = hasParted_ && sameOriginal;
        courses_ = courses;
        receive({sameOriginal ? surveys_[0] : RunStats(), {}});
    }
    if (!pause_.isActive()) {
        pause_.start();
    }
}

void Scout::carryOn() {
    if (!run_->frame() || run_->frame()->courses != courses_ || worker_.activity()) {
        return;
    }
    const std::optional<Chore> chore = held_ || run_->isComputing() ? std::nullopt : nextChore();
    if (!chore && !surveysAreStale()) {
        return;
    }
    worker_.start({}, [this, chore, courses = courses_, bypaths = bypaths_,
                       surveys = surveysAreStale()](const std::stop_token& stop, const Worker::Report&) {
        const QDeadlineTimer deadline(std::chrono::milliseconds(250));
        if (chore) {
            chore->work(*bypaths, [&](Tick) { return !stop.stop_requested() && !deadline.hasExpired(); });
        }
        std::optional<std::array<RunStats, 2>> seen;
        if (surveys) {
            seen = {courses.original->annals->survey(),
                    courses.other ? courses.other->annals->survey() : RunStats()};
        }
        return [this, chore, seen] {
            if (seen) {
                receive(*seen);
            }
            if (chore && chore->finish) {
                chore->finish();
            }
            chore ? carryOn() : pause_.start();
        };
    });
}

std::optional<Scout::Chore> Scout::nextChore() {
    std::optional<Chore> chore = filling();
    chore = chore ? chore : tracing(10 * run_->tickRate());
    chore = chore ? chore : computingAhead();
    return chore ? chore : tracing(widestTrace);
}

std::optional<Scout::Chore> Scout::filling() {
    const Tick tick = run_->frame()->tick;
    const std::shared_ptr<const Course>& course = courses_.at(tick);
    // Once for each tick, since the budget may have no room for what is missing.
    if (!run_->isSettled() || std::exchange(filledBehind_, tick) == tick ||
        !course->history->gapBehindFocus()) {
        return std::nullopt;
    }
    return Chore{[courses = courses_, course](Bypaths& bypaths, const Timeline::Progress& progress) {
        bypaths.through(courses, course).fillBehind(progress);
    }};
}

std::optional<Scout::Chore> Scout::tracing(Tick reach) {
    const Tick playhead = run_->frame()->tick;
    const Tick furthest = run_->furthest();
    std::erase_if(trace_,
                  [&](const auto& piece) { return std::abs(piece.first - playhead) > 2 * widestTrace; });
    std::optional<Tick> nearest;
    for (Tick start = std::max(playhead - reach, 0) / ticksInAPiece * ticksInAPiece;
         agent_ && start < std::min(playhead + reach, furthest); start += ticksInAPiece) {
        const auto piece = trace_.find(start);
        if ((piece == trace_.end() || piece->second->reached < std::min(start + ticksInAPiece, furthest)) &&
            (!nearest || std::abs(start - playhead) < std::abs(*nearest - playhead))) {
            nearest = start;
        }
    }
    if (!nearest) {
        return std::nullopt;
    }
    const auto piece = trace_.contains(*nearest) ? std::make_shared<AgentTrace>(*trace_[*nearest])
                                                 : std::make_shared<AgentTrace>(AgentTrace{*nearest, {}, {}});
    const auto work = [piece, courses = courses_, agent = agent_.value(),
                       last = std::min(*nearest + ticksInAPiece, furthest)](
                          Bypaths& bypaths, const Timeline::Progress& progress) {
        const bool beforeFork = piece->reached < courses.forkTick();
        extendTrace(*piece, bypaths.through(courses, courses.at(piece->reached + 1)), agent,
                    beforeFork ? std::min(last, courses.forkTick()) : last, progress);
    };
    return Chore{work, [this, piece, start = *nearest] {
                     trace_[start] = piece;
                     Q_EMIT traced();
                 }};
}

std::optional<Scout::Chore> Scout::computingAhead() const {
    const bool otherLags =
        courses_.other && courses_.other->history->furthest() < courses_.original->history->furthest();
    const std::shared_ptr<const Course>& course = otherLags ? courses_.other : courses_.original;
    if (!computesAhead_ || course->history->furthest() >= run_->horizon()) {
        return std::nullopt;
    }
    return Chore{[courses = courses_, course, horizon = run_->horizon()](Bypaths& bypaths,
                                                                         const Timeline::Progress& progress) {
        bypaths.through(courses, course).visit(horizon, progress);
    }};
}

bool Scout::surveysAreStale() const {
    return courses_.original->history->furthest() > surveys_[0].reached ||
           (courses_.other && courses_.other->history->furthest() > surveys_[1].reached);
}

void Scout::receive(std::array<RunStats, 2> surveys) {
    surveys_ = std::move(surveys);
    joined_ = courses_.forked ? joined(surveys_[0], courses_.forkTick(), surveys_[1]) : RunStats();
    Q_EMIT surveyed();
    if (const std::optional<Tick> tick = courses_.original->annals->partedAt();
        tick && !std::exchange(hasParted_, true)) {
        Q_EMIT parted(*tick);
    }
}

} // namespace muster::editor
