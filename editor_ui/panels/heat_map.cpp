#include "editor_ui/panels/heat_map.h"

#include "core/base/assert.h"
#include "editor_ui/panels/text.h"
#include "editor_ui/viewport/palette.h"

#include <QKeyEvent>
#include <QPainter>
#include <QToolTip>

#include <cmath>

namespace muster::editor {
namespace {

/// In pixels.
constexpr int heatLine = 20;
constexpr int heatMargin = 10;
constexpr int widestRowLabel = 150;
constexpr int heatRampWidth = 160;

QColor heatColourOf(HeatMapContent::Colours colours, double value) {
    if (colours == HeatMapContent::Colours::Rising) {
        return palette::along(palette::Ramp::Cool, value);
    }
    const QColor& end = value < 0.5 ? palette::orange : palette::blue;
    const auto share = static_cast<float>(std::min(2 * std::abs(value - 0.5), 1.0));
    const QColor& middle = palette::border;
    return QColor::fromRgbF(std::lerp(middle.redF(), end.redF(), share),
                            std::lerp(middle.greenF(), end.greenF(), share),
                            std::lerp(middle.blueF(), end.blueF(), share));
}

int widestOf(const QFontMetrics& metrics, const QStringList& labels) {
    int widest = 0;
    for (const QString& label : labels) {
        widest = std::max(widest, metrics.horizontalAdvance(label));
    }
    return widest;
}

} // namespace

HeatMap::HeatMap(QString hint) : hint_(std::move(hint)) {
    setMinimumSize(420, 240);
    setFocusPolicy(Qt::StrongFocus);
}

void HeatMap::setContent(HeatMapContent content) {
    MUSTER_ASSERT(std::ssize(content.cells) == content.rows.size() * content.columns.size());
    content_ = std::move(content);
    rowLabelWidth_ = std::min(widestOf(fontMetrics(), content_.rows), widestRowLabel) + heatMargin;
    select(selected_);
}

void HeatMap::select(QPoint cell) {
    const auto within = [](int index, qsizetype count) {
        return std::max(std::min(index, static_cast<int>(count) - 1), 0);
    };
    selected_ = {within(cell.x(), content_.columns.size()), within(cell.y(), content_.rows.size())};
    update();
    Q_EMIT selectionChanged();
}

QRectF HeatMap::grid() const {
    return QRectF(rect()).adjusted(heatMargin + heatLine + rowLabelWidth_, heatMargin + 2 * heatLine,
                                   -heatMargin, -2 * heatMargin - heatLine);
}

QRectF HeatMap::areaOf(QPoint cell) const {
    const QRectF whole = grid();
    const QSizeF size(whole.width() / static_cast<double>(content_.columns.size()),
                      whole.height() / static_cast<double>(content_.rows.size()));
    return {whole.topLeft() + QPointF(cell.x() * size.width(), cell.y() * size.height()), size};
}

std::optional<QPoint> HeatMap::cellUnder(QPointF pixel) const {
    if (content_.cells.empty() || !grid().adjusted(0, 0, -1, -1).contains(pixel)) {
        return std::nullopt;
    }
    const QRectF first = areaOf({0, 0});
    return QPoint(static_cast<int>((pixel.x() - first.left()) / first.width()),
                  static_cast<int>((pixel.y() - first.top()) / first.height()));
}

const HeatMapContent::Cell& HeatMap::cellAt(QPoint cell) const {
    return content_.cells.at(static_cast<std::size_t>(cell.y() * content_.columns.size() + cell.x()));
}

bool HeatMap::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QWidget::event(event);
    }
    const auto& help = dynamic_cast<QHelpEvent&>(*event);
    const std::optional<QPoint> cell = cellUnder(help.pos());
    const QString text = cell ? cellAt(*cell).toolTip : QString();
    QToolTip::showText(help.globalPos(), text.isEmpty() ? text : plainToolTip(text), this);
    return true;
}

void HeatMap::mousePressEvent(QMouseEvent* event) {
    if (const std::optional<QPoint> cell = cellUnder(event->position())) {
        select(*cell);
    }
}

void HeatMap::mouseDoubleClickEvent(QMouseEvent* event) {
    if (const std::optional<QPoint> cell = cellUnder(event->position())) {
        select(*cell);
        Q_EMIT activated();
    }
}

