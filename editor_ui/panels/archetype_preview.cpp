#include "editor_ui/panels/archetype_preview.h"

#include "core/scenario/sight_radius.h"
#include "editor_ui/document/model_store.h"
#include "editor_ui/document/qt_strings.h"
#include "editor_ui/viewport/palette.h"
#include "editor_ui/viewport/portrait.h"

#include <QMouseEvent>
#include <QPainter>
#include <QtMath>

namespace muster::editor {
namespace {

constexpr int legendLine = 16;
constexpr int pictureSide = 7 * legendLine + 4;
constexpr int minLegendWidth = 200;

double turningRadius(const Archetype& archetype) {
    const double byRate = archetype.move.speed / qDegreesToRadians(archetype.move.turnRate);
    if (archetype.move.model == MoveModel::Creature) {
        return byRate;
    }
    return archetype.move.model == MoveModel::Vehicle ? archetype.vehicle.turnRadius
                                                      : max(archetype.aircraft.turnRadius, byRate);
}

double reachOfFigure(const ArchetypePreview::Guide& guide) {
    return std::hypot(guide.centre.x(), guide.centre.y()) + max(guide.radii.width(), guide.radii.height());
}

} // namespace

ArchetypePreview::ArchetypePreview(ModelStore& models) : models_(&models) {
    setObjectName("preview");
    setFixedHeight(pictureSide + 4);
    setMouseTracking(true);
    setToolTip(
        tr("How it stands, walks, strikes and dies. Point at a name to see that from above, facing up."));
    clock_.start();
    nextFrame_.setInterval(std::chrono::milliseconds(66));
    nextFrame_.callOnTimeout(this, [this] { update(portraitArea()); });
}

void ArchetypePreview::showStructure(const Archetype& archetype, Vec2d size) {
    const auto around = [&](const QString& name, double metres, const QColor& colour) {
        return Guide{name, metres, colour, {}, {size.x / 2 + metres, size.y / 2 + metres}, metres};
    };
    guides_ = {{tr("Box"),
                archetype.radius(),
                palette::white,
                {},
                {size.x / 2, size.y / 2},
                0.0,
                tr("%1 × %2 m, %3 m high").arg(size.x).arg(size.y).arg(archetype.collider.height)}};
    bodyGuides_ = guides_.size();
    if (archetype.attack) {
        guides_.push_back(around(tr("Attack range"), archetype.attack->range, palette::red));
        guides_.push_back(around(tr("Sight"), sightRadiusOf(archetype), palette::pink));
    }
    update();
}

void ArchetypePreview::showArchetype(const Archetype& archetype) {
    archetype_ = archetype;
    if (archetype.structure) {
        showStructure(archetype, archetype.structure->size);
        return;
    }
    const double radius = archetype.collider.radius;
    const Avoidance& avoidance = archetype.avoidance;
    const double braking = archetype.move.speed * archetype.move.speed / (2 * archetype.move.deceleration);
    const double turning = turningRadius(archetype);
    const auto ring = [](const QString& name, double metres, const QColor& colour, double beyond = 0) {
        return Guide{name, metres, colour, {}, {metres + beyond, metres + beyond}};
    };
    guides_ = {ring(tr("Collider"), radius, palette::white),
               {tr("Avoidance ellipse"),
                radius * avoidance.lengthScale,
                palette::blue,
                {},
                {radius * avoidance.lengthScale, radius * avoidance.widthScale}},
               {tr("Braking distance"), braking, palette::yellow, {radius + braking, 0}, {}},
               {tr("Turning circle"), turning, palette::green, {0, turning}, {turning, turning}},
               ring(tr("Avoidance range"), avoidance.range, palette::disabled)};
    // The avoidance range is a range like those below.
    bodyGuides_ = guides_.size() - 1;
    if (archetype.attack) {
        const double range = archetype.attack->range;
        guides_.push_back(ring(tr("Attack range"), range, palette::red, radius));
        guides_.push_back(ring(tr("Sight"), sightRadiusOf(archetype), palette::pink, radius));
    }
    update();
}

QRect ArchetypePreview::planArea() const {
    const bool isBeside = !archetype_.structure && width() >= 2 * pictureSide + minLegendWidth;
    return {isBeside ? pictureSide + 12 : 8, 0, pictureSide, pictureSide};
}

QRect ArchetypePreview::portraitArea() const {
    const QRect area(8, 0, pictureSide, pictureSide);
    return area == planArea() && (archetype_.structure || pointedAt_) ? QRect() : area;
}

void ArchetypePreview::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const double reach = paintLegend(painter);
    const QRect portrait = portraitArea();
    if (!portrait.isEmpty()) {
        const std::optional<ModelSpec>& spec = archetype_.appearance.model;
        const std::shared_ptr<const Model> model = spec ? models_->find(*spec) : nullptr;
        const double seconds = static_cast<double>(clock_.elapsed()) / 1000;
        // Twice the size, and then smoothed.
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        painter.drawImage(portrait, portraitOf(archetype_, model.get(), seconds, 2 * pictureSide));
        painter.setPen(palette::muted);
        painter.drawText(portrait.adjusted(4, 2, 0, 0),
                         toQString(enumName(portraitClipAt(archetype_, seconds))));
    }
    if (portrait != planArea()) {
        paintPlan(painter, reach);
    }
}

