// The strip that is dragged to scrub: a scale of time, the part of the run computed so far, the tracks, the
// loop, the bookmarks and the playhead.
#pragma once

#include "editor_ui/panels/tracks.h"

#include <QWidget>

namespace muster::editor {

class TimeRuler : public QWidget {
public:
    TimeRuler(const RunController& run, Playback& playback, const Prefetcher& prefetcher);

    /// Where a tick lies, in pixels from the left.
    double positionOf(Tick tick) const;
    const std::vector<Track>& tracks() const { return tracks_; }
    void showTracks(bool shown);
    /// The tooltip there, as plain text.
    QString tipAt(QPoint point) const;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    enum class Drag : std::uint8_t { None, Playhead, Loop };

    Tick tickAt(double x) const;
    QRectF boxOf(TickRange range, double top, double height) const;
    /// Keeps the playhead in view. It holds still during a drag.
    void fitScale();
    void paintScale(QPainter& painter) const;
    void paintTracks(QPainter& painter) const;
    void paintMarkers(QPainter& painter, const Track& track, int top) const;
    void paintMarks(QPainter& painter) const;

    const RunController* run_;
    Playback* playback_;
    TickRange shown_{0, 1};
    bool showsTracks_ = true;
    bool isZoomed_ = false;
    Drag drag_ = Drag::None;
    Tick dragStart_ = 0;
    std::vector<Track> tracks_;
};

/// "1:05"
QString minutesAndSeconds(int seconds);
/// "1:05.20"
QString clockTime(Tick tick, int tickRate);

} // namespace muster::editor
