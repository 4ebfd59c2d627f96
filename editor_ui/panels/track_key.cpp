#include "editor_ui/panels/track_key.h"

#include "editor_ui/viewport/palette.h"

#include <QPainter>

namespace muster::editor {
namespace {

/// Pixels from a shape's middle to its edge.
constexpr double shapeReach = 4;
constexpr double lineReach = 7;

double reachOf(KeyShape shape) {
    return shape == KeyShape::Box || shape == KeyShape::Diamond || shape == KeyShape::Ring ? shapeReach
                                                                                           : lineReach;
}

} // namespace

QPen penOf(KeyShape shape, const QColor& colour) {
    QPen pen(colour, 2, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin);
    if (shape == KeyShape::DashedLine) {
        pen.setDashPattern({3, 1});
    } else if (shape == KeyShape::DottedLine) {
        pen.setDashPattern({1, 1});
    }
    return pen;
}

void paintKeyShape(QPainter& painter, KeyShape shape, const QColor& colour, QPointF centre) {
    const QPointF across(reachOf(shape), 0);
    const QPointF down(0, shapeReach);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, shape != KeyShape::Box);
    painter.setPen(penOf(shape, colour));
    painter.setBrush(Qt::NoBrush);
    switch (shape) {
    case KeyShape::Box:
        painter.fillRect(QRectF(centre - across - down, centre + across + down), colour);
        break;
    case KeyShape::Diamond:
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        painter.drawPolygon(QPolygonF{{centre - across, centre - down, centre + across, centre + down}});
        break;
    case KeyShape::Ring:
        painter.drawEllipse(centre, shapeReach, shapeReach);
        break;
    case KeyShape::Line:
    case KeyShape::DashedLine:
    case KeyShape::DottedLine:
        painter.drawLine(centre - across, centre + across);
        break;
    }
    painter.restore();
}

TrackKey::TrackKey() {
    setObjectName("trackKey");
    setToolTip(tr("The key to the tracks. Point at a track to bring its part to the front"));
}

void TrackKey::setGroups(std::vector<Group> groups, const QFont& font) {
    groups_ = std::move(groups);
    font_ = font;
    setFixedHeight(QFontMetrics(font).height() + 2);
    update();
}

void TrackKey::paintEvent(QPaintEvent* /*event*/) {
    constexpr double margin = 10;
    constexpr double shapeGap = 4;
    constexpr double entryGap = 8;
    constexpr double groupGap = 10;
    QPainter painter(this);
    painter.setFont(font_);
    const QString more = "…";
    const auto widthOf = [&](const QString& text) { return painter.fontMetrics().horizontalAdvance(text); };
    const auto widthOfEntry = [&](const KeyEntry& entry) {
        return 2 * reachOf(entry.shape) + shapeGap + widthOf(entry.name);
    };
    double x = margin;
    const auto write = [&](const QString& text, const QColor& colour) {
        painter.setPen(colour);
        painter.drawText(QRectF(x, 0, width() - x, height()), Qt::AlignVCenter | Qt::TextSingleLine, text);
        x += widthOf(text) + entryGap;
    };
    for (const Group& group : groups_) {
        for (const KeyEntry& entry : group.entries) {
            const bool isFirst = &entry == &group.entries.front();
            const double needed = widthOfEntry(entry) + (isFirst ? widthOf(group.title) + entryGap : 0);
            if (x + needed + entryGap + widthOf(more) > width()) {
                write(more, palette::muted);
                return;
            }
            if (isFirst) {
                write(group.title, palette::muted);
            }
            paintKeyShape(painter, entry.shape, entry.colour, {x + reachOf(entry.shape), height() / 2.0});
            x += 2 * reachOf(entry.shape) + shapeGap;
            write(entry.name, palette::text);
        }
        x += group.entries.empty() ? 0 : groupGap;
    }
}

} // namespace muster::editor
