#include "editor_ui/viewport/label_layer.h"

#include "editor_ui/viewport/palette.h"
#include "editor_ui/viewport/small_font.h"

#include <QPainter>

namespace muster::editor {
namespace {

/// In pixels.
constexpr int labelHeight = 16;
constexpr int labelPadding = 5;
constexpr int widestLabel = 330;
/// With less, a busy script is a wall of text. A closer view has room for the labels that are left out.
constexpr QMargins labelClearance(20, 20, 20, 20);
/// More would hide the map.
constexpr std::size_t maxLabels = 40;

} // namespace

std::vector<LabelLayer::PlacedLabel> LabelLayer::place(std::span<const Sketch::Label> labels,
                                                       const Camera& camera) {
    const QFontMetrics metrics(smallFont());
    const QRectF view(QPointF(), camera.viewSize());
    std::vector<PlacedLabel> placed;
    for (const Sketch::Label& label : labels) {
        const std::optional<QPointF> pixel = camera.project(label.position);
        if (!pixel || !view.contains(*pixel) || placed.size() == maxLabels) {
            continue;
        }
        const QString text = metrics.elidedText(label.text.simplified(), Qt::ElideRight, widestLabel);
        QRect area(0, 0, metrics.horizontalAdvance(text) + 2 * labelPadding, labelHeight);
        area.moveCenter(pixel->toPoint());
        area.moveLeft(std::max(std::min(area.left(), qRound(view.width()) - area.width()), 0));
        // Just above its point, or else just below. Further off, it would seem to be another line's.
        for (const double rows : {-0.6, 0.6}) {
            const QRect tried = area.translated(0, qRound(rows * labelHeight));
            if (std::ranges::none_of(placed, [&](const PlacedLabel& other) {
                    return (other.area + labelClearance).intersects(tried);
                })) {
                placed.push_back({tried, text, label.colour});
                break;
            }
        }
    }
    return placed;
}

void LabelLayer::show(std::span<const Sketch::Label> labels, const Camera& camera, double pixelRatio) {
    std::vector<PlacedLabel> placed = place(labels, camera);
    if (placed == shown_) {
        return;
    }
    shown_ = std::move(placed);
    QRect whole(0, 0, 0, 0);
    for (const PlacedLabel& label : shown_) {
        whole |= label.area;
    }
    picture_.show(whole, pixelRatio, [&](QPainter& painter) {
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setFont(smallFont());
        painter.translate(-whole.topLeft());
        for (const PlacedLabel& label : shown_) {
            painter.setOpacity(label.colour.alphaF());
            painter.setPen(Qt::NoPen);
            painter.setBrush(palette::faded(palette::frame, 0.8F));
            painter.drawRoundedRect(label.area, 4, 4);
            painter.setPen(palette::faded(label.colour, 1).lighter(125));
            painter.drawText(label.area, Qt::AlignCenter, label.text);
        }
    });
}

} // namespace muster::editor
