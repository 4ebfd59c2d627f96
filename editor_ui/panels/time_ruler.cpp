#include "editor_ui/panels/time_ruler.h"

#include "editor_ui/panels/text.h"
#include "editor_ui/viewport/palette.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include <ranges>

namespace muster::editor {

/// For the tracks' titles.
constexpr int rulerGutter = 70;
constexpr int rulerMargin = 18;
constexpr int runTop = 20;
constexpr int runHeight = 10;
constexpr int tracksTop = runTop + runHeight + 2;
constexpr int trackPitch = 13;
/// Pixels from a marker's middle to its corners.
constexpr int markerReach = 4;

TimeRuler::TimeRuler(const RunController& run, Playback& playback, const Prefetcher& prefetcher)
    : run_(&run), playback_(&playback), tracks_(tracksOf(prefetcher, run.tickRate())) {
    setObjectName("timeRuler");
    setFocusPolicy(Qt::ClickFocus);
    setCursor(Qt::SizeHorCursor);
    showTracks(true);
    connect(&run, &RunController::playheadChanged, this, &TimeRuler::fitScale);
    connect(&run, &RunController::frameChanged, this, &TimeRuler::fitScale);
    connect(&playback, &Playback::marksChanged, this, qOverload<>(&QWidget::update));
    for (const auto signal : {&Prefetcher::statsChanged, &Prefetcher::traced}) {
        connect(&prefetcher, signal, this, [this, &prefetcher] {
            tracks_ = tracksOf(prefetcher, run_->tickRate());
            showTracks(showsTracks_);
            update();
        });
    }
    fitScale();
}

void TimeRuler::showTracks(bool shown) {
    showsTracks_ = shown;
    setFixedHeight(tracksTop + (shown ? static_cast<int>(tracks_.size()) * trackPitch : 0) + 2);
}

double TimeRuler::positionOf(Tick tick) const {
    const double span = width() - rulerGutter - rulerMargin;
    return rulerGutter + span * (tick - shown_.first) / (shown_.last - shown_.first);
}

Tick TimeRuler::tickAt(double x) const {
    // A little past the end, which is how a drag makes the timeline longer.
    const double share = std::clamp((x - rulerGutter) / (width() - rulerGutter - rulerMargin), 0.0, 1.02);
    return shown_.first + qRound(share * (shown_.last - shown_.first));
}

QRectF TimeRuler::boxOf(TickRange range, double top, double height) const {
    const double left = std::max<double>(positionOf(range.first), rulerGutter);
    const double right = std::min<double>(positionOf(range.last), width() - rulerMargin);
    return right < left ? QRectF() : QRectF(left, top, std::max(right - left, 1.0), height);
}

void TimeRuler::fitScale() {
    const Tick span = shown_.last - shown_.first;
    const Tick start = run_->firstTick();
    const Tick horizon = run_->horizon();
    if (drag_ == Drag::None) {
        isZoomed_ = isZoomed_ && span < horizon - start && shown_.first >= start;
        if (!isZoomed_) {
            shown_ = {start, horizon};
        } else if (!shown_.contains(run_->playhead())) {
            const Tick first = std::clamp(run_->playhead() - span / 2, start, horizon - span);
            shown_ = {first, first + span};
        }
    }
    update();
}

void TimeRuler::wheelEvent(QWheelEvent* event) {
    constexpr Tick minSpan = 30;
    const double factor = std::pow(0.8, event->angleDelta().y() / double{QWheelEvent::DefaultDeltasPerStep});
    const Tick start = run_->firstTick();
    const Tick horizon = run_->horizon();
    const Tick span =
        std::min(std::max(qRound((shown_.last - shown_.first) * factor), minSpan), horizon - start);
    const Tick playhead = run_->playhead();
    const Tick first =
        std::clamp(playhead - qRound((playhead - shown_.first) * factor), start, horizon - span);
    shown_ = {first, first + span};
    isZoomed_ = true;
    fitScale();
}

void TimeRuler::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    QFont small = font();
    small.setPixelSize(10);
    painter.setFont(small);
    paintScale(painter);
    painter.fillRect(boxOf(shown_, runTop, runHeight), palette::field);
    if (const auto& frame = run_->frame()) {
        painter.fillRect(boxOf({run_->firstTick(), run_->furthest()}, runTop, runHeight), palette::selected);
        painter.fillRect(boxOf({run_->firstTick(), frame->tick}, runTop, runHeight),
                         palette::faded(palette::accent, 0.45F));
        if (frame->runs.forked) {
            painter.fillRect(boxOf({frame->runs.forkTick(), run_->furthest()}, runTop, runHeight),
                             palette::faded(palette::green, 0.5F));
        }
    }
    paintTracks(painter);
    paintMarks(painter);
}

