// The strip that is dragged to scrub: a scale of time, the part of the run computed so far, and the playhead.
#pragma once

#include "editor_ui/document/playback.h"

#include <QWidget>

namespace muster::editor {

class TimeRuler : public QWidget {
public:
    TimeRuler(const Run& run, Playback& playback);

    /// Where a tick lies, in pixels from the left.
    double positionOf(Tick tick) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    /// A run has no end, so the scale grows to keep ahead of it. It holds still during a drag.
    void fitScale();
    void paintScale(QPainter& painter) const;

    const Run* run_;
    Playback* playback_;
    int seconds_ = 60;
    bool dragging_ = false;
};

/// "1:05"
QString minutesAndSeconds(int seconds);

} // namespace muster::editor