double ArchetypePreview::paintLegend(QPainter& painter) const {
    const QRect picture = planArea();
    // Ranges can be a hundred times the body, so they count only when they are near or asked for.
    double reach = 0;
    for (std::size_t index = 0; const Guide& guide : guides_) {
        const bool counts = pointedAt_ ? index == pointedAt_ || index == 0
                                       : index < bodyGuides_ || reachOfFigure(guide) < 8 * guides_[0].metres;
        reach = max(reach, counts ? reachOfFigure(guide) : 0);
        const QRect line(picture.right() + 10, 2 + legendLine * static_cast<int>(index),
                         width() - picture.right() - 20, legendLine);
        painter.fillRect(line.left(), line.center().y(), 8, 3, guide.colour);
        painter.setPen(index++ == pointedAt_ ? palette::white : palette::muted);
        painter.drawText(line.adjusted(13, 0, 0, 0), Qt::AlignVCenter, guide.name);
        painter.setPen(palette::text);
        painter.drawText(line, Qt::AlignVCenter | Qt::AlignRight,
                         guide.text.isEmpty()
                             ? tr("%1 m").arg(guide.metres, 0, 'f', guide.metres < 10 ? 1 : 0)
                             : guide.text);
    }
    return reach;
}

void ArchetypePreview::paintPlan(QPainter& painter, double reach) const {
    const QRect picture = planArea();
    painter.fillRect(picture, palette::field);
    painter.setClipRect(picture);
    const double scale = (pictureSide / 2.0 - 5) / max(reach, 0.01);
    const QPointF middle = QRectF(picture).center();
    for (auto guide = guides_.rbegin(); guide != guides_.rend(); ++guide) {
        const QPointF centre = middle - QPointF(guide->centre.y(), guide->centre.x()) * scale;
        painter.setPen(QPen(guide->colour, 1.5));
        painter.setBrush(&*guide == guides_.data() ? palette::faded(palette::white, 0.25F)
                                                   : QColor(Qt::transparent));
        if (const std::optional<double> corner = guide->cornerRadius) {
            const QPointF half = QPointF(guide->radii.height(), guide->radii.width()) * scale;
            painter.drawRoundedRect(QRectF(centre - half, centre + half), *corner * scale, *corner * scale);
        } else if (guide->radii.isValid()) {
            painter.drawEllipse(centre, guide->radii.height() * scale, guide->radii.width() * scale);
        } else {
            painter.drawLine(middle - QPointF(0, guides_[0].metres * scale), centre);
            painter.drawLine(centre - QPointF(4, 0), centre + QPointF(4, 0));
        }
    }
}

void ArchetypePreview::mouseMoveEvent(QMouseEvent* event) {
    const auto line = static_cast<std::size_t>(max(event->position().y() - 2, 0.0) / legendLine);
    pointedAt_ = event->position().x() > planArea().right() && line < guides_.size() ? std::optional(line)
                                                                                     : std::nullopt;
    update();
}

void ArchetypePreview::leaveEvent(QEvent* /*event*/) {
    pointedAt_.reset();
    update();
}

} // namespace muster::editor