void HeatMap::keyPressEvent(QKeyEvent* event) {
    switch (event->key()) {
    case Qt::Key_Left:
    case Qt::Key_Right:
        select(selected_ + QPoint(event->key() == Qt::Key_Left ? -1 : 1, 0));
        break;
    case Qt::Key_Up:
    case Qt::Key_Down:
        select(selected_ + QPoint(0, event->key() == Qt::Key_Up ? -1 : 1));
        break;
    case Qt::Key_Return:
    case Qt::Key_Enter:
        Q_EMIT activated();
        break;
    default:
        QWidget::keyPressEvent(event);
    }
}

void HeatMap::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette::field);
    if (content_.cells.empty()) {
        painter.setPen(palette::muted);
        painter.drawText(rect(), Qt::AlignCenter, hint_);
        return;
    }
    for (int row = 0; row < content_.rows.size(); ++row) {
        for (int column = 0; column < content_.columns.size(); ++column) {
            paintCell(painter, {column, row});
        }
    }
    painter.setPen(QPen(palette::white, 2));
    painter.drawRect(areaOf(selected_).adjusted(1, 1, -1, -1));
    paintLabels(painter);
    paintLegend(painter);
}

void HeatMap::paintCell(QPainter& painter, QPoint cell) const {
    const HeatMapContent::Cell& shown = cellAt(cell);
    const QRectF area = areaOf(cell);
    const QColor colour = shown.value ? heatColourOf(content_.colours, *shown.value) : palette::panel;
    const double gap = std::min(area.width(), area.height()) > 8 ? 1 : 0;
    painter.fillRect(area.adjusted(gap, gap, -gap, -gap), colour);

    const auto fits = [&](const QString& text, int lines) {
        return area.height() >= lines * fontMetrics().height() &&
               fontMetrics().horizontalAdvance(text) < area.width();
    };
    if (fits(shown.text, 1)) {
        painter.setPen(palette::textOn(colour));
        painter.drawText(area, Qt::AlignCenter,
                         !shown.note.isEmpty() && fits(shown.note, 2) ? shown.text + '\n' + shown.note
                                                                      : shown.text);
    }
}

void HeatMap::paintLabels(QPainter& painter) const {
    const QRectF whole = grid();
    const QFontMetrics metrics = fontMetrics();
    const QSizeF cell = areaOf({0, 0}).size();
    // Where there is no room for every label, there is one for every few cells.
    const auto rowStride = static_cast<int>(std::ceil(metrics.height() / cell.height()));
    const auto columnStride = static_cast<int>(std::ceil(2 * heatLine / cell.width()));
    painter.setPen(palette::text);
    for (int row = 0; row < content_.rows.size(); row += rowStride) {
        const QRectF area(whole.left() - rowLabelWidth_, areaOf({0, row}).center().y() - heatLine / 2.0,
                          rowLabelWidth_ - heatMargin / 2.0, heatLine);
        painter.drawText(area, Qt::AlignRight | Qt::AlignVCenter,
                         metrics.elidedText(content_.rows[row], Qt::ElideRight, widestRowLabel));
    }
    for (int column = 0; column < content_.columns.size(); column += columnStride) {
        const double width = columnStride * cell.width();
        const QRectF area(areaOf({column, 0}).center().x() - width / 2, whole.top() - heatLine, width,
                          heatLine);
        painter.drawText(area, Qt::AlignCenter,
                         metrics.elidedText(content_.columns[column], Qt::ElideRight, qRound(width) - 2));
    }
    painter.setPen(palette::muted);
    painter.drawText(QRectF(whole.left(), heatMargin, whole.width(), heatLine), Qt::AlignCenter,
                     content_.columnTitle);
    painter.save();
    painter.translate(heatMargin, whole.bottom());
    painter.rotate(-90);
    painter.drawText(QRectF(0, 0, whole.height(), heatLine), Qt::AlignCenter,
                     metrics.elidedText(content_.rowTitle, Qt::ElideLeft, qRound(whole.height())));
    painter.restore();
}

void HeatMap::paintLegend(QPainter& painter) const {
    QRect room(heatMargin, height() - heatMargin - heatLine, width(), heatLine);
    const auto write = [&](const QString& text, const QColor& colour) {
        painter.setPen(colour);
        painter.drawText(room, Qt::AlignVCenter, text);
        room.setLeft(room.left() + fontMetrics().horizontalAdvance(text) + heatMargin);
    };
    write(content_.legendTitle, palette::muted);
    write(content_.low, palette::text);
    for (int x = 0; x < heatRampWidth; ++x) {
        painter.fillRect(room.left() + x, room.center().y() - 4, 1, 10,
                         heatColourOf(content_.colours, x / (heatRampWidth - 1.0)));
    }
    room.setLeft(room.left() + heatRampWidth + heatMargin);
    write(content_.high, palette::text);
}

} // namespace muster::editor
