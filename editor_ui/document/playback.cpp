#include "editor_ui/document/playback.h"

namespace muster::editor {

Playback::Playback(Run& run) : run_(&run) {
    timer_.setInterval(std::chrono::milliseconds(8));
    timer_.setTimerType(Qt::PreciseTimer);
    connect(&timer_, &QTimer::timeout, this, &Playback::advance);
    connect(&run, &Run::failed, this, [this] { setPlaying(false); });
}

void Playback::setPlaying(bool playing) {
    if (playing == isPlaying()) {
        return;
    }
    if (playing) {
        ticksOwed_ = 0;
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

void Playback::advance() {
    if (!run_->isSettled()) {
        return;
    }
    constexpr double longestLeap = 0.1; // seconds
    const double seconds = std::min(static_cast<double>(clock_.restart()) / 1000, longestLeap);
    ticksOwed_ += seconds * speed_ * run_->tickRate();
    const auto ticks = static_cast<Tick>(ticksOwed_);
    ticksOwed_ -= ticks;
    run_->seek(run_->playhead() + ticks);
}

} // namespace muster::editor
