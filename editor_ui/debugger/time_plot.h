// Curves over a stretch of the run, with the playhead on them. A click or a drag moves it.
#pragma once

#include "editor_ui/document/playback.h"

#include <QColor>
#include <QPolygonF>
#include <QWidget>

namespace muster::editor {

class TimePlot : public QWidget {
public:
    struct Curve {
        QString name;
        QColor colour;
        /// Ticks and values, in order of time.
        QPolygonF points{};
    };

    TimePlot(const RunController& run, Playback& playback);

    /// Points more than `spacing` ticks apart are not joined.
    void plot(const QString& title, TickRange range, Tick spacing, std::vector<Curve> curves);
    const std::vector<Curve>& curves() const { return curves_; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    QRectF area() const;
    void paintTitle(QPainter& painter) const;

    const RunController* run_;
    Playback* playback_;
    QString title_;
    TickRange range_;
    /// As it was when a drag began, since the range may follow the playhead.
    TickRange grabbed_;
    Tick spacing_ = 1;
    std::vector<Curve> curves_;
};

} // namespace muster::editor
