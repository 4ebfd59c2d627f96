#include "editor_ui/panels/odds_plot.h"

#include "editor_ui/panels/text.h"
#include "editor_ui/viewport/palette.h"

#include <QPainter>

namespace muster::editor {
namespace {

constexpr float intervalOpacity = 0.2F;

/// Allies have the same line, so one is dashed over the other. It also tells teams apart without colour.
KeyShape lineStyleOf(std::size_t team) {
    constexpr std::array shapes{KeyShape::Line, KeyShape::DashedLine, KeyShape::DottedLine};
    return shapes.at(team % shapes.size());
}

int percentOf(double rate) {
    return qRound(100 * rate);
}

class OddsPainter {
public:
    OddsPainter(QPainter& painter, const QRectF& box, const std::function<double(Tick)>& positionOf)
        : painter_(painter), box_(box), positionOf_(positionOf) {}

    void paint(const PlottedOdds& plotted) const {
        painter_.fillRect(QRectF(box_.left(), std::floor(heightOf(0.5)), box_.width(), 1), palette::border);
        painter_.setRenderHint(QPainter::Antialiasing);
        const std::vector<OddsPoint>& points = plotted.odds.points;
        const std::size_t teams = points.front().teams.size();
        const auto colourOf = [&](std::size_t nth) {
            return palette::team(plotted.teams, points.front().teams[nth].team);
        };
        painter_.setPen(Qt::NoPen);
        for (std::size_t nth = 0; nth < teams; ++nth) {
            QPolygonF lower = lineOf(points, nth, [](const TeamOdds& odds) { return odds.confidence.low; });
            std::ranges::reverse(lower);
            painter_.setBrush(palette::faded(colourOf(nth), intervalOpacity));
            painter_.drawPolygon(
                lineOf(points, nth, [](const TeamOdds& odds) { return odds.confidence.high; }) + lower);
        }
        for (std::size_t nth = 0; nth < teams; ++nth) {
            QPolygonF line = lineOf(points, nth, [](const TeamOdds& odds) { return odds.winRate; });
            // The battle is decided at the last point, so its rates hold from there on.
            line.append({std::max(box_.right(), line.back().x()), line.back().y()});
            painter_.setPen(penOf(lineStyleOf(nth), colourOf(nth)));
            painter_.drawPolyline(line);
        }
        if (plotted.odds.turningPoint) {
            mark(*plotted.odds.turningPoint);
        }
    }

private:
    double heightOf(double rate) const {
        // Pixels that keep a line at 0 or 100% whole.
        constexpr double inset = 3;
        return std::lerp(box_.bottom() - inset, box_.top() + inset, rate);
    }

    QPolygonF lineOf(std::span<const OddsPoint> points, std::size_t nth,
                     double (*rateOf)(const TeamOdds&)) const {
        QPolygonF line;
        for (const OddsPoint& point : points) {
            line.append({positionOf_(point.tick), heightOf(rateOf(point.teams[nth]))});
        }
        return line;
    }

    /// On the winner's line, halfway up its rise.
    void mark(const TurningPoint& turn) const {
        const double left = positionOf_(turn.fromTick);
        const double right = positionOf_(turn.tick);
        painter_.fillRect(QRectF(left, box_.top(), right - left, box_.height()),
                          palette::faded(palette::white, 0.1F));
        paintKeyShape(painter_, KeyShape::Ring, palette::white,
                      {(left + right) / 2, heightOf((turn.rateBefore + turn.rateAfter) / 2)});
    }

    QPainter& painter_;
    QRectF box_;
    const std::function<double(Tick)>& positionOf_;
};

} // namespace

void paintOdds(QPainter& painter, const OddsStudy& study, const QRectF& box,
               const std::function<double(Tick)>& positionOf) {
    painter.save();
    painter.setClipRect(box);
    if (const std::optional<Activity>& activity = study.activity()) {
        const double share = activity->share.value_or(0);
        painter.fillRect(QRectF(box.topLeft(), QSizeF(box.width() * share, box.height())), palette::selected);
        painter.setPen(palette::text);
        painter.drawText(box, Qt::AlignCenter, QString("%1: %2%").arg(activity->title).arg(percentOf(share)));
    } else if (study.result()) {
        OddsPainter(painter, box, positionOf).paint(*study.result());
    }
    painter.restore();
}

Track oddsTrackOf(const OddsStudy& study) {
    Track track{
        QObject::tr("Odds"),
        QObject::tr("Each team's chance of winning from each moment, from 0 at the bottom to 100% at the "
                    "top. The band round a line is its 95% interval. The ring is the turning point, "
                    "where the winner's chance rose most.")};
    if (const std::optional<PlottedOdds>& plotted = study.result()) {
        for (const TeamOdds& odds : plotted->odds.points.front().teams) {
            track.key.push_back({teamName(plotted->teams, odds.team),
                                 palette::team(plotted->teams, odds.team), lineStyleOf(track.key.size())});
        }
        if (plotted->odds.turningPoint) {
            track.key.push_back({QObject::tr("turning point"), palette::white, KeyShape::Ring});
        }
    }
    return track;
}

QString describeOddsAt(const PlottedOdds& plotted, Tick tick) {
    const OddsPoint& point = *std::ranges::min_element(
        plotted.odds.points, {}, [&](const OddsPoint& each) { return std::abs(each.tick - tick); });
    QStringList lines{QObject::tr("From tick %L1, %L2 seeds").arg(point.tick).arg(plotted.seeds)};
    for (const TeamOdds& odds : point.teams) {
        // The name is joined on, since `arg` would fill in a "%2" that it holds.
        lines.append(teamName(plotted.teams, odds.team) + QObject::tr(": %1% (%2 to %3%)")
                                                              .arg(percentOf(odds.winRate))
                                                              .arg(percentOf(odds.confidence.low))
                                                              .arg(percentOf(odds.confidence.high)));
    }
    if (point.draws + point.unfinished > 0) {
        lines.append(QObject::tr("%L1 drawn, %L2 unfinished").arg(point.draws).arg(point.unfinished));
    }
    if (const auto& turn = plotted.odds.turningPoint;
        turn && (point.tick == turn->fromTick || point.tick == turn->tick)) {
        lines.append(
            QObject::tr("The turning point is from tick %L1 to %L2").arg(turn->fromTick).arg(turn->tick));
    }
    return lines.join('\n');
}

} // namespace muster::editor
