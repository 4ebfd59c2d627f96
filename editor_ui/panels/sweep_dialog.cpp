#include "editor_ui/panels/sweep_dialog.h"

#include "core/trials/sweep_files.h"
#include "editor_ui/document/folders.h"
#include "editor_ui/panels/heat_map.h"
#include "editor_ui/panels/icons.h"
#include "editor_ui/panels/sweep_form.h"
#include "editor_ui/panels/sweep_plot.h"
#include "editor_ui/panels/text.h"

#include <QComboBox>
#include <QFileDialog>
#include <QHeaderView>
#include <QProgressBar>
#include <QPushButton>
#include <QShortcut>
#include <QTreeWidget>

namespace muster::editor {
namespace {

class RunItem : public QTreeWidgetItem {
public:
    RunItem(const SweepPlan& plan, std::size_t number, const RunResult& result,
            std::span<const TeamSpec> teams)
        : run(number) {
        QStringList winners;
        for (const TeamId team : result.winners) {
            winners.append(teamName(teams, team));
        }
        QStringList alive;
        for (const auto& [team, count] : result.alive) {
            alive.append(QString("%L1").arg(count));
        }
        setText(0, QString::number(plan.seedOf(run)));
        setText(1, winners.isEmpty() ? QObject::tr("nobody") : winners.join(", "));
        setText(2, QString("%L1").arg(result.ticks));
        setText(3, alive.join(" : "));
    }

