#include "editor_ui/panels/archetype_preview.h"

#include "editor_ui/viewport/palette.h"

#include <QMouseEvent>
#include <QPainter>
#include <QtMath>

namespace muster::editor {
namespace {

constexpr int legendLine = 16;
constexpr int pictureSide = 7 * legendLine + 4;

double turningRadius(const Archetype& archetype) {
    const double byRate = archetype.move.speed / qDegreesToRadians(archetype.move.turnRate);
    if (archetype.move.model == MoveModel::Creature) {
        return byRate;
    }
    return archetype.move.model == MoveModel::Vehicle ? archetype.vehicle.turnRadius
                                                      : max(archetype.aircraft.turnRadius, byRate);
}

double reachOfFigure(const ArchetypePreview::Figure& figure) {
    return std::hypot(figure.centre.x(), figure.centre.y()) +
           max(figure.radii.width(), figure.radii.height());
}

} // namespace

ArchetypePreview::ArchetypePreview() {
    setObjectName("preview");
    setFixedHeight(pictureSide + 4);
    setMouseTracking(true);
    setToolTip(tr("The archetype from above, facing up. Point at a name to fit the picture to it."));
}

void ArchetypePreview::showArchetype(const Archetype& archetype) {
    const double radius = archetype.collider.radius;
    const Avoidance& avoidance = archetype.avoidance;
    const double braking = archetype.move.speed * archetype.move.speed / (2 * archetype.move.deceleration);
    const double turning = turningRadius(archetype);
    const auto ring = [](const QString& name, double metres, const QColor& colour, double beyond = 0) {
        return Figure{name, metres, colour, {}, {metres + beyond, metres + beyond}};
    };
    figures_ = {ring(tr("Collider"), radius, palette::white),
                {tr("Avoidance ellipse"),
                 radius * avoidance.lengthScale,
                 palette::blue,
                 {},
                 {radius * avoidance.lengthScale, radius * avoidance.widthScale}},
                {tr("Braking distance"), braking, palette::yellow, {radius + braking, 0}, {}},
                {tr("Turning circle"), turning, palette::green, {0, turning}, {turning, turning}},
                ring(tr("Avoidance range"), avoidance.range, palette::disabled)};
    if (archetype.attack) {
        const double range = archetype.attack->range;
        figures_.push_back(ring(tr("Attack range"), range, palette::red, radius));
        figures_.push_back(ring(tr("Sight"), archetype.perception.radius.value_or(max(10.0, range + 2)),
                                palette::pink, radius));
    }
    update();
}

void ArchetypePreview::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QRect picture(8, 0, pictureSide, pictureSide);
    // Ranges can be a hundred times the body, so they count only when they are near or asked for.
    double reach = 0;
    for (std::size_t index = 0; const Figure& figure : figures_) {
        const bool counts = pointedAt_ ? index == pointedAt_ || index == 0
                                       : index < 4 || reachOfFigure(figure) < 8 * figures_[0].metres;
        reach = max(reach, counts ? reachOfFigure(figure) : 0);
        const QRect line(picture.right() + 10, 2 + legendLine * static_cast<int>(index),
                         width() - picture.right() - 20, legendLine);
        painter.fillRect(line.left(), line.center().y(), 8, 3, figure.colour);
        painter.setPen(index++ == pointedAt_ ? palette::white : palette::muted);
        painter.drawText(line.adjusted(13, 0, 0, 0), Qt::AlignVCenter, figure.name);
        painter.setPen(palette::text);
        painter.drawText(line, Qt::AlignVCenter | Qt::AlignRight,
                         tr("%1 m").arg(figure.metres, 0, 'f', figure.metres < 10 ? 1 : 0));
    }
    painter.fillRect(picture, palette::field);
    painter.setClipRect(picture);
    const double scale = (pictureSide / 2.0 - 5) / max(reach, 0.01);
    const QPointF middle = QRectF(picture).center();
    for (auto figure = figures_.rbegin(); figure != figures_.rend(); ++figure) {
        const QPointF centre = middle - QPointF(figure->centre.y(), figure->centre.x()) * scale;
        painter.setPen(QPen(figure->colour, 1.5));
        painter.setBrush(&*figure == figures_.data() ? palette::faded(palette::white, 0.25F)
                                                     : QColor(Qt::transparent));
        if (figure->radii.isValid()) {
            painter.drawEllipse(centre, figure->radii.height() * scale, figure->radii.width() * scale);
        } else {
            painter.drawLine(middle - QPointF(0, figures_[0].metres * scale), centre);
            painter.drawLine(centre - QPointF(4, 0), centre + QPointF(4, 0));
        }
    }
}

void ArchetypePreview::mouseMoveEvent(QMouseEvent* event) {
    const auto line = static_cast<std::size_t>(max(event->position().y() - 2, 0.0) / legendLine);
    pointedAt_ =
        event->position().x() > pictureSide && line < figures_.size() ? std::optional(line) : std::nullopt;
    update();
}

void ArchetypePreview::leaveEvent(QEvent* /*event*/) {
    pointedAt_.reset();
    update();
}

} // namespace muster::editor
