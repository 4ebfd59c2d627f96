#include "editor_ui/debugger/time_plot.h"

#include "editor_ui/panels/number_text.h"
#include "editor_ui/viewport/palette.h"
#include "editor_ui/viewport/small_font.h"

#include <QMouseEvent>
#include <QPainter>

namespace muster::editor {

TimePlot::TimePlot(const RunController& run, Playback& playback) : run_(&run), playback_(&playback) {
    setCursor(Qt::SizeHorCursor);
    setMinimumHeight(40);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void TimePlot::plot(const QString& title, TickRange range, Tick spacing, std::vector<Curve> curves) {
    title_ = title;
    range_ = {range.first, std::max(range.last, range.first + 1)};
    spacing_ = spacing;
    curves_ = std::move(curves);
    update();
}

QRectF TimePlot::area() const {
    return QRectF(rect()).adjusted(48, 19, -6, -5);
}

void TimePlot::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setFont(smallFont());
    painter.fillRect(rect(), palette::field);
    paintTitle(painter);

    double low = 0;
    double high = 0;
    for (const Curve& curve : curves_) {
        low = std::min(low, curve.points.boundingRect().top());
        high = std::max(high, curve.points.boundingRect().bottom());
    }
    high = high - low < 1e-6 ? low + 1 : high;
    const QRectF box = area();
    const auto at = [&](double tick, double value) {
        return QPointF(box.left() + box.width() * (tick - range_.first) / (range_.last - range_.first),
                       box.bottom() - box.height() * (value - low) / (high - low));
    };
    for (const double value : {low, high}) {
        const double y = at(0, value).y();
        painter.fillRect(QRectF(box.left(), y, box.width(), 1), palette::raised);
        painter.setPen(palette::muted);
        painter.drawText(QRectF(0, value == high ? y - 2 : y - 10, box.left() - 4, 14),
                         Qt::AlignRight | Qt::AlignVCenter, decimal(value, high - low < 20 ? 2 : 0));
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setClipRect(box.adjusted(-1, -2, 1, 2));
    for (const Curve& curve : curves_) {
        painter.setPen(QPen(curve.colour, 1.5));
        for (qsizetype next = 1; next < curve.points.size(); ++next) {
            const QPointF from = curve.points[next - 1];
            const QPointF to = curve.points[next];
            if (to.x() - from.x() <= spacing_) {
                painter.drawLine(at(from.x(), from.y()), at(to.x(), to.y()));
            }
        }
    }
    painter.fillRect(QRectF(at(run_->playhead(), 0).x(), box.top(), 1, box.height()), palette::white);
}

void TimePlot::paintTitle(QPainter& painter) const {
    QRect line(6, 2, width() - 12, 15);
    const auto write = [&](const QString& text, const QColor& colour) {
        painter.setPen(colour);
        painter.drawText(line, Qt::AlignVCenter, text);
        line.setLeft(line.left() + painter.fontMetrics().horizontalAdvance(text) + 12);
    };
    write(title_, palette::text);
    for (const Curve& curve : curves_) {
        const auto now = std::ranges::find(curve.points, run_->playhead(), &QPointF::x);
        const bool hasValue = spacing_ == 1 && now != curve.points.end();
        write(hasValue ? (curve.name + ' ' + decimal(now->y(), 3)).trimmed() : curve.name, curve.colour);
    }
    const QString span =
        tr("%1 to %2")
            .arg(clockTime(range_.first, run_->tickRate()), clockTime(range_.last, run_->tickRate()));
    if (painter.fontMetrics().horizontalAdvance(span) < line.width()) {
        painter.setPen(palette::muted);
        painter.drawText(line, Qt::AlignVCenter | Qt::AlignRight, span);
    }
}

void TimePlot::mousePressEvent(QMouseEvent* event) {
    grabbed_ = range_;
    mouseMoveEvent(event);
}

void TimePlot::mouseMoveEvent(QMouseEvent* event) {
    const double share = std::clamp((event->position().x() - area().left()) / area().width(), 0.0, 1.0);
    playback_->jumpTo(grabbed_.first + qRound(share * (grabbed_.last - grabbed_.first)));
}

} // namespace muster::editor
