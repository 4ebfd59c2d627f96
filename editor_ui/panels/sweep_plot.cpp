#include "editor_ui/panels/sweep_plot.h"

#include "editor_ui/panels/text.h"
#include "editor_ui/viewport/palette.h"

#include <QKeyEvent>
#include <QPainter>

namespace muster::editor {

SweepPlot::SweepPlot() {
    setObjectName("sweepPlot");
    setMinimumSize(420, 240);
    setFocusPolicy(Qt::StrongFocus);
}

void SweepPlot::setColumns(QString title, QStringList labels, std::vector<PointSummary> points) {
    title_ = std::move(title);
    labels_ = std::move(labels);
    points_ = std::move(points);
    select(selected_);
}

void SweepPlot::select(int column) {
    selected_ = std::max(std::min(column, static_cast<int>(labels_.size()) - 1), 0);
    update();
    Q_EMIT selectionChanged();
}

QRectF SweepPlot::area() const {
    return QRectF(rect()).adjusted(54, 40, -16, -50);
}

QPointF SweepPlot::positionOf(int column, double rate) const {
    return {area().left() + (column + 0.5) * columnWidth(), area().bottom() - rate * area().height()};
}

void SweepPlot::mousePressEvent(QMouseEvent* event) {
    if (!labels_.isEmpty()) {
        select(static_cast<int>((event->position().x() - area().left()) / columnWidth()));
    }
}

void SweepPlot::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right) {
        select(selected_ + (event->key() == Qt::Key_Left ? -1 : 1));
    } else {
        QWidget::keyPressEvent(event);
    }
}

void SweepPlot::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette::field);
    painter.setPen(palette::muted);
    if (labels_.isEmpty()) {
        painter.drawText(rect(), Qt::AlignCenter,
                         tr("Pick a field and its values, then press Run.\n"
                            "Or load the results of “muster sweep”."));
        return;
    }
    paintAxes(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    const auto sampled =
        std::ranges::find_if(points_, [](const PointSummary& point) { return point.runs > 0; });
    if (sampled != points_.end()) {
        for (std::size_t nth = 0; nth < sampled->teams.size(); ++nth) {
            paintTeam(painter, nth, sampled->teams.size());
        }
        paintLegend(painter, sampled->teams);
    }
}

void SweepPlot::paintAxes(QPainter& painter) const {
    const QRectF box = area();
    painter.fillRect(
        QRectF(box.left() + selected_ * columnWidth(), box.top() - 8, columnWidth(), box.height() + 32),
        palette::raised);
    for (const int percent : {0, 25, 50, 75, 100}) {
        const double y = positionOf(0, percent / 100.0).y();
        painter.setPen(percent == 50 ? palette::disabled : palette::border);
        painter.drawLine(QLineF(box.left(), y, box.right(), y));
        painter.setPen(palette::muted);
        painter.drawText(QRectF(0, y - 10, box.left() - 8, 20), Qt::AlignRight | Qt::AlignVCenter,
                         QString("%1%").arg(percent));
    }
    int widest = 0;
    for (const QString& label : labels_) {
        widest = std::max(widest, std::min(fontMetrics().horizontalAdvance(label) + 12, 120));
    }
    const int stride = static_cast<int>(std::ceil(widest / columnWidth()));
    for (int column = 0; column < labels_.size(); column += stride) {
        painter.drawText(QRectF(positionOf(column, 0).x() - 60, box.bottom() + 6, 120, 18), Qt::AlignCenter,
                         fontMetrics().elidedText(labels_[column], Qt::ElideRight, 110));
    }
    painter.setPen(palette::text);
    painter.drawText(QRectF(box.left(), box.bottom() + 27, box.width(), 18), Qt::AlignCenter, title_);
}

void SweepPlot::paintTeam(QPainter& painter, std::size_t nth, std::size_t teams) const {
    // Side by side, so that equal rates do not hide each other.
    const double gap = std::min(8.0, columnWidth() / static_cast<double>(teams + 1));
    const QPointF aside((static_cast<double>(nth) - static_cast<double>(teams - 1) / 2) * gap, 0);
    QPolygonF line;
    for (int column = 0; column < labels_.size(); ++column) {
        if (points_[column].runs == 0) {
            continue;
        }
        const TeamSummary& team = points_[column].teams[nth];
        const QColor colour = palette::team(teams_, team.team);
        line.append(positionOf(column, team.winRate) + aside);
        painter.setPen(
            QPen(palette::faded(colour, 0.4F), std::max(gap * 0.6, 1.0), Qt::SolidLine, Qt::FlatCap));
        painter.drawLine(positionOf(column, team.confidence.low) + aside,
                         positionOf(column, team.confidence.high) + aside);
        painter.setPen(QPen(colour, 1.5));
        painter.setBrush(colour);
        painter.drawEllipse(line.back(), gap * 0.4, gap * 0.4);
    }
    painter.drawPolyline(line);
}

void SweepPlot::paintLegend(QPainter& painter, std::span<const TeamSummary> teams) const {
    double x = area().left();
    const auto write = [&](const QString& text, const QColor& colour) {
        painter.setPen(colour);
        painter.drawText(QPointF(x, 21), text);
        x += fontMetrics().horizontalAdvance(text) + 16;
    };
    write(tr("Wins, with 95% confidence intervals"), palette::muted);
    for (const TeamSummary& team : teams) {
        write("● " + teamName(teams_, team.team), palette::team(teams_, team.team));
    }
}

} // namespace muster::editor
