#include "editor_ui/viewport/legend.h"

#include "editor_ui/viewport/small_font.h"

#include <QPainter>

namespace muster::editor {
namespace {

constexpr int legendPadding = 8;
constexpr int legendRow = 17;
constexpr int legendGap = 11;
constexpr int markWidth = 14;
constexpr int rampWidth = 72;

int textWidth(const QString& text, bool bold = false) {
    return QFontMetrics(smallFont(bold)).horizontalAdvance(text);
}

void paintText(QPainter& painter, QRect area, const QString& text, const QColor& colour, bool bold = false) {
    painter.setFont(smallFont(bold));
    painter.setPen(colour);
    painter.drawText(area, Qt::AlignVCenter | Qt::TextDontClip, text);
}

void paintKey(QPainter& painter, QRect area, const Legend::Key& key) {
    const QPointF left(area.left(), area.center().y() + 1);
    const QPointF right = left + QPointF(markWidth, 0);
    painter.setPen(QPen(key.colour, 1.8));
    painter.setBrush(Qt::NoBrush);
    switch (key.mark) {
    case Legend::Mark::Arrow:
        painter.drawPolyline({right + QPointF(-4, -3), right, right + QPointF(-4, 3)});
        [[fallthrough]];
    case Legend::Mark::Line:
        painter.drawLine(left, right);
        break;
    case Legend::Mark::Ring:
        painter.drawEllipse((left + right) / 2, 4.5, 4.5);
        break;
    case Legend::Mark::Patch:
        painter.fillRect(QRectF(left + QPointF(1, -5), right + QPointF(-1, 5)), key.colour);
        break;
    }
    paintText(painter, area.adjusted(markWidth + 5, 0, 0, 0), key.meaning, palette::text);
}

void paintScale(QPainter& painter, QRect area, const Legend::Scale& scale) {
    const int left = area.left() + textWidth(scale.low) + 5;
    paintText(painter, area, scale.low, palette::text);
    for (int x = 0; x < rampWidth; ++x) {
        painter.fillRect(left + x, area.top() + 5, 1, 8, palette::along(scale.ramp, x / (rampWidth - 1.0)));
    }
    area.setLeft(left + rampWidth + 5);
    paintText(painter, area, scale.high, palette::text);
}

/// Places every piece, paints it if there is a painter, and returns the room taken.
QSize layOutLegends(const std::vector<Legend>& legends, int widest, QPainter* painter) {
    int indent = 0;
    for (const Legend& legend : legends) {
        indent = std::max(
            indent, legendPadding + (legend.title.isEmpty() ? 0 : textWidth(legend.title, true) + legendGap));
    }
    QPoint next(0, legendPadding - 3);
    int right = 0;
    const auto place = [&](int width, auto paint) {
        if (next.x() > indent && next.x() + width + legendPadding > widest) {
            next = {indent, next.y() + legendRow};
        }
        if (painter != nullptr) {
            paint(QRect(next, QSize(width, legendRow)));
        }
        right = std::max(right, next.x() + width);
        next.rx() += width + legendGap;
    };
    for (const Legend& legend : legends) {
        next.rx() = legendPadding;
        place(indent - legendPadding - legendGap,
              [&](QRect area) { paintText(*painter, area, legend.title, palette::text, true); });
        if (const auto& scale = legend.scale) {
            place(textWidth(scale->low) + rampWidth + 10 + textWidth(scale->high),
                  [&](QRect area) { paintScale(*painter, area, *scale); });
        }
        for (const Legend::Key& key : legend.keys) {
            place(markWidth + 5 + textWidth(key.meaning), [&](QRect area) { paintKey(*painter, area, key); });
        }
        if (!legend.note.isEmpty()) {
            place(textWidth(legend.note),
                  [&](QRect area) { paintText(*painter, area, legend.note, palette::muted); });
        }
        next.ry() += legendRow;
    }
    return {right + legendPadding, next.y() + legendPadding - 3};
}

} // namespace

QSize legendsSize(const std::vector<Legend>& legends, int widest) {
    return layOutLegends(legends, widest, nullptr);
}

void paintLegends(QPainter& painter, const std::vector<Legend>& legends, QSize size) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(palette::faded(palette::frame, 0.86F));
    painter.drawRoundedRect(QRect({}, size), 5, 5);
    layOutLegends(legends, size.width(), &painter);
}

} // namespace muster::editor
