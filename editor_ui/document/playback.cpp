#include "editor_ui/document/playback.h"

namespace muster::editor {

Playback::Playback(RunController& run) : run_(&run) {
    timer_.setInterval(std::chrono::milliseconds(8));
    timer_.setTimerType(Qt::PreciseTimer);
    connect(&timer_, &QTimer::timeout, this, &Playback::advance);
    connect(&run, &RunController::failed, this, [this] { setPlaying(false); });
}

void Playback::setPlaying(bool playing, TimeDirection direction) {
    if (playing == isPlaying() && direction == direction_) {
        return;
    }
    direction_ = direction;
    if (playing) {
        pendingTicks_ = 0;
        clock_.start();
        timer_.start();
    } else {
        timer_.stop();
    }
    Q_EMIT playingChanged(playing);
}

void Playback::jumpTo(Tick tick) {
    setPlaying(false);
    run_->seek(tick);
}

void Playback::setLoop(std::optional<TickRange> loop) {
    loop_ = loop && loop->first < loop->last ? loop : std::nullopt;
    Q_EMIT marksChanged();
}

void Playback::toggleBookmark() {
    if (bookmarks_.erase(run_->playhead()) == 0) {
        bookmarks_.insert(run_->playhead());
    }
    Q_EMIT marksChanged();
}

void Playback::goToBookmark(TimeDirection direction) {
    if (direction == TimeDirection::Forward) {
        const auto next = bookmarks_.upper_bound(run_->playhead());
        jumpTo(next != bookmarks_.end() ? *next : run_->playhead());
    } else {
        const auto next = bookmarks_.lower_bound(run_->playhead());
        jumpTo(next != bookmarks_.begin() ? *std::prev(next) : run_->playhead());
    }
}

void Playback::clearMarks() {
    bookmarks_.clear();
    setLoop({});
}

void Playback::advance() {
    if (!run_->canPlayOn()) {
        return;
    }
    constexpr double maxStepSeconds = 0.1;
    const double seconds = std::min(static_cast<double>(clock_.restart()) / 1000, maxStepSeconds);
    pendingTicks_ += seconds * speed_ * run_->tickRate();
    const auto ticks = static_cast<Tick>(pendingTicks_);
    pendingTicks_ -= ticks;
    const Tick next = run_->playhead() + ticks * indexOf(direction_);
    if (loop_ && !loop_->contains(next)) {
        run_->seek(direction_ == TimeDirection::Forward ? loop_->first : loop_->last);
    } else if (next < run_->firstTick()) {
        jumpTo(run_->firstTick());
    } else {
        run_->seek(next);
    }
}

} // namespace muster::editor
