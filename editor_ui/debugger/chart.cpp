#include "editor_ui/debugger/chart.h"

#include "editor_ui/viewport/palette.h"

#include <QMouseEvent>

namespace muster::editor {
namespace {

double pixelsFrom(const QLineF& line, QPointF pixel) {
    const QPointF along = line.p2() - line.p1();
    const double share = QPointF::dotProduct(pixel - line.p1(), along) / QPointF::dotProduct(along, along);
    return QLineF(pixel, line.pointAt(std::clamp(share, 0.0, 1.0))).length();
}

} // namespace

Chart::Chart(QPainter& painter, const QRectF& area, const Highlight& highlight)
    : painter_(&painter), area_(area), highlight_(&highlight) {
    QFont small = painter.font();
    small.setPixelSize(11);
    painter.setFont(small);
    painter.fillRect(area, palette::field);
    painter.setRenderHint(QPainter::Antialiasing);
}

void Chart::keys(const std::vector<std::pair<QColor, QString>>& meanings) {
    constexpr double width = 104;
    area_.setRight(area_.right() - width);
    for (double y = area_.top() + 16; const auto& [colour, meaning] : meanings) {
        painter_->fillRect(QRectF(area_.right() + 6, y - 6, 10, 4), colour);
        painter_->setPen(palette::muted);
        painter_->drawText(QPointF(area_.right() + 21, y), meaning);
        y += 16;
    }
}

void Chart::fit(Bounds bounds) {
    const Vec2d size = bounds.max - bounds.min;
    centre_ = bounds.min + size / 2;
    scale_ = std::min(area_.width() / size.x, area_.height() / size.y);
    painter_->setClipRect(area_);
}

void Chart::fitAround(double reach) {
    fit({{-reach, -reach}, {reach, reach}});
    painter_->setPen(palette::raised);
    painter_->drawLine(QLineF(area_.left(), area_.center().y(), area_.right(), area_.center().y()));
    painter_->drawLine(QLineF(area_.center().x(), area_.top(), area_.center().x(), area_.bottom()));
}

QPointF Chart::at(Vec2d point) const {
    return area_.center() + QPointF(point.x - centre_.x, centre_.y - point.y) * scale_;
}

void Chart::ring(Vec2d centre, double radius, const Pen& pen) {
    painter_->setPen(QPen(pen.colour, pen.width));
    painter_->setBrush(Qt::NoBrush);
    painter_->drawEllipse(at(centre), radius * scale_, radius * scale_);
}

void Chart::fill(const Polygon& corners, const QColor& colour) {
    QPolygonF polygon;
    for (const Vec2d corner : corners) {
        polygon.append(at(corner));
    }
    painter_->setPen(Qt::NoPen);
    painter_->setBrush(colour);
    painter_->drawPolygon(polygon);
}

void Chart::cell(Vec2d centre, double size, const QColor& colour) {
    const Vec2d half{size / 2, -size / 2};
    // On whole pixels, so that no seam shows between two cells.
    painter_->fillRect(QRect(at(centre - half).toPoint(), at(centre + half).toPoint()), colour);
}

void Chart::stroke(const QLineF& line, const Pen& pen, const HighlightTarget& target) {
    if (highlight_->isOn(target)) {
        painter_->setPen(QPen(palette::accent, pen.width + 4));
        painter_->drawLine(line);
    }
    painter_->setPen(QPen(pen.colour, pen.width, Qt::SolidLine, Qt::RoundCap));
    painter_->drawLine(line);
    if (target != HighlightTarget()) {
        strokes_.emplace_back(line, target);
    }
}

void Chart::arrow(Vec2d from, Vec2d to, const Pen& pen, const HighlightTarget& target) {
    const QLineF shaft(at(to), at(from));
    if (shaft.length() < 1) {
        ring(to, pen.width / scale_, pen);
        return;
    }
    stroke(shaft, pen, target);
    for (const double turn : {-28, 28}) {
        stroke(
            QLineF::fromPolar(std::min(7.0, shaft.length() / 2), shaft.angle() + turn).translated(shaft.p1()),
            pen, {});
    }
}

void Chart::limit(Vec2d normal, double offset, const Pen& pen, const HighlightTarget& target) {
    const double beyond = (area_.width() + area_.height()) / scale_;
    if (offset < -beyond) {
        return;
    }
    const Vec2d from = normal * offset - leftOf(normal) * beyond;
    const Vec2d to = normal * offset + leftOf(normal) * beyond;
    const Vec2d behind = normal * (-7 / scale_);
    fill({from, to, to + behind, from + behind},
         palette::faded(pen.colour, 0.2F * pen.colour.alphaF() * pen.colour.alphaF()));
    stroke({at(from), at(to)}, pen, target);
}

void Chart::caption(const QString& text) {
    const QRectF box = painter_->boundingRect(area_.adjusted(4, 2, -4, -2), Qt::AlignBottom, text);
    painter_->fillRect(box, palette::faded(palette::field, 0.8F));
    painter_->setPen(palette::muted);
    painter_->drawText(box, text);
}

void Chart::isMapAt(double height) {
    mapHeight_ = height;
}

Chart::Finder Chart::finder() const {
    return [area = area_, centre = centre_, scale = scale_, height = mapHeight_,
            strokes = strokes_](QPointF pixel) {
        HighlightTarget nearest;
        if (!area.contains(pixel)) {
            return nearest;
        }
        if (height) {
            const QPointF offset = (pixel - area.center()) / scale;
            nearest = Vec3d{centre.x + offset.x(), centre.y - offset.y(), *height};
        }
        for (double least = 6; const auto& [line, target] : strokes) {
            if (const double pixels = pixelsFrom(line, pixel); pixels < least) {
                least = pixels;
                nearest = target;
            }
        }
        return nearest;
    };
}

ChartView::ChartView(Highlight& highlight, std::function<void(Chart&)> draw)
    : highlight_(&highlight), draw_(std::move(draw)) {
    setMouseTracking(true);
    connect(&highlight, &Highlight::moved, this, qOverload<>(&QWidget::update));
}

void ChartView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    Chart chart(painter, rect(), *highlight_);
    draw_(chart);
    find_ = chart.finder();
}

void ChartView::mouseMoveEvent(QMouseEvent* event) {
    highlight_->moveTo(find_ ? find_(event->position()) : HighlightTarget());
}

} // namespace muster::editor
