// The strip that is dragged to scrub: a scale of time, the part of the run computed so far, the tracks, the
// loop, the bookmarks and the playhead.
#pragma once

#include "editor_ui/document/odds_study.h"
#include "editor_ui/panels/tracks.h"

#include <QWidget>

namespace muster::editor {

class TimeRuler : public QWidget {
public:
    TimeRuler(const RunController& run, Playback& playback, const Prefetcher& prefetcher,
              const OddsStudy& odds);

    /// Where a tick lies, in pixels from the left.
    double positionOf(Tick tick) const;
    const std::vector<Track>& tracks() const { return tracks_; }
    /// The Odds track shows whenever it is asked for, even without the others.
    void showTracks(bool shown);
    /// It keeps `key` up with the tracks on show.
    void setKey(TrackKey* key);
    /// The tooltip there, as plain text.
    QString tipAt(QPoint point) const;

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    enum class Drag : std::uint8_t { None, Playhead, Loop };

    /// A track on show, in pixels from the top.
    struct Row {
        const Track* track = nullptr;
        int top = 0;
        int height = 0;
    };

    /// Shares out the height, which is more in a tall window.
    void layOutRows();
    const Track* trackAt(int y) const;
    void pointAt(const Track* track);
    void updateKey();
    /// The run's horizon, or the end of the battle if the odds go further.
    Tick endTick() const;
    Tick tickAt(double x) const;
    QRectF boxOf(TickRange range, double top, double height) const;
    /// Keeps the playhead in view. It holds still during a drag.
    void fitScale();
    void paintScale(QPainter& painter) const;
    void paintRows(QPainter& painter) const;
    void paintBands(QPainter& painter, const Row& row) const;
    void paintMarkers(QPainter& painter, const Row& row) const;
    void paintMarks(QPainter& painter) const;

    const RunController* run_;
    Playback* playback_;
    const OddsStudy* odds_;
    TrackKey* key_ = nullptr;
    TickRange shown_{0, 1};
    bool showsTracks_ = true;
    bool isZoomed_ = false;
    Drag drag_ = Drag::None;
    Tick dragStart_ = 0;
    std::vector<Track> tracks_;
    Track oddsTrack_;
    std::vector<Row> rows_;
    /// The title of the track under the mouse.
    QString pointedAt_;
    QFont labelFont_;
};

} // namespace muster::editor
