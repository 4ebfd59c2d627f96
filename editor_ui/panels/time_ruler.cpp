#include "editor_ui/panels/time_ruler.h"

#include "editor_ui/viewport/palette.h"

#include <QMouseEvent>
#include <QPainter>

namespace muster::editor {

constexpr int rulerMargin = 18;
constexpr int trackTop = 22;
constexpr int trackHeight = 14;

TimeRuler::TimeRuler(const Run& run, Playback& playback) : run_(&run), playback_(&playback) {
    setObjectName("timeRuler");
    setFixedHeight(trackTop + trackHeight + 6);
    setFocusPolicy(Qt::ClickFocus);
    setCursor(Qt::SizeHorCursor);
    setToolTip(tr("Drag to scrub. The blue band is computed already, so any tick in it is quick to reach."));
    connect(&run, &Run::playheadChanged, this, &TimeRuler::fitScale);
    connect(&run, &Run::frameChanged, this, &TimeRuler::fitScale);
}

double TimeRuler::positionOf(Tick tick) const {
    return rulerMargin +
           (width() - 2.0 * rulerMargin) * tick / (static_cast<double>(seconds_) * run_->tickRate());
}

void TimeRuler::fitScale() {
    if (!dragging_) {
        const Tick latest = std::max(run_->playhead(), run_->frame() ? run_->frame()->furthest : 0);
        for (seconds_ = 60; latest >= 0.95 * seconds_ * run_->tickRate();) {
            seconds_ *= 2;
        }
    }
    update();
}

void TimeRuler::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintScale(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    const auto band = [&](Tick end, const QColor& colour) {
        painter.setBrush(colour);
        painter.drawRoundedRect(QRectF(rulerMargin, trackTop, positionOf(end) - rulerMargin, trackHeight), 3,
                                3);
    };
    band(seconds_ * run_->tickRate(), palette::field);
    if (const auto& frame = run_->frame()) {
        band(frame->furthest, palette::selected);
        band(frame->tick, palette::faded(palette::accent, 0.45F));
    }
    const double x = positionOf(run_->playhead());
    painter.setBrush(palette::white);
    painter.drawRoundedRect(QRectF(x - 1, trackTop - 4, 2, trackHeight + 7), 1, 1);
    painter.drawPolygon(QPolygonF{{{x - 5, trackTop - 7}, {x + 5, trackTop - 7}, {x, trackTop}}});
}

void TimeRuler::paintScale(QPainter& painter) const {
    constexpr int labelRoom = 64;
    int step = 5;
    while (positionOf(step * run_->tickRate()) - rulerMargin < labelRoom && step < seconds_) {
        step *= step == 5 || step == 10 ? 3 : 2;
    }
    QFont small = font();
    small.setPixelSize(10);
    painter.setFont(small);
    painter.setPen(palette::muted);
    for (int second = 0; second <= seconds_; second += step / 5) {
        const auto x = static_cast<int>(positionOf(second * run_->tickRate()));
        const int length = second % step == 0 ? 7 : 3;
        painter.fillRect(x, trackTop - 1 - length, 1, length, palette::disabled);
        if (second % step == 0) {
            painter.drawText(QRect(x - labelRoom / 2, 0, labelRoom, 13), Qt::AlignCenter,
                             minutesAndSeconds(second));
        }
    }
}

void TimeRuler::mousePressEvent(QMouseEvent* event) {
    dragging_ = event->button() == Qt::LeftButton;
    mouseMoveEvent(event);
}

void TimeRuler::mouseMoveEvent(QMouseEvent* event) {
    if (dragging_) {
        const double share = (event->position().x() - rulerMargin) / (width() - 2 * rulerMargin);
        playback_->jumpTo(qRound(std::clamp(share, 0.0, 1.0) * seconds_ * run_->tickRate()));
    }
}

void TimeRuler::mouseReleaseEvent(QMouseEvent* /*event*/) {
    dragging_ = false;
    fitScale();
}

QString minutesAndSeconds(int seconds) {
    return QString("%1:%2").arg(seconds / 60).arg(seconds % 60, 2, 10, QChar('0'));
}

} // namespace muster::editor
