#include "editor_ui/panels/time_ruler.h"

#include "editor_ui/panels/number_text.h"
#include "editor_ui/panels/odds_plot.h"
#include "editor_ui/panels/text.h"
#include "editor_ui/viewport/palette.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include <ranges>

namespace muster::editor {

/// For the tracks' titles.
constexpr int rulerGutter = 82;
constexpr int rulerMargin = 18;
constexpr int runTop = 20;
constexpr int runHeight = 10;
constexpr int tracksTop = runTop + runHeight + 2;
/// Pixels from a marker's middle to its corners.
constexpr int markerReach = 4;

/// In pixels. A pitch includes the line between two tracks.
struct TrackSizes {
    int pitch = 0;
    int oddsPitch = 0;
    int font = 0;
};

constexpr TrackSizes compactTracks{.pitch = 16, .oddsPitch = 48, .font = 11};
constexpr TrackSizes roomyTracks{.pitch = 21, .oddsPitch = 80, .font = 12};
/// A lower window needs its height for the viewport and the solver panels.
constexpr int roomyWindowHeight = 960;

TimeRuler::TimeRuler(const RunController& run, Playback& playback, const Prefetcher& prefetcher,
                     const OddsStudy& odds)
    : run_(&run), playback_(&playback), odds_(&odds), tracks_(tracksOf(prefetcher, run.tickRate())) {
    setObjectName("timeRuler");
    setFocusPolicy(Qt::ClickFocus);
    setCursor(Qt::SizeHorCursor);
    setMouseTracking(true);
    connect(&run, &RunController::playheadChanged, this, &TimeRuler::fitScale);
    connect(&run, &RunController::frameChanged, this, &TimeRuler::fitScale);
    connect(&playback, &Playback::marksChanged, this, qOverload<>(&QWidget::update));
    for (const auto signal : {&Prefetcher::statsChanged, &Prefetcher::traced}) {
        connect(&prefetcher, signal, this, [this, &prefetcher] {
            tracks_ = tracksOf(prefetcher, run_->tickRate());
            layOutRows();
        });
    }
    connect(&odds, &OddsStudy::changed, this, [this] {
        oddsTrack_ = oddsTrackOf(*odds_);
        layOutRows();
        fitScale();
    });
    layOutRows();
    fitScale();
}

void TimeRuler::showTracks(bool shown) {
    showsTracks_ = shown;
    layOutRows();
}

void TimeRuler::setKey(TrackKey* key) {
    key_ = key;
    updateKey();
}

void TimeRuler::layOutRows() {
    const TrackSizes& sizes = window()->height() >= roomyWindowHeight ? roomyTracks : compactTracks;
    labelFont_ = font();
    labelFont_.setPixelSize(sizes.font);
    rows_.clear();
    int top = tracksTop;
    const auto add = [&](const Track& track, int pitch) {
        rows_.push_back({&track, top, pitch - 1});
        top += pitch;
    };
    if (odds_->isOn()) {
        add(oddsTrack_, sizes.oddsPitch);
    }
    for (const Track& track : std::span(tracks_).first(showsTracks_ ? tracks_.size() : 0)) {
        add(track, sizes.pitch);
    }
    setFixedHeight(top + (rows_.empty() ? 2 : 0));
    updateKey();
    update();
}

const Track* TimeRuler::trackAt(int y) const {
    const auto row = std::ranges::find_if(
        rows_, [y](const Row& each) { return y >= each.top && y <= each.top + each.height; });
    return row != rows_.end() ? row->track : nullptr;
}

void TimeRuler::pointAt(const Track* track) {
    if (const QString title = track != nullptr ? track->title : QString(); title != pointedAt_) {
        pointedAt_ = title;
        updateKey();
    }
}

void TimeRuler::updateKey() {
    if (key_ == nullptr) {
        return;
    }
    std::vector<TrackKey::Group> groups;
    for (const Row& row : rows_) {
        groups.insert(row.track->title == pointedAt_ ? groups.begin() : groups.end(),
                      {row.track->title, row.track->key});
    }
    key_->setHidden(groups.empty());
    key_->setGroups(std::move(groups), labelFont_);
}

Tick TimeRuler::endTick() const {
    const std::optional<PlottedOdds>& plotted = odds_->result();
    return std::max(run_->horizon(), plotted ? plotted->odds.points.back().tick : 0);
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
    const Tick horizon = endTick();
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
    const Tick horizon = endTick();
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
    painter.setFont(labelFont_);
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
    paintRows(painter);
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

void TimeRuler::paintRows(QPainter& painter) const {
    for (const Row& row : rows_) {
        const QRect gutter(0, row.top, rulerGutter - 6, row.height);
        const QRectF box = boxOf(shown_, row.top, row.height);
        painter.setPen(palette::muted);
        painter.drawText(gutter, Qt::AlignRight | Qt::AlignVCenter, row.track->title);
        painter.fillRect(box, palette::field);
        if (row.track == &oddsTrack_) {
            painter.drawText(gutter, Qt::AlignRight | Qt::AlignTop, "100%");
            painter.drawText(gutter, Qt::AlignRight | Qt::AlignBottom, "0%");
            paintOdds(painter, *odds_, box, [this](Tick tick) { return positionOf(tick); });
        } else if (row.track->bands.empty()) {
            painter.drawText(box, Qt::AlignCenter, row.track->hint);
        } else {
            paintBands(painter, row);
            paintMarkers(painter, row);
        }
    }
}

void TimeRuler::paintBands(QPainter& painter, const Row& row) const {
    constexpr int labelMargin = 4;
    constexpr int narrowestLabelled = 30;
    for (const Band& band : row.track->bands | std::views::filter(std::not_fn(&Band::isMarker))) {
        const double rise = band.height * row.height;
        const QRectF box = boxOf(band.range, row.top + row.height - rise, rise);
        painter.fillRect(box, band.colour);
        if (band.height == 1 && box.width() > narrowestLabelled &&
            painter.fontMetrics().horizontalAdvance(band.label) + 2 * labelMargin < box.width()) {
            painter.setPen(palette::textOn(band.colour));
            painter.drawText(box.adjusted(labelMargin, 0, 0, 0), Qt::AlignVCenter, band.label);
        }
    }
}

void TimeRuler::paintMarkers(QPainter& painter, const Row& row) const {
    constexpr int narrowestLabel = 30;
    constexpr qsizetype longestLabel = 100;
    const double y = row.top + row.height / 2.0;
    // Markers that would overlap are drawn as one, with all their labels.
    std::vector<std::pair<double, QString>> markers;
    for (const Band& band : row.track->bands) {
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
    for (double end = width(); const auto& [x, labels] : std::views::reverse(markers)) {
        paintKeyShape(painter, KeyShape::Diamond, palette::yellow, {x, y});
        const double left = x + markerReach + 2;
        if (const auto room = static_cast<int>(end - left); room >= narrowestLabel) {
            painter.setPen(palette::text);
            painter.drawText(QRectF(left, row.top, room, row.height), Qt::AlignVCenter | Qt::TextSingleLine,
                             painter.fontMetrics().elidedText(labels, Qt::ElideRight, room));
        }
        end = x - markerReach - 2;
    }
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
    const Track* track = trackAt(point.y());
    if (track == nullptr) {
        return tr(
            "Drag to scrub, drag with Shift to loop, and turn the wheel to zoom. The blue band is computed "
            "already, so any tick in it is quick to reach. Green is a fork.");
    }
    if (const auto& plotted = odds_->result(); plotted && track == &oddsTrack_ && point.x() >= rulerGutter) {
        return describeOddsAt(*plotted, tickAt(point.x()));
    }
    QStringList markers;
    QStringList others;
    for (const Band& band : track->bands) {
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
    return lines.empty() ? track->legend : lines.join('\n');
}

bool TimeRuler::event(QEvent* event) {
    if (const auto* help = dynamic_cast<QHelpEvent*>(event);
        help != nullptr && help->type() == QEvent::ToolTip) {
        QToolTip::showText(help->globalPos(), plainToolTip(tipAt(help->pos())), this);
        return true;
    }
    return QWidget::event(event);
}

bool TimeRuler::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Resize && watched == window()) {
        layOutRows();
    }
    return false;
}

void TimeRuler::showEvent(QShowEvent* /*event*/) {
    // A change in the window's height alone would not reach this widget.
    window()->installEventFilter(this);
    layOutRows();
}

void TimeRuler::leaveEvent(QEvent* /*event*/) {
    pointAt(nullptr);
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
    if (drag_ == Drag::None) {
        pointAt(trackAt(event->position().toPoint().y()));
    } else if (drag_ == Drag::Playhead) {
        playback_->jumpTo(tick);
    } else {
        playback_->setLoop(TickRange{std::min(tick, dragStart_), std::max(tick, dragStart_)});
    }
}

void TimeRuler::mouseReleaseEvent(QMouseEvent* /*event*/) {
    drag_ = Drag::None;
    fitScale();
}

} // namespace muster::editor
