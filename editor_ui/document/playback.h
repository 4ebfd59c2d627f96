// Moves a run's playhead with the clock.
#pragma once

#include "editor_ui/document/run.h"

#include <QElapsedTimer>
#include <QTimer>

namespace muster::editor {

/// A run too heavy for real time plays slower: the playhead never gets far ahead of the frame.
class Playback : public QObject {
    Q_OBJECT

public:
    explicit Playback(Run& run);

    bool isPlaying() const { return timer_.isActive(); }
    void setPlaying(bool playing);
    /// 1 is real time.
    void setSpeed(double speed) { speed_ = speed; }

    /// These pause.
    void jumpTo(Tick tick);
    void step(Tick ticks) { jumpTo(run_->playhead() + ticks); }

Q_SIGNALS:
    void playingChanged(bool playing);

private:
    void advance();

    Run* run_;
    QTimer timer_;
    QElapsedTimer clock_;
    double speed_ = 1;
    double ticksOwed_ = 0;
};

} // namespace muster::editor