void TimeRuler::paintScale(QPainter& painter) const {
    constexpr int labelRoom = 56;
    const int rate = run_->tickRate();
    int step = 1;
    while (positionOf(step * rate) - positionOf(0) < labelRoom && step * rate < shown_.last) {
        step = step == 1 ? 5 : step * (step == 5 ? 3 : 2);
    }
    painter.setPen(palette::muted);
    const int minor = std::max(step / 5, 1);
    for (int second = shown_.first / rate / minor * minor; second * rate <= shown_.last; second += minor) {
        const auto x = static_cast<int>(positionOf(second * rate));
        const int length = second % step == 0 ? 6 : 3;
        if (x >= rulerGutter) {
            painter.fillRect(x, runTop - 1 - length, 1, length, palette::disabled);
            painter.drawText(QRect(x - labelRoom / 2, 0, labelRoom, 13), Qt::AlignCenter,
                             second % step == 0 ? minutesAndSeconds(second) : QString());
        }
    }
}

void TimeRuler::paintTracks(QPainter& painter) const {
    for (int top = tracksTop; const Track& track : tracks_) {
        if (top + trackPitch > height()) {
            break;
        }
        painter.setPen(palette::muted);
        painter.drawText(QRect(0, top, rulerGutter - 6, trackPitch - 1), Qt::AlignRight | Qt::AlignVCenter,
                         track.title);
        painter.fillRect(boxOf(shown_, top, trackPitch - 1), palette::field);
        painter.setPen(palette::white);
        for (const Band& band : track.bands | std::views::filter(std::not_fn(&Band::isMarker))) {
            const double rise = band.height * (trackPitch - 1);
            const QRectF box = boxOf(band.range, top + trackPitch - 1 - rise, rise);
            painter.fillRect(box, band.colour.darker(170));
            if (band.height == 1 && box.width() > 30 &&
                painter.fontMetrics().horizontalAdvance(band.label) + 6 < box.width()) {
                painter.drawText(box.adjusted(4, 0, 0, 0), Qt::AlignVCenter, band.label);
            }
        }
        paintMarkers(painter, track, top);
        top += trackPitch;
    }
}

void TimeRuler::paintMarkers(QPainter& painter, const Track& track, int top) const {
    constexpr int narrowestLabel = 30;
    constexpr qsizetype longestLabel = 100;
    const double y = top + (trackPitch - 1) / 2.0;
    // Markers that would overlap are drawn as one, with all their labels.
    std::vector<std::pair<double, QString>> markers;
    for (const Band& band : track.bands) {
        if (!band.isMarker || !shown_.contains(band.range.first + 1)) {
            continue;
        }
        if (const double x = positionOf(band.range.first + 1);
            markers.empty() || x - markers.back().first >= 2 * markerReach) {
            markers.emplace_back(x, band.label);
        } else if (QString& labels = markers.back().second;
                   labels.size() < longestLabel && !labels.contains(band.label)) {
            labels += ", " + band.label;
        }
    }
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(palette::yellow);
    for (double end = width(); const auto& [x, labels] : std::views::reverse(markers)) {
        painter.setPen(Qt::NoPen);
        painter.drawPolygon(QPolygonF{
            {{x - markerReach, y}, {x, y - markerReach}, {x + markerReach, y}, {x, y + markerReach}}});
        const double left = x + markerReach + 2;
        if (const auto room = static_cast<int>(end - left); room >= narrowestLabel) {
            painter.setPen(palette::text);
            painter.drawText(QRectF(left, top - 1, room, trackPitch - 1),
                             Qt::AlignVCenter | Qt::TextSingleLine,
                             painter.fontMetrics().elidedText(labels, Qt::ElideRight, room));
        }
        end = x - markerReach - 2;
    }
    painter.restore();
}

