// The widgets that show a chart and its legend.
#pragma once

#include "editor_ui/debugger/chart.h"
#include "editor_ui/viewport/legend.h"

#include <QWidget>

namespace muster::editor {

/// The wheel zooms about the pointer, a drag pans, and a double click shows all of it again.
class ChartView : public QWidget {
public:
    ChartView(Highlight& highlight, std::function<void(Chart&)> draw);

    void setTitle(const QString& title) { title_ = title; }
    void resetZoom();
    /// Those that were in view when it was last painted.
    const QStringList& labels() const { return labels_; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* /*event*/) override { resetZoom(); }
    void leaveEvent(QEvent* /*event*/) override { highlight_->moveTo({}); }

private:
    /// What lies at `pivot`, in pixels from the centre, stays there.
    void zoomBy(double factor, QPointF pivot);

    Highlight* highlight_;
    std::function<void(Chart&)> draw_;
    QString title_;
    ChartZoom zoom_;
    QPointF dragged_;
    Chart::Finder find_;
    QStringList labels_;
};

/// As high as its keys need at its width.
class LegendView : public QWidget {
public:
    void setLegend(Legend legend);
    const Legend& legend() const { return legend_; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* /*event*/) override { fitHeight(); }

private:
    void fitHeight();

    Legend legend_;
};

} // namespace muster::editor