    std::size_t run;
};

/// Of the last two axes. `points` are row by row, and `nthTeam` counts in their teams.
HeatMapContent winRatesOf(const SweepPlan& plan, std::span<const PointSummary> points, std::size_t nthTeam,
                          const QString& team) {
    const SweepAxis& down = plan.axes.end()[-2];
    HeatMapContent map{.rowTitle = toQString(down.path),
                       .columnTitle = toQString(plan.axes.back().path),
                       .rows = toQStringList(down.values),
                       .columns = toQStringList(plan.axes.back().values),
                       .legendTitle = QObject::tr("Wins of %1:").arg(team),
                       .low = "0%",
                       .high = "100%"};
    for (const PointSummary& point : points) {
        HeatMapContent::Cell& cell = map.cells.emplace_back();
        if (nthTeam < point.teams.size()) {
            const TeamSummary& wins = point.teams[nthTeam];
            cell = {
                wins.winRate, QString("%1%").arg(qRound(100 * wins.winRate)),
                QObject::tr("%1 to %2")
                    .arg(qRound(100 * wins.confidence.low))
                    .arg(qRound(100 * wins.confidence.high)),
                QObject::tr(
                    "%L1 of %L2 runs won, and %L3 undecided. Under the rate is its 95% confidence interval.")
                    .arg(wins.wins)
                    .arg(point.runs)
                    .arg(point.undecided)};
        }
    }
    return map;
}

} // namespace

SweepDialog::SweepDialog(QWidget& window, Document& document, std::function<bool()> mayReplace)
    : QDialog(&window),
      sweeper_(document),
      mayReplace_(std::move(mayReplace)),
      run_(addButton("sweepRun", tr("Run"), tr("Run every value with every seed, on all cores"),
                     &SweepDialog::runOrStop)),
      save_(addButton("sweepSave", tr("Save…"), tr("Write the results as JSON or CSV"), &SweepDialog::save)),
      open_(addButton("sweepOpen", tr("Open run"),
                      tr("Watch the selected run. Ctrl+Shift+W comes back to these results."),
                      &SweepDialog::openRun)),
      form_(new SweepForm(document.scenario(), run_)),
      slice_(new QComboBox),
      team_(new QComboBox),
      plot_(new SweepPlot),
      heatMap_(new HeatMap({})),
      runs_(new QTreeWidget),
      progress_(new QProgressBar),
      status_(plainLabel({}, TextRole::Muted)),
      error_(plainLabel({}, TextRole::Warning)) {
    setWindowTitle(tr("Sweep"));
    arrange();
    connect(&sweeper_, &Sweeper::activityChanged, this, &SweepDialog::showActivity);
    connect(&sweeper_, &Sweeper::runOpened, this, &QWidget::hide);
    connect(&sweeper_, &Sweeper::failed, this, &SweepDialog::report);
    connect(&sweeper_, &Sweeper::changed, this, [this] {
        listSlices();
        showPlot();
    });
    connect(slice_, &QComboBox::activated, this, &SweepDialog::showPlot);
    connect(plot_, &SweepPlot::selectionChanged, this, &SweepDialog::showRuns);
    connect(team_, &QComboBox::activated, this, &SweepDialog::showPlot);
    connect(heatMap_, &HeatMap::selectionChanged, this, &SweepDialog::showRuns);
    connect(heatMap_, &HeatMap::activated, open_, &QPushButton::click);
    connect(runs_, &QTreeWidget::itemDoubleClicked, this, &SweepDialog::openRun);
    // Some desktops activate a row on one click, so Enter is bound by itself.
    auto* enter = new QShortcut(runs_);
    enter->setKeys({Qt::Key_Return, Qt::Key_Enter});
    enter->setContext(Qt::WidgetShortcut);
    connect(enter, &QShortcut::activated, open_, &QPushButton::click);
    for (const auto signal : {&Document::replaced, &Document::edited}) {
        connect(&document, signal, this, [this] {
            if (isVisible()) {
                form_->listFields();
            }
        });
    }
    showActivity();
}

void SweepDialog::showEvent(QShowEvent* /*event*/) {
    form_->listFields();
}

QPushButton* SweepDialog::addButton(const char* name, const QString& title, const QString& help,
                                    void (SweepDialog::*perform)()) const {
    auto* button = new QPushButton(title);
    button->setObjectName(name);
    button->setToolTip(help);
    button->setAutoDefault(false);
    connect(button, &QPushButton::clicked, this, perform);
    return button;
}

void SweepDialog::arrange() {
    run_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    run_->setFixedWidth(84);
    open_->setEnabled(false);
    slice_->setObjectName("sweepSlice");
    slice_->setToolTip(tr("The values of the other fields, for which the plot is drawn"));
    slice_->hide();
    team_->setObjectName("sweepTeam");
    team_->setToolTip(tr("Whose wins the heat map shows"));
    team_->hide();
    heatMap_->setObjectName("sweepHeatMap");
    heatMap_->hide();
    runs_->setObjectName("sweepRuns");
    runs_->setHeaderLabels({tr("Seed"), tr("Winner"), tr("Ticks"), tr("Alive")});
    runs_->setRootIsDecorated(false);
    runs_->setFixedWidth(290);
    runs_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    progress_->setTextVisible(false);
    progress_->setFixedWidth(160);
    error_->setObjectName("sweepError");
    error_->setWordWrap(true);
    error_->hide();

    auto* foot = new QHBoxLayout;
    foot->addWidget(addButton("sweepLoad", tr("Load…"),
                              tr("Plot the JSON results, or the journals, of “muster sweep”"),
                              &SweepDialog::load));
    foot->addWidget(save_);
    foot->addWidget(progress_);
    foot->addWidget(status_, 1);
    foot->addWidget(open_);
    auto* plotted = new QVBoxLayout;
    plotted->addWidget(slice_);
    plotted->addWidget(team_);
    plotted->addWidget(plot_, 1);
    plotted->addWidget(heatMap_, 1);
    auto* middle = new QHBoxLayout;
    middle->addLayout(plotted, 1);
    middle->addWidget(runs_);
    auto* column = new QVBoxLayout(this);
    column->addWidget(form_);
    column->addWidget(error_);
    column->addLayout(middle, 1);
    column->addLayout(foot);
    resize(960, 540);
}

void SweepDialog::runOrStop() {
    error_->hide();
    try {
        sweeper_.activity() ? sweeper_.stop() : sweeper_.start(form_->plan());
    } catch (const InputError& error) {
        report(error.problems());
    }
}

void SweepDialog::load() {
    std::vector<std::filesystem::path> files;
    for (const QString& name : QFileDialog::getOpenFileNames(
             this, tr("Load a sweep"), {}, tr("Results and journals (*.json *.journal);;All files (*)"))) {
        files.push_back(toPath(name));
    }
    if (!files.empty()) {
        error_->hide();
        sweeper_.load(std::move(files));
    }
}

void SweepDialog::save() {
    const QDir folder(folderToOffer(std::filesystem::current_path()));
    const QString name = QFileDialog::getSaveFileName(
        this, tr("Save the results"), folder.filePath("sweep.json"), tr("JSON or CSV (*.json *.csv)"));
    try {
        if (!name.isEmpty()) {
            sweeper_.save(toPath(name));
        }
    } catch (const InputError& error) {
        report(error.problems());
    }
}

void SweepDialog::openRun() {
    error_->hide();
    sweeper_.openRun(static_cast<RunItem*>(runs_->currentItem())->run, mayReplace_);
}

void SweepDialog::report(const Problems& problems) {
    error_->setText(toQString(toString(problems.front())));
    error_->show();
}

std::size_t SweepDialog::sliceSize() const {
    const std::vector<SweepAxis>& axes = sweeper_.sweep()->plan.axes;
    return (axes.empty() ? 1 : axes.back().values.size()) * (isHeatMap() ? axes.end()[-2].values.size() : 1);
}

void SweepDialog::showActivity() {
    const std::optional<Activity>& activity = sweeper_.activity();
    const Sweep* sweep = sweeper_.sweep().get();
    run_->setText(activity ? tr("Stop") : tr("Run"));
    progress_->setVisible(activity.has_value());
    progress_->setValue(activity ? qRound(100 * activity->share.value_or(0)) : 0);
    save_->setEnabled(sweep != nullptr && !sweep->runs.empty());
    if (sweep != nullptr) {
        status_->setText(tr("%L1 of %L2 runs of %3")
                             .arg(sweep->runs.size())
                             .arg(sweep->plan.runCount())
                             .arg(toQString(sweep->plan.name)));
    }
}

void SweepDialog::listSlices() {
    const SweepPlan& plan = sweeper_.sweep()->plan;
    QStringList slices;
    for (std::size_t point = 0; point < plan.pointCount(); point += sliceSize()) {
        const std::vector<std::size_t> coordinates = plan.coordinatesOf(point);
        QStringList settings;
        for (std::size_t axis = 0; axis + 2 < plan.axes.size(); ++axis) {
            settings.append(
                toQString(plan.axes[axis].path + " = " + plan.axes[axis].values[coordinates[axis]]));
        }
        slices.append(settings.join(", "));
    }
    const QString chosen = slice_->currentText();
    slice_->clear();
    slice_->addItems(slices);
    slice_->setCurrentText(chosen);
    slice_->setVisible(plan.axes.size() > 2);
}

void SweepDialog::listTeams(std::span<const PointSummary> points) {
    const std::vector<TeamSpec> teams = sweeper_.teams();
    const int chosen = team_->currentIndex();
    team_->clear();
    for (const TeamSummary& team : points.empty() ? std::vector<TeamSummary>() : points.front().teams) {
        team_->addItem(teamIcon(teams, team.team), teamName(teams, team.team));
    }
    team_->setCurrentIndex(chosen > 0 && chosen < team_->count() ? chosen : 0);
}

void SweepDialog::showPlot() {
    const Sweep& sweep = *sweeper_.sweep();
    std::vector<PointSummary> all = summarize(sweep);
    listTeams(all);
    std::vector<PointSummary> points(sliceSize());
    for (PointSummary& point : all) {
        if (static_cast<int>(point.point / points.size()) == slice_->currentIndex()) {
            points[point.point % points.size()] = std::move(point);
        }
    }
    plot_->setVisible(!isHeatMap());
    heatMap_->setVisible(isHeatMap());
    team_->setVisible(isHeatMap());
    if (isHeatMap()) {
        const auto nthTeam = static_cast<std::size_t>(std::max(team_->currentIndex(), 0));
        heatMap_->setContent(winRatesOf(sweep.plan, points, nthTeam, team_->currentText()));
        return;
    }
    const SweepAxis across = sweep.plan.axes.empty() ? SweepAxis{"", {"as it is"}} : sweep.plan.axes.back();
    plot_->setTeams(sweeper_.teams());
    plot_->setColumns(toQString(across.path), toQStringList(across.values), std::move(points));
}

void SweepDialog::showRuns() {
    if (!sweeper_.sweep()) {
        return;
    }
    const Sweep& sweep = *sweeper_.sweep();
    const QPoint cell = heatMap_->selected();
    const qsizetype chosen =
        isHeatMap() ? cell.y() * heatMap_->content().columns.size() + cell.x() : plot_->selected();
    const std::size_t first = (slice_->currentIndex() * sliceSize() + chosen) * sweep.plan.seeds;
    const int row = runs_->currentIndex().row();
    const std::vector<TeamSpec> teams = sweeper_.teams();
    QList<QTreeWidgetItem*> items;
    std::transform(sweep.runs.lower_bound(first), sweep.runs.lower_bound(first + sweep.plan.seeds),
                   std::back_inserter(items),
                   [&](const auto& run) { return new RunItem(sweep.plan, run.first, run.second, teams); });
    runs_->clear();
    runs_->addTopLevelItems(items);
    runs_->setCurrentItem(items.value(row, items.value(0)));
    open_->setEnabled(!items.isEmpty());
}

} // namespace muster::editor