void TimeRuler::paintMarks(QPainter& painter) const {
    if (const std::optional<TickRange>& loop = playback_->loop()) {
        painter.fillRect(boxOf(*loop, runTop, height() - runTop - 2), palette::faded(palette::yellow, 0.13F));
        painter.fillRect(boxOf(*loop, runTop - 3, 3), palette::yellow);
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    const auto pin = [&](Tick tick, const QColor& colour, double bottom) {
        const double x = positionOf(tick);
        painter.setBrush(colour);
        if (x >= rulerGutter) {
            painter.drawRect(QRectF(QPointF(x - 0.75, runTop - 4), QPointF(x + 0.75, bottom)));
            painter.drawPolygon(QPolygonF{{{x - 5, runTop - 7}, {x + 5, runTop - 7}, {x, runTop}}});
        }
    };
    for (const Tick tick : playback_->bookmarks()) {
        pin(tick, palette::orange, runTop + runHeight);
    }
    pin(run_->playhead(), palette::white, height() - 1);
}

QString TimeRuler::tipAt(QPoint point) const {
    constexpr qsizetype maxLines = 8;
    const auto row = static_cast<std::size_t>((point.y() - tracksTop) / trackPitch);
    if (point.y() < tracksTop || row >= tracks_.size()) {
        return tr(
            "Drag to scrub, drag with Shift to loop, and turn the wheel to zoom. The blue band is computed "
            "already, so any tick in it is quick to reach. Green is a fork.");
    }
    QStringList markers;
    QStringList others;
    for (const Band& band : tracks_[row].bands) {
        const int reach = band.isMarker ? markerReach : 1;
        if (const QRectF box = boxOf(band.range, 0, height());
            !box.isNull() && box.adjusted(-reach, 0, reach, 0).contains(point)) {
            const auto [before, last] = band.range;
            const QString when = before + 1 >= last ? tr("Tick %L1").arg(last)
                                                    : tr("Ticks %L1 to %L2").arg(before + 1).arg(last);
            (band.isMarker ? markers : others).append(when + ": " + band.label);
        }
    }
    QStringList lines = markers + others;
    if (const qsizetype more = lines.size() - maxLines; more > 0) {
        lines.resize(maxLines);
        lines.append(tr("and %L1 more").arg(more));
    }
    return lines.empty() ? tracks_[row].legend : lines.join('\n');
}

bool TimeRuler::event(QEvent* event) {
    if (const auto* help = dynamic_cast<QHelpEvent*>(event);
        help != nullptr && help->type() == QEvent::ToolTip) {
        QToolTip::showText(help->globalPos(), plainToolTip(tipAt(help->pos())), this);
        return true;
    }
    return QWidget::event(event);
}

void TimeRuler::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) {
        drag_ = event->modifiers().testFlag(Qt::ShiftModifier) ? Drag::Loop : Drag::Playhead;
        dragStart_ = tickAt(event->position().x());
        mouseMoveEvent(event);
    }
}

void TimeRuler::mouseMoveEvent(QMouseEvent* event) {
    const Tick tick = tickAt(event->position().x());
    if (drag_ == Drag::Playhead) {
        playback_->jumpTo(tick);
    } else if (drag_ == Drag::Loop) {
        playback_->setLoop(TickRange{std::min(tick, dragStart_), std::max(tick, dragStart_)});
    }
}

void TimeRuler::mouseReleaseEvent(QMouseEvent* /*event*/) {
    drag_ = Drag::None;
    fitScale();
}

QString minutesAndSeconds(int seconds) {
    return QString("%1:%2").arg(seconds / 60).arg(seconds % 60, 2, 10, QChar('0'));
}

QString clockTime(Tick tick, int tickRate) {
    const auto [seconds, ticks] = std::div(tick, tickRate);
    return minutesAndSeconds(seconds) + QString(".%1").arg(100 * ticks / tickRate, 2, 10, QChar('0'));
}

} // namespace muster::editor
