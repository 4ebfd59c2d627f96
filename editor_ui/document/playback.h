// Moves a run's playhead with the clock.
#pragma once

#include "editor_ui/document/run_controller.h"

#include <QElapsedTimer>
#include <QTimer>

#include <set>

namespace muster::editor {

enum class TimeDirection : std::int8_t { Back = -1, Forward = 1 };

struct TickRange {
    Tick first = 0;
    Tick last = 0;

    bool contains(Tick tick) const { return tick >= first && tick <= last; }
    bool operator==(const TickRange&) const = default;
};

/// Ticks that have never been computed may play slower than real time: the playhead never gets far ahead of
/// the picture.
class Playback : public QObject {
    Q_OBJECT

public:
    explicit Playback(RunController& run);

    bool isPlaying() const { return timer_.isActive(); }
    TimeDirection direction() const { return direction_; }
    /// In reverse, it stops at the first tick.
    void setPlaying(bool playing, TimeDirection direction = TimeDirection::Forward);
    /// 1 is real time.
    void setSpeed(double speed) { speed_ = speed; }

    /// These pause.
    void jumpTo(Tick tick);
    void step(Tick ticks) { jumpTo(run_->playhead() + ticks); }

    /// Playing goes round within it.
    const std::optional<TickRange>& loop() const { return loop_; }
    void setLoop(std::optional<TickRange> loop);
    const std::set<Tick>& bookmarks() const { return bookmarks_; }
    /// At the playhead.
    void toggleBookmark();
    void goToBookmark(TimeDirection direction);
    void clearMarks();

Q_SIGNALS:
    /// The loop or the bookmarks.
    void marksChanged();
    void playingChanged(bool playing);

private:
    void advance();

    RunController* run_;
    QTimer timer_;
    QElapsedTimer clock_;
    double speed_ = 1;
    TimeDirection direction_ = TimeDirection::Forward;
    std::optional<TickRange> loop_;
    std::set<Tick> bookmarks_;
    double pendingTicks_ = 0;
};

} // namespace muster::editor
