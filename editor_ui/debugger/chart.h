// A flat drawing in the units of what it shows, with north up. Lines that stand for an agent or a wall can be
// hovered.
#pragma once

#include "editor_ui/debugger/highlight.h"
#include "editor_ui/viewport/sketch.h"

#include <QPainter>
#include <QWidget>

namespace muster::editor {

class Chart {
public:
    /// Finds what lies under a pixel.
    using Finder = std::function<HighlightTarget(QPointF)>;

    Chart(QPainter& painter, const QRectF& area, const Highlight& highlight);

    /// A column on the right that says what each colour means. Call it before `fit`.
    void keys(const std::vector<std::pair<QColor, QString>>& meanings);
    void fit(Bounds bounds);
    /// Centres it on zero, with axes.
    void fitAround(double reach);
    double pixelsPerUnit() const { return scale_; }

    void ring(Vec2d centre, double radius, const Pen& pen);
    void fill(const Polygon& corners, const QColor& colour);
    void cell(Vec2d centre, double size, const QColor& colour);
    void arrow(Vec2d from, Vec2d to, const Pen& pen, const HighlightTarget& target = {});
    /// The edge of dot(normal, p) >= offset, shaded on the side that is ruled out.
    void limit(Vec2d normal, double offset, const Pen& pen, const HighlightTarget& target);
    void caption(const QString& text);
    /// Makes every point of the chart a place on the map, at that height.
    void isMapAt(double height);

    Finder finder() const;

private:
    QPointF at(Vec2d point) const;
    void stroke(const QLineF& line, const Pen& pen, const HighlightTarget& target);

    QPainter* painter_;
    QRectF area_;
    const Highlight* highlight_;
    Vec2d centre_;
    double scale_ = 1;
    std::optional<double> mapHeight_;
    std::vector<std::pair<QLineF, HighlightTarget>> strokes_;
};

class ChartView : public QWidget {
public:
    ChartView(Highlight& highlight, std::function<void(Chart&)> draw);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* /*event*/) override { highlight_->moveTo({}); }

private:
    Highlight* highlight_;
    std::function<void(Chart&)> draw_;
    Chart::Finder find_;
};

} // namespace muster::editor
