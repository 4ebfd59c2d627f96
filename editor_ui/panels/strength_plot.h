// The living of each team over time, with the playhead. A click or a drag seeks.
#pragma once

#include "editor_ui/document/run_controller.h"

#include <QWidget>

namespace muster::editor {

class StrengthPlot : public QWidget {
    Q_OBJECT

public:
    explicit StrengthPlot(RunController& run);

    /// Where a count at a tick is drawn. The run must have a frame.
    QPointF pointOf(Tick tick, double alive) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    void rescale();
    QRectF area() const;
    void paintAxes(QPainter& painter) const;

    RunController* run_;
    /// The time axis starts at this whole second, and is `seconds_` long.
    int firstSecond_ = 0;
    double seconds_ = 1;
    double most_ = 1;
};

} // namespace muster::editor
