// Each team's win rate, with its confidence interval, across the values of one field.
#pragma once

#include "core/trials/sweep_summary.h"

#include <QWidget>

namespace muster::editor {

class SweepPlot : public QWidget {
    Q_OBJECT

public:
    SweepPlot();

    /// A column for each label. A column with no runs yet has an empty summary.
    void setColumns(QString title, QStringList labels, std::vector<PointSummary> points);
    void setTeams(std::vector<TeamSpec> teams) { teams_ = std::move(teams); }
    int selected() const { return selected_; }
    QPointF positionOf(int column, double rate) const;

Q_SIGNALS:
    void selectionChanged();

protected:
    void paintEvent(QPaintEvent* /*event*/) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QRectF area() const;
    double columnWidth() const { return area().width() / static_cast<double>(labels_.size()); }
    void select(int column);
    void paintAxes(QPainter& painter) const;
    void paintTeam(QPainter& painter, std::size_t nth, std::size_t teams) const;
    void paintLegend(QPainter& painter, std::span<const TeamSummary> teams) const;

    QString title_;
    QStringList labels_;
    std::vector<PointSummary> points_;
    std::vector<TeamSpec> teams_;
    int selected_ = 0;
};

} // namespace muster::editor
