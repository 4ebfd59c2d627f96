#include "editor_ui/panels/matchup_dialog.h"

#include "editor_ui/panels/controls.h"
#include "editor_ui/panels/heat_map.h"
#include "editor_ui/panels/text.h"

#include <QBoxLayout>
#include <QProgressBar>
#include <QPushButton>

namespace muster::editor {
namespace {

QString describeMatchup(const Matchups& matchups, std::size_t row, std::size_t column,
                        const MatchupRecord& record) {
    const auto army = [&](std::size_t contender, int count) {
        return QString("%L1 × ").arg(count) + toQString(matchups.plan.contenders[contender].name);
    };
    QString text =
        QObject::tr("%1 against %2: ").arg(army(row, record.count), army(column, record.enemyCount)) +
        QObject::tr("won %1, drew %2, lost %3. Cost left: %4% against %5%.")
            .arg(record.wins)
            .arg(record.draws)
            .arg(record.losses)
            .arg(qRound(100 * record.left))
            .arg(qRound(100 * record.enemyLeft));
    if (record.timeouts > 0) {
        text += ' ' + QObject::tr("* %1 ran out of time, and went by the cost left.").arg(record.timeouts);
    }
    return text;
}

HeatMapContent::Cell matchupCellOf(const Matchups& matchups, std::size_t row, std::size_t column) {
    const std::optional<MatchupRecord> record = matchups.recordOf(row, column);
    if (!record) {
        return {};
    }
    return {(1 + record->margin()) / 2,
            QString::asprintf("%+d", qRound(100 * record->margin())) + (record->timeouts > 0 ? "*" : ""),
            QObject::tr("wins %1%").arg(qRound(100 * record->winRate())),
            describeMatchup(matchups, row, column, *record)};
}

HeatMapContent matrixOf(const Matchups& matchups) {
    HeatMapContent matrix{.rowTitle = QObject::tr("This archetype"),
                          .columnTitle = QObject::tr("against this one, at equal cost"),
                          .colours = HeatMapContent::Colours::Diverging,
                          .legendTitle = QObject::tr("The row's percentage of cost left, less the column's:"),
                          .low = QObject::tr("-100, the row loses"),
                          .high = QObject::tr("+100, the row wins")};
    const std::vector<Contender>& contenders = matchups.plan.contenders;
    for (std::size_t row = 0; row < contenders.size(); ++row) {
        matrix.columns.append(toQString(contenders[row].name));
        matrix.rows.append(matrix.columns.back() + QString(" (%1%2)")
                                                       .arg(contenders[row].cost, 0, 'g', 4)
                                                       .arg(contenders[row].isCostAssumed ? "?" : ""));
        for (std::size_t column = 0; column < contenders.size(); ++column) {
            matrix.cells.push_back(matchupCellOf(matchups, row, column));
        }
    }
    return matrix;
}

} // namespace

MatchupDialog::MatchupDialog(QWidget& window, Document& document, std::function<bool()> mayReplace)
    : QDialog(&window),
      study_(document),
      mayReplace_(std::move(mayReplace)),
      seeds_(integerBox("matchupSeeds", static_cast<int>(MatchupSettings().seeds), 1'000, {},
                        tr("Each seed is played from both sides"))),
      size_(integerBox(
          "matchupSize", MatchupSettings().size, largestMatchupArmy, {},
          tr("If their costs are equal. Otherwise the cheaper side has more, and the dearer fewer."))),
      seconds_(integerBox("matchupSeconds", MatchupSettings().seconds, longestMatchupSeconds, " s",
                          tr("A battle that lasts this long is judged by the cost left"))),
      run_(new QPushButton),
      open_(new QPushButton(tr("Open battle"))),
      matrix_(new HeatMap(tr("Press Run to play every archetype that has an attack against every other,\n"
                             "at equal cost, on an empty field."))),
      progress_(new QProgressBar),
      selection_(plainLabel()),
      notes_(plainLabel({}, TextRole::Warning)) {
    setWindowTitle(tr("Matchups"));
    arrange();
    connect(run_, &QPushButton::clicked, this, &MatchupDialog::runOrStop);
    connect(open_, &QPushButton::clicked, this, &MatchupDialog::openBattle);
    connect(matrix_, &HeatMap::activated, this, &MatchupDialog::openBattle);
    connect(matrix_, &HeatMap::selectionChanged, this, &MatchupDialog::showSelection);
    connect(&study_, &MatchupStudy::changed, this, &MatchupDialog::showMatchups);
    connect(&study_, &MatchupStudy::battleOpened, this, &QWidget::hide);
    connect(&study_, &MatchupStudy::failed, this, &MatchupDialog::report);
    for (const auto signal : {&Document::replaced, &Document::runEdited}) {
        connect(&document, signal, this, [this] {
            if (isVisible()) {
                showNotes();
            }
        });
    }
    showMatchups();
    showSelection();
}

void MatchupDialog::arrange() {
    run_->setObjectName("matchupRun");
    run_->setFixedWidth(84);
    run_->setAutoDefault(false);
    open_->setObjectName("matchupOpen");
    open_->setAutoDefault(false);
    open_->setToolTip(
        tr("Watch the selected cell's first battle. Ctrl+Shift+M comes back to these results."));
    matrix_->setObjectName("matchupMatrix");
    progress_->setTextVisible(false);
    progress_->setFixedWidth(160);
    selection_->setObjectName("matchupSelection");
    selection_->setWordWrap(true);
    notes_->setObjectName("matchupNotes");
    notes_->setWordWrap(true);

    auto* head = new QHBoxLayout;
    for (const auto& [title, box] :
         {std::pair{tr("Seeds"), seeds_}, {tr("Agents a side"), size_}, {tr("Up to"), seconds_}}) {
        head->addWidget(plainLabel(title, TextRole::Muted));
        head->addWidget(box);
        head->addSpacing(8);
    }
    head->addStretch();
    head->addWidget(progress_);
    head->addWidget(run_);
    auto* foot = new QHBoxLayout;
    foot->addWidget(selection_, 1);
    foot->addWidget(open_);
    auto* column = new QVBoxLayout(this);
    column->addLayout(head);
    column->addWidget(notes_);
    column->addWidget(matrix_, 1);
    column->addLayout(foot);
    resize(860, 600);
}

void MatchupDialog::runOrStop() {
    try {
        if (study_.activity()) {
            study_.stop();
        } else {
            study_.start({static_cast<std::size_t>(seeds_->value()), size_->value(), seconds_->value()});
            showNotes();
        }
    } catch (const InputError& error) {
        report(error.problems());
    }
}

void MatchupDialog::openBattle() {
    if (const QPoint cell = matrix_->selected(); open_->isEnabled()) {
        study_.openBattle(static_cast<std::size_t>(cell.y()), static_cast<std::size_t>(cell.x()),
                          mayReplace_);
    }
}

void MatchupDialog::report(const Problems& problems) {
    notes_->setText(toQString(toString(problems.front())));
    notes_->show();
}

void MatchupDialog::showMatchups() {
    const std::optional<Activity>& activity = study_.activity();
    run_->setText(activity ? tr("Stop") : tr("Run"));
    progress_->setVisible(activity.has_value());
    progress_->setValue(activity ? qRound(100 * activity->share.value_or(0)) : 0);
    if (study_.matchups()) {
        matrix_->setContent(matrixOf(*study_.matchups()));
    }
}

void MatchupDialog::showSelection() {
    const HeatMapContent& matrix = matrix_->content();
    const QPoint cell = matrix_->selected();
    open_->setEnabled(cell.x() != cell.y());
    QString text;
    if (!matrix.cells.empty()) {
        text = cell.x() == cell.y()
                   ? tr("Click a cell for its figures, or double-click it to watch its battle.")
                   : matrix_->cellAt(cell).toolTip;
    }
    selection_->setText(text);
}

void MatchupDialog::showNotes() {
    QStringList notes;
    if (study_.isOutOfDate()) {
        notes.append(tr("The archetypes have changed since these were played."));
    }
    if (study_.matchups()) {
        notes.append(toQString(describeAssumedCosts(study_.matchups()->plan)));
    }
    notes_->setText(notes.join(' ').trimmed());
    notes_->setHidden(notes_->text().isEmpty());
}

} // namespace muster::editor
