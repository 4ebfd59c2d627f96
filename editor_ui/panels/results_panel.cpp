#include "editor_ui/panels/results_panel.h"

#include "editor_ui/panels/controls.h"
#include "editor_ui/panels/icons.h"
#include "editor_ui/panels/strength_plot.h"
#include "editor_ui/panels/text.h"
#include "editor_ui/viewport/palette.h"

#include <QHeaderView>
#include <QTreeWidget>
#include <QVBoxLayout>

#include <map>

namespace muster::editor {
namespace {

struct Tally {
    std::size_t alive = 0;
    std::size_t lost = 0;
    std::size_t kills = 0;
    double dealt = 0;
    double taken = 0;

    void add(const ArchetypeReport& report) {
        lost += report.deaths;
        kills += report.kills;
        dealt += report.damageDealt;
        taken += report.damageTaken;
    }
};

struct TeamTally {
    Tally whole;
    std::map<ArchetypeId, Tally> archetypes;
};

std::map<TeamId, TeamTally> talliesOf(const Frame& frame) {
    std::map<TeamId, TeamTally> teams;
    for (const AgentPose& agent : frame.agents) {
        TeamTally& team = teams[agent.team];
        ++team.whole.alive;
        ++team.archetypes[agent.archetype].alive;
    }
    for (const ArchetypeReport& report : frame.report.archetypes) {
        teams[report.team].whole.add(report);
        teams[report.team].archetypes[report.archetype].add(report);
    }
    return teams;
}

QString verdictOf(const Frame& frame) {
    if (frame.outcome) {
        const QString when = QString("%L1").arg(
            static_cast<double>(frame.outcome->tick) / frame.battle->scenario.sim.tickRate, 0, 'f', 1);
        return frame.outcome->winner ? ResultsPanel::tr("%1 won at %2 s")
                                           .arg(teamName(frame.teams(), *frame.outcome->winner), when)
                                     : ResultsPanel::tr("A draw at %1 s").arg(when);
    }
    return frame.report.archetypes.empty() ? ResultsPanel::tr("No blow has landed yet")
                                           : ResultsPanel::tr("No side has won yet");
}

/// Rows are reused, so that scrolling and folding survive a playing run.
QTreeWidgetItem& rowOf(QTreeWidgetItem& parent, int index) {
    if (index == parent.childCount()) {
        auto* row = new QTreeWidgetItem(&parent);
        for (int column = 1; column < parent.treeWidget()->columnCount(); ++column) {
            row->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
        }
        row->setExpanded(true);
    }
    return *parent.child(index);
}

void fillRow(QTreeWidgetItem& row, const QString& name, const Tally& tally) {
    row.setText(0, name);
    row.setToolTip(0, plainToolTip(name));
    int column = 0;
    for (const double figure : {static_cast<double>(tally.alive), static_cast<double>(tally.lost),
                                static_cast<double>(tally.kills), tally.dealt, tally.taken}) {
        row.setText(++column, QString("%L1").arg(figure, 0, 'f', 0));
    }
}

QTreeWidget* makeTallyTable() {
    const std::array<std::pair<QString, QString>, 6> columns{
        {{ResultsPanel::tr("Archetype"), ResultsPanel::tr("Each team, and its archetypes")},
         {ResultsPanel::tr("Alive"), ResultsPanel::tr("Agents that live at the playhead")},
         {ResultsPanel::tr("Lost"), ResultsPanel::tr("Agents that have been killed")},
         {ResultsPanel::tr("Kills"), ResultsPanel::tr("Agents that they have killed")},
         {ResultsPanel::tr("Dealt"), ResultsPanel::tr("Damage dealt after armour, in hit points")},
         {ResultsPanel::tr("Taken"), ResultsPanel::tr("Damage taken after armour, in hit points")}}};
    auto* table = new QTreeWidget;
    table->setColumnCount(columns.size());
    for (int column = 0; const auto& [title, help] : columns) {
        table->headerItem()->setText(column, title);
        table->headerItem()->setToolTip(column, help);
        table->headerItem()->setTextAlignment(column, (column == 0 ? Qt::AlignLeft : Qt::AlignRight) |
                                                          Qt::AlignVCenter);
        table->header()->setSectionResizeMode(column, column == 0 ? QHeaderView::Stretch
                                                                  : QHeaderView::ResizeToContents);
        ++column;
    }
    table->header()->setStretchLastSection(false);
    table->setObjectName("results");
    table->setIndentation(14);
    table->setUniformRowHeights(true);
    table->setSelectionMode(QAbstractItemView::NoSelection);
    table->setFocusPolicy(Qt::NoFocus);
    return table;
}

} // namespace

ResultsPanel::ResultsPanel(RunController& run)
    : run_(&run),
      verdict_(plainLabel(tr("Open a battle to see its results"), TextRole::Title)),
      table_(makeTallyTable()) {
    setAttribute(Qt::WA_StyledBackground);
    verdict_->setObjectName("verdict");
    verdict_->setContentsMargins(10, 8, 10, 0);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(verdict_);
    column->addWidget(new StrengthPlot(run), 1);
    column->addWidget(table_, 2);
    connect(&run, &RunController::frameChanged, this, &ResultsPanel::refresh);
}

void ResultsPanel::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void ResultsPanel::refresh() {
    if (!isVisible() || !run_->frame()) {
        return;
    }
    const Frame& frame = *run_->frame();
    verdict_->setText(verdictOf(frame));
    int teams = 0;
    for (const auto& [id, team] : talliesOf(frame)) {
        QTreeWidgetItem& teamRow = rowOf(*table_->invisibleRootItem(), teams++);
        fillRow(teamRow, teamName(frame.teams(), id), team.whole);
        teamRow.setIcon(0, teamIcon(frame.teams(), id));
        int rows = 0;
        for (const auto& [archetype, tally] : team.archetypes) {
            fillRow(rowOf(teamRow, rows++),
                    toQString(frame.battle->scenario.archetypes[indexOf(archetype)].name), tally);
        }
        resizeChildren(teamRow, rows);
    }
    resizeChildren(*table_->invisibleRootItem(), teams);
}

} // namespace muster::editor
