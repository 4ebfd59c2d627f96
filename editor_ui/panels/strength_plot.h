// The living of each team over time, with the playhead. A click or a drag seeks.
#pragma once

#include "editor_ui/document/run.h"

#include <QWidget>

namespace muster::editor {

class StrengthPlot : public QWidget {
    Q_OBJECT

public:
    explicit StrengthPlot(Run& run);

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

    Run* run_;
    double seconds_ = 1;
    double most_ = 1;
};

} // namespace muster::editor
