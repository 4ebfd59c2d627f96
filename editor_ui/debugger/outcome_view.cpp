#include "editor_ui/debugger/outcome_view.h"

#include "editor_ui/debugger/debugger.h"
#include "editor_ui/panels/number_text.h"
#include "editor_ui/panels/text.h"

#include <QBoxLayout>

namespace muster::editor {
namespace {

QString winnerOf(const std::optional<Outcome>& outcome, const Scenario& scenario) {
    if (!outcome) {
        return QObject::tr("none");
    }
    const QString when = minutesAndSeconds(outcome->tick / scenario.sim.tickRate);
    return outcome->winner ? teamName(scenario.teams, *outcome->winner) + ", " + when
                           : QObject::tr("a draw, %1").arg(when);
}

std::vector<RowList::Row> outcomeRows(const StatsTotals& ours, const StatsTotals& theirs,
                                      const Scenario& scenario) {
    std::vector<RowList::Row> rows;
    const auto add = [&](const QString& title, const QString& first, const QString& second) {
        rows.push_back({{title, first, second}, {}, std::nullopt, first != second});
    };
    const auto count = [&](const QString& title, std::size_t first, std::size_t second) {
        add(title, QString("%L1").arg(first), QString("%L1").arg(second));
    };
    count(QObject::tr("Incidents"), ours.incidents, theirs.incidents);
    count(QObject::tr("Held up in all, s"), ours.secondsHeldUp, theirs.secondsHeldUp);
    count(QObject::tr("Still under way"), ours.last->underWay, theirs.last->underWay);
    std::map<TeamId, std::array<std::size_t, 2>> alive;
    for (const StatsTotals* side : {&ours, &theirs}) {
        for (const TeamReport& team : side->last->teams) {
            alive[team.team][side == &ours ? 0 : 1] = team.alive;
        }
    }
    for (const auto& [team, counts] : alive) {
        count(QObject::tr("Alive, %1").arg(teamName(scenario.teams, team)), counts[0], counts[1]);
    }
    if (ours.last->outcome || theirs.last->outcome) {
        add(QObject::tr("Winner"), winnerOf(ours.last->outcome, scenario),
            winnerOf(theirs.last->outcome, scenario));
    }
    return rows;
}

TimePlot::Curve underWayCurve(const RunStats& stats, const QString& name, const QColor& colour) {
    TimePlot::Curve curve{name, colour};
    for (const auto& second : stats.seconds) {
        curve.points.append(QPointF(second->tick, static_cast<double>(second->underWay)));
    }
    return curve;
}

} // namespace

OutcomeView::OutcomeView(Debugger& debugger)
    : debugger_(&debugger),
      table_(new RowList("outcomes",
                         {{"Outcome", "From where the runs part, as far as both are computed"},
                          {"Original", "The document's own run", true},
                          {"Fork", "", true}},
                         debugger.highlight)),
      plot_(new TimePlot(debugger.run, debugger.playback)) {
    table_->setHint(tr("The two runs' outcomes will stand here, side by side."));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(2);
    column->addWidget(table_, 3);
    column->addWidget(plot_, 2);
}

void OutcomeView::compare(const RunPair& runs) {
    const Prefetcher& prefetcher = debugger_->prefetcher;
    const int rate = debugger_->run.tickRate();
    const Tick last = std::min(prefetcher.statsOfOriginal().reached, prefetcher.statsOfOther().reached);
    const StatsTotals ours = totalsOf(prefetcher.statsOfOriginal(), runs.forkTick(), last);
    const StatsTotals theirs = totalsOf(prefetcher.statsOfOther(), runs.forkTick(), last);
    const bool hasBoth = ours.last && theirs.last;
    const QString other = runs.other && !runs.forked ? tr("Other") : tr("Fork");
    table_->headerItem()->setText(0, hasBoth ? tr("Up to %1").arg(minutesAndSeconds(last / rate))
                                             : tr("Outcome"));
    table_->headerItem()->setText(2, other);
    table_->setRows(hasBoth ? outcomeRows(ours, theirs, debugger_->document.scenario())
                            : std::vector<RowList::Row>());
    plot_->setVisible(hasBoth);
    plot_->plot(
        tr("Under way"), {debugger_->run.firstTick(), debugger_->run.horizon()}, 10 * rate,
        {underWayCurve(prefetcher.statsOfOriginal(), tr("Original"), palette::muted),
         underWayCurve(runs.forked ? prefetcher.stats() : prefetcher.statsOfOther(), other, palette::green)});
}

} // namespace muster::editor
