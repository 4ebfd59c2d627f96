// A flat drawing in the units of what it shows, with north up. Whatever stands for an agent or a wall can be
// pointed at.
#pragma once

#include "editor_ui/debugger/highlight.h"
#include "editor_ui/viewport/sketch.h"

#include <QPainter>
#include <QPainterPath>

namespace muster::editor {

/// How the user has changed the view that a chart fits itself to.
struct ChartZoom {
    double factor = 1;
    /// In pixels.
    QPointF shift;
};

struct Circle {
    Vec2d centre;
    double radius = 0;
};

/// Rounds down to 1, 2 or 5 times a power of ten.
double roundedDown(double number);

class Chart {
public:
    /// Finds what lies under a pixel.
    using Finder = std::function<HighlightTarget(QPointF)>;

    struct Label {
        QString text;
        QColor colour;
        HighlightTarget target{};
    };

    Chart(QPainter& painter, const QRectF& area, const ChartZoom& zoom, const Highlight& highlight);

    /// Call one of these first. `unit` is for the scale bar.
    void fit(Bounds bounds, const QString& unit);
    void fitAround(Vec2d centre, double reach, const QString& unit);
    double pixelsPerUnit() const { return scale_; }
    /// Makes every point of the chart a place on the map, at that height.
    void setMapHeight(double height) { mapHeight_ = height; }

    void axes();
    void ring(const Circle& circle, const Pen& pen, Qt::PenStyle style = Qt::SolidLine);
    /// A ring with a faint fill.
    void body(const Circle& circle, const Pen& pen, const HighlightTarget& target = {});
    void fillOverlap(const Circle& one, const Circle& other, const QColor& colour);
    void fill(const Polygon& corners, const QColor& colour);
    void cell(Vec2d centre, double size, const QColor& colour);
    void line(Vec2d from, Vec2d to, const Pen& pen);
    void arrow(Vec2d from, Vec2d to, const Pen& pen, const HighlightTarget& target = {});
    /// A line that is shaded on the side away from `normal`.
    void edge(Vec2d middle, Vec2d normal, double halfLength, const Pen& pen, const HighlightTarget& target);
    /// The edge of dot(normal, p) >= offset, shaded on the side that is ruled out.
    void limit(Vec2d normal, double offset, const Pen& pen, const HighlightTarget& target);

    // Labels are drawn last, and keep clear of arrows and of each other. The earlier ones get the better
    // places.
    void labelOn(Vec2d point, const Label& label);
    /// As for an arrow's tip: on the far side of the point from `from`, if there is room.
    void labelBeyond(Vec2d from, Vec2d point, const Label& label);
    void labelLimit(Vec2d normal, double offset, const Label& label);

    /// Draws the title, the scale bar and the labels, and returns the labels that are in view.
    QStringList finish(const QString& title);
    Finder finder() const;

private:
    struct PendingLabel {
        Label label;
        /// The best first.
        std::vector<QRectF> places;
    };

    QPointF at(Vec2d point) const;
    QRectF boxOf(const Label& label, QPointF centre) const;
    void stroke(const QLineF& line, const Pen& pen, const HighlightTarget& target);
    QRectF drawNote(const QString& text, QPointF corner);
    QRectF drawScaleBar();

    QPainter* painter_;
    QRectF area_;
    ChartZoom zoom_;
    const Highlight* highlight_;
    QString unit_;
    Vec2d centre_;
    double scale_ = 1;
    std::optional<double> mapHeight_;
    std::vector<PendingLabel> labels_;
    std::vector<QLineF> arrows_;
    std::vector<std::pair<QLineF, HighlightTarget>> strokes_;
    /// Bodies and labels, in the order in which they were drawn.
    std::vector<std::pair<QPainterPath, HighlightTarget>> shapes_;
};

} // namespace muster::editor
