#include "editor_ui/debugger/chart.h"

#include "editor_ui/viewport/palette.h"
#include "editor_ui/viewport/small_font.h"

namespace muster::editor {
namespace {

/// Pixels between the chart's edge and what is written on it.
constexpr double chartMargin = 6;

double coveredArea(const QRectF& box, const std::vector<QRectF>& taken) {
    double area = 0;
    for (const QRectF& other : taken) {
        const QRectF both = box & other;
        area += both.width() * both.height();
    }
    return area;
}

/// Small squares along the line, for labels to keep off.
void addTrack(std::vector<QRectF>& taken, const QLineF& line) {
    constexpr double side = 6;
    // An arrow may run far out of a chart that is zoomed in.
    constexpr double maxSquares = 200;
    const int squares = qCeil(std::min(line.length() / side, maxSquares));
    for (int square = 0; square <= squares; ++square) {
        taken.emplace_back(line.pointAt(static_cast<double>(square) / squares) - QPointF(side, side) / 2,
                           QSizeF(side, side));
    }
}

QPainterPath discAt(QPointF centre, double radius) {
    QPainterPath path;
    path.addEllipse(centre, radius, radius);
    return path;
}

} // namespace

double roundedDown(double number) {
    const double power = std::pow(10, std::floor(std::log10(number)));
    for (const double digit : {5, 2}) {
        if (digit * power <= number) {
            return digit * power;
        }
    }
    return power;
}

Chart::Chart(QPainter& painter, const QRectF& area, const ChartZoom& zoom, const Highlight& highlight)
    : painter_(&painter), area_(area), zoom_(zoom), highlight_(&highlight) {
    painter.setFont(smallFont());
    painter.fillRect(area, palette::field);
    painter.setRenderHint(QPainter::Antialiasing);
}

void Chart::fit(Bounds bounds, const QString& unit) {
    const Vec2d size = bounds.max - bounds.min;
    unit_ = unit;
    scale_ = zoom_.factor * std::min(area_.width() / size.x, area_.height() / size.y);
    centre_ = bounds.min + size / 2 + Vec2d{-zoom_.shift.x(), zoom_.shift.y()} / scale_;
}

void Chart::fitAround(Vec2d centre, double reach, const QString& unit) {
    fit({centre - Vec2d{reach, reach}, centre + Vec2d{reach, reach}}, unit);
}

QPointF Chart::at(Vec2d point) const {
    return area_.center() + QPointF(point.x - centre_.x, centre_.y - point.y) * scale_;
}

void Chart::axes() {
    const QPointF zero = at({});
    painter_->setPen(palette::raised);
    painter_->drawLine(QLineF(area_.left(), zero.y(), area_.right(), zero.y()));
    painter_->drawLine(QLineF(zero.x(), area_.top(), zero.x(), area_.bottom()));
}

void Chart::ring(const Circle& circle, const Pen& pen, Qt::PenStyle style) {
    painter_->strokePath(discAt(at(circle.centre), circle.radius * scale_),
                         QPen(pen.colour, pen.width, style));
}

void Chart::body(const Circle& circle, const Pen& pen, const HighlightTarget& target) {
    const QPainterPath disc = discAt(at(circle.centre), circle.radius * scale_);
    painter_->fillPath(disc, palette::faded(pen.colour, 0.16F));
    if (highlight_->isOn(target)) {
        ring(circle, {palette::accent, pen.width + 4});
    }
    ring(circle, pen);
    shapes_.emplace_back(disc, target);
}

void Chart::fillOverlap(const Circle& one, const Circle& other, const QColor& colour) {
    painter_->save();
    painter_->setClipPath(discAt(at(one.centre), one.radius * scale_));
    painter_->fillPath(discAt(at(other.centre), other.radius * scale_), colour);
    painter_->restore();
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

void Chart::line(Vec2d from, Vec2d to, const Pen& pen) {
    stroke({at(from), at(to)}, pen, {});
}

void Chart::arrow(Vec2d from, Vec2d to, const Pen& pen, const HighlightTarget& target) {
    const QLineF shaft(at(to), at(from));
    if (shaft.length() < 1) {
        ring({to, pen.width / scale_}, pen);
        return;
    }
    stroke(shaft, pen, target);
    arrows_.push_back(shaft);
    const double head = std::min(4.0 + 2 * pen.width, shaft.length() / 2);
    for (const double turn : {-28, 28}) {
        stroke(QLineF::fromPolar(head, shaft.angle() + turn).translated(shaft.p1()), pen, {});
    }
}

void Chart::edge(Vec2d middle, Vec2d normal, double halfLength, const Pen& pen,
                 const HighlightTarget& target) {
    constexpr double shadePixels = 9;
    const Vec2d from = middle - leftOf(normal) * halfLength;
    const Vec2d to = middle + leftOf(normal) * halfLength;
    const Vec2d behind = normal * (-shadePixels / scale_);
    fill({from, to, to + behind, from + behind},
         palette::faded(pen.colour, 0.28F * pen.colour.alphaF() * pen.colour.alphaF()));
    stroke({at(from), at(to)}, pen, target);
}

void Chart::limit(Vec2d normal, double offset, const Pen& pen, const HighlightTarget& target) {
    const double beyond = (area_.width() + area_.height()) / scale_;
    if (const double fromCentre = offset - dot(normal, centre_); std::abs(fromCentre) < beyond) {
        edge(centre_ + normal * fromCentre, normal, beyond, pen, target);
    }
}

QRectF Chart::boxOf(const Label& label, QPointF centre) const {
    QRectF box({}, QFontMetricsF(painter_->font()).size(Qt::TextSingleLine, label.text) + QSizeF(6, 1));
    box.moveCenter(centre);
    return box;
}

void Chart::labelOn(Vec2d point, const Label& label) {
    const QRectF box = boxOf(label, at(point));
    labels_.push_back({label, {box, box.translated(0, box.height()), box.translated(0, -box.height())}});
}

void Chart::labelBeyond(Vec2d from, Vec2d point, const Label& label) {
    const double outward = from == point ? 90 : QLineF(at(from), at(point)).angle();
    const QRectF box = boxOf(label, at(point));
    PendingLabel& pending = labels_.emplace_back(PendingLabel{label, {}});
    for (const double gapPixels : {6, 20}) {
        for (const double turn : {0, 45, -45, 90, -90, 135, -135, 180}) {
            const QPointF way = QLineF::fromPolar(1, outward + turn).p2();
            // Far enough that the box's edge, and not its centre, is next to the point.
            const double clear =
                1 / std::max(2 * std::abs(way.x()) / box.width(), 2 * std::abs(way.y()) / box.height());
            QRectF place = box.translated(way * (clear + gapPixels));
            // A long label slides along the chart's edge, where it would not fit.
            if (area_.contains(at(point))) {
                place.moveLeft(
                    std::max(std::min(place.left(), area_.right() - place.width() - 1), area_.left()));
            }
            pending.places.push_back(place);
        }
    }
}

void Chart::labelLimit(Vec2d normal, double offset, const Label& label) {
    // From the chart's edge inward, where lines have fanned out and each can be told from the next.
    constexpr int placesEachWay = 16;
    const Vec2d nearest = centre_ + normal * (offset - dot(normal, centre_));
    const double stride = std::max(area_.width(), area_.height()) / 2 / placesEachWay / scale_;
    PendingLabel& pending = labels_.emplace_back(PendingLabel{label, {}});
    for (int place = placesEachWay; place >= 0; --place) {
        for (const int side : {1, -1}) {
            pending.places.push_back(boxOf(label, at(nearest + leftOf(normal) * (stride * place * side))));
        }
    }
}

QRectF Chart::drawNote(const QString& text, QPointF corner) {
    QRectF box = boxOf({text, {}}, {});
    box.moveTopLeft(corner);
    painter_->fillRect(box, palette::faded(palette::field, 0.85F));
    painter_->setPen(palette::muted);
    painter_->drawText(box, Qt::AlignCenter, text);
    return box;
}

QRectF Chart::drawScaleBar() {
    constexpr double longestPixels = 90;
    constexpr double height = 18;
    const double span = roundedDown(longestPixels / scale_);
    const QPointF left(area_.left() + chartMargin, area_.bottom() - chartMargin);
    const QPointF right = left + QPointF(span * scale_, 0);
    const QPointF tick(0, -4);
    const QRectF note = drawNote(QString("%1 %2").arg(span).arg(unit_), left + QPointF(2, -height));
    painter_->drawPolyline({left + tick, left, right, right + tick});
    return note | QRectF(left + tick, right);
}

QStringList Chart::finish(const QString& title) {
    // The zoom buttons lie over this corner.
    const QRectF buttons(area_.topRight() - QPointF(84, 0), QSizeF(84, 30));
    std::vector<QRectF> taken{buttons, drawScaleBar(),
                              drawNote(title, area_.topLeft() + QPointF(chartMargin, chartMargin))};
    for (const QLineF& arrow : arrows_) {
        addTrack(taken, arrow);
    }
    QStringList shown;
    for (auto& [label, places] : labels_) {
        std::erase_if(places, [&](const QRectF& place) { return !area_.contains(place); });
        if (places.empty()) {
            continue;
        }
        const QRectF box =
            std::ranges::min(places, {}, [&](const QRectF& place) { return coveredArea(place, taken); });
        QPainterPath plate;
        plate.addRoundedRect(box, 3, 3);
        painter_->fillPath(plate, highlight_->isOn(label.target) ? palette::selected
                                                                 : palette::faded(palette::field, 0.85F));
        painter_->setPen(label.colour);
        painter_->drawText(box, Qt::AlignCenter, label.text);
        taken.push_back(box);
        shapes_.emplace_back(plate, label.target);
        shown.append(label.text);
    }
    return shown;
}

Chart::Finder Chart::finder() const {
    return [area = area_, centre = centre_, scale = scale_, height = mapHeight_, strokes = strokes_,
            shapes = shapes_](QPointF pixel) {
        HighlightTarget nearest;
        if (height) {
            const QPointF offset = (pixel - area.center()) / scale;
            nearest = Vec3d{centre.x + offset.x(), centre.y - offset.y(), *height};
        }
        for (double least = 6; const auto& [line, target] : strokes) {
            if (const double pixels = distanceToSegment(pixel, line); pixels < least) {
                least = pixels;
                nearest = target;
            }
        }
        for (const auto& [shape, target] : shapes) {
            if (target != HighlightTarget() && shape.contains(pixel)) {
                nearest = target;
            }
        }
        return nearest;
    };
}

} // namespace muster::editor
