#include "editor_ui/panels/strength_plot.h"

#include "editor_ui/viewport/palette.h"

#include <QMouseEvent>
#include <QPainter>

#include <map>

namespace muster::editor {
namespace {

/// The least of 1, 2, 5, 10, 20 and so on that cuts `range` into at most `parts`.
double gridStep(double range, double parts) {
    const double least = std::max(range / parts, 1.0);
    const double decade = std::pow(10, std::floor(std::log10(least)));
    for (const double leading : {1, 2, 5}) {
        if (least <= leading * decade) {
            return leading * decade;
        }
    }
    return 10 * decade;
}

} // namespace

StrengthPlot::StrengthPlot(RunController& run) : run_(&run) {
    setMinimumHeight(110);
    setCursor(Qt::PointingHandCursor);
    setToolTip(tr("The living of each team, as far as the run has been computed. Click to go there."));
    connect(&run, &RunController::frameChanged, this, &StrengthPlot::rescale);
}

void StrengthPlot::rescale() {
    const Frame& frame = *run_->frame();
    std::size_t most = 1;
    for (const TeamCounts& sample : *frame.teamCounts) {
        for (const TeamReport& team : sample.teams) {
            most = std::max(most, team.alive);
        }
    }
    most_ = 1.05 * static_cast<double>(most);
    firstSecond_ = run_->firstTick() / run_->tickRate();
    // It grows in steps, so that the picture holds still while the run plays.
    const double computed =
        std::max(static_cast<double>(run_->furthest()) / run_->tickRate() - firstSecond_, 10.0);
    seconds_ = std::ceil(computed / gridStep(computed, 5)) * gridStep(computed, 5);
    update();
}

QRectF StrengthPlot::area() const {
    const double labels = fontMetrics().horizontalAdvance(QString("%L1").arg(static_cast<int>(most_)));
    return QRectF(rect()).adjusted(labels + 16, 8, -18, -fontMetrics().height() - 4);
}

QPointF StrengthPlot::pointOf(Tick tick, double alive) const {
    const QRectF box = area();
    return {box.left() +
                box.width() * (tick - firstSecond_ * run_->tickRate()) / (seconds_ * run_->tickRate()),
            box.bottom() - box.height() * alive / most_};
}

void StrengthPlot::paintAxes(QPainter& painter) const {
    const QRectF box = area();
    const double line = fontMetrics().height();
    const auto counts = static_cast<int>(gridStep(most_, std::max(box.height() / (1.6 * line), 1.0)));
    for (int alive = 0; alive <= most_; alive += counts) {
        const double y = std::round(pointOf(0, alive).y());
        painter.setPen(alive == 0 ? palette::disabled : palette::raised);
        painter.drawLine(QPointF(box.left(), y), QPointF(box.right(), y));
        painter.setPen(palette::muted);
        painter.drawText(QRectF(0, y - line / 2, box.left() - 6, line), Qt::AlignRight,
                         QString("%L1").arg(alive));
    }
    const auto interval = static_cast<int>(gridStep(seconds_, std::max(box.width() / 56, 1.0)));
    for (int second = (firstSecond_ + interval - 1) / interval * interval; second <= firstSecond_ + seconds_;
         second += interval) {
        const double x = pointOf(second * run_->tickRate(), 0).x();
        painter.drawText(QRectF(x - 40, box.bottom() + 3, 80, line), Qt::AlignHCenter,
                         tr("%L1 s").arg(second));
    }
}

void StrengthPlot::paintEvent(QPaintEvent* /*event*/) {
    if (!run_->frame()) {
        return;
    }
    const Frame& frame = *run_->frame();
    QPainter painter(this);
    paintAxes(painter);
    painter.setPen(palette::text);
    painter.drawLine(pointOf(frame.tick, 0), pointOf(frame.tick, most_));

    painter.setRenderHint(QPainter::Antialiasing);
    std::map<TeamId, QPolygonF> curves;
    for (const TeamCounts& sample : *frame.teamCounts) {
        for (const TeamReport& team : sample.teams) {
            curves[team.team].append(pointOf(sample.tick, static_cast<double>(team.alive)));
        }
    }
    for (const auto& [team, curve] : curves) {
        painter.setPen(
            QPen(palette::team(frame.teams(), team), 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.drawPolyline(curve);
    }
    painter.setPen(palette::panel);
    for (const TeamReport& team : frame.report.teams) {
        painter.setBrush(palette::team(frame.teams(), team.team));
        painter.drawEllipse(pointOf(frame.tick, static_cast<double>(team.alive)), 4, 4);
    }
}

void StrengthPlot::mousePressEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
}

void StrengthPlot::mouseMoveEvent(QMouseEvent* event) {
    if (run_->frame() && event->buttons() == Qt::LeftButton) {
        const double share = saturate((event->position().x() - area().left()) / area().width());
        run_->seek(static_cast<Tick>(std::lround((firstSecond_ + share * seconds_) * run_->tickRate())));
    }
}

} // namespace muster::editor
