#include "editor_ui/panels/balance_panel.h"

#include "core/base/files.h"
#include "editor_ui/panels/controls.h"
#include "editor_ui/panels/text.h"
#include "editor_ui/viewport/palette.h"

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QHeaderView>
#include <QScrollBar>
#include <QTableView>

namespace muster::editor {

BalancePanel::BalancePanel(Document& document, const QList<QAction*>& actions)
    : model_(document),
      grid_(new QTableView),
      search_(searchBox("findColumn", tr("Find columns"))),
      everyField_(new QCheckBox(tr("Every field"))),
      target_(new QComboBox),
      outcome_(plainLabel()) {
    setAttribute(Qt::WA_StyledBackground);
    sorted_.setSourceModel(&model_);
    sorted_.setSortRole(BalanceModel::sortRole);
    // A row must not run from under the cell that was just typed in.
    sorted_.setDynamicSortFilter(false);
    grid_->setObjectName("balanceGrid");
    grid_->setModel(&sorted_);
    grid_->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    grid_->setSortingEnabled(true);
    grid_->setWordWrap(false);
    grid_->verticalHeader()->setDefaultSectionSize(21);
    grid_->verticalHeader()->hide();
    grid_->installEventFilter(this);
    search_->setClearButtonEnabled(true);
    search_->setMaximumWidth(220);
    everyField_->setToolTip(tr("Also show the fields that every archetype leaves at the default"));
    target_->setObjectName("balanceTarget");
    target_->setToolTip(tr("The archetype that damage a second and time to kill are worked out against"));
    target_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    target_->setMinimumContentsLength(10);
    outcome_->setObjectName("balanceOutcome");
    outcome_->setWordWrap(true);
    outcome_->hide();

    auto* bar = new QHBoxLayout;
    bar->addWidget(search_, 2);
    bar->addWidget(everyField_);
    bar->addSpacing(12);
    bar->addWidget(plainLabel(tr("Against"), TextRole::Muted));
    bar->addWidget(target_);
    bar->addStretch(1);
    for (QAction* action : actions) {
        bar->addWidget(actionButton(action));
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 4, 4, 0);
    layout->setSpacing(3);
    layout->addLayout(bar);
    layout->addWidget(outcome_);
    layout->addWidget(grid_, 1);

    // The names stay in view when their column is scrolled away.
    connect(grid_->horizontalScrollBar(), &QScrollBar::valueChanged, this,
            [this](int first) { grid_->verticalHeader()->setVisible(first > 0); });
    connect(search_, &QLineEdit::textChanged, this, [this] { chooseColumns(false); });
    connect(everyField_, &QCheckBox::toggled, this, [this] { chooseColumns(false); });
    connect(target_, &QComboBox::activated, this,
            [this](int row) { model_.setTarget(row > 0 ? target_->itemText(row).toStdString() : ""); });
    connect(&document, &Document::replaced, this, [this, &document] {
        outcome_->hide();
        listTargets(document.scenario());
        chooseColumns(false);
    });
    connect(&document, &Document::edited, this, [this, &document] {
        outcome_->hide();
        listTargets(document.scenario());
        chooseColumns(true);
    });
    connect(&model_, &BalanceModel::applied, this, &BalancePanel::reportApplied);
    connect(&model_, &BalanceModel::refused, this, &BalancePanel::reportRefused);
}

void BalancePanel::reportApplied(const TableChanges& changes) {
    QStringList lines;
    const auto list = [&lines](const QString& line, const std::vector<std::string>& names) {
        if (!names.empty()) {
            lines.append(line.arg(toQStringList(names).join(", ")));
        }
    };
    list(tr("New archetypes: %1"), changes.added);
    list(tr("Columns that are no field, and were passed over: %1"), changes.ignored);
    showOutcome(lines.join('\n'), palette::muted);
}

void BalancePanel::reportRefused(const Problems& problems) {
    const QString more = problems.size() > 1 ? tr(" (and %1 more)").arg(problems.size() - 1) : QString();
    showOutcome(tr("Nothing was applied. %1%2").arg(toQString(toString(problems.front())), more),
                palette::orange);
}

void BalancePanel::listTargets(const Scenario& scenario) {
    const QStringList names = listedNames(scenario.archetypes);
    target_->clear();
    target_->addItems(QStringList(tr("its own kind")) + names);
    target_->setCurrentIndex(static_cast<int>(names.indexOf(toQString(model_.target()))) + 1);
}

void BalancePanel::showOutcome(const QString& text, const QColor& colour) {
    QPalette colours = outcome_->palette();
    colours.setColor(QPalette::WindowText, colour);
    outcome_->setPalette(colours);
    outcome_->setText(text);
    outcome_->setHidden(text.isEmpty());
}

void BalancePanel::chooseColumns(bool keepsShown) {
    if (!isVisible()) {
        return;
    }
    const QStringList words = search_->text().split(' ', Qt::SkipEmptyParts);
    for (int column = 0; column < model_.columnCount({}); ++column) {
        const QString path = model_.headerData(column, Qt::Horizontal, Qt::EditRole).toString();
        const bool found = std::ranges::any_of(
            words, [&](const QString& word) { return path.contains(word, Qt::CaseInsensitive); });
        const bool wanted =
            words.empty() ? everyField_->isChecked() || model_.isInUse(column) : found || column == 0;
        // A column that has been shown was sized then.
        const bool wasShown = grid_->columnWidth(column) != grid_->horizontalHeader()->defaultSectionSize();
        if (wanted && (grid_->isColumnHidden(column) || !keepsShown || column == 0)) {
            grid_->showColumn(column);
            grid_->resizeColumnToContents(column);
        } else if (!wanted && !(keepsShown && wasShown)) {
            grid_->hideColumn(column);
        }
    }
}

std::vector<int> BalancePanel::shownColumnsFrom(int first) const {
    std::vector<int> columns;
    for (int column = first; column < sorted_.columnCount(); ++column) {
        if (!grid_->isColumnHidden(column)) {
            columns.push_back(column);
        }
    }
    return columns;
}

void BalancePanel::copy() const {
    std::set<int> rows;
    std::set<int> columns;
    for (const QModelIndex& cell : grid_->selectionModel()->selectedIndexes()) {
        if (!grid_->isColumnHidden(cell.column())) {
            rows.insert(cell.row());
            columns.insert(cell.column());
        }
    }
    // With the names, the copy has a header too, and can come back in any order.
    Sheet sheet(columns.contains(0) && columns.size() > 1 ? 1 : 0);
    for (const int column : sheet.empty() ? std::set<int>() : columns) {
        sheet.front().push_back(
            sorted_.headerData(column, Qt::Horizontal, Qt::EditRole).toString().toStdString());
    }
    for (const int row : rows) {
        SheetRow& cells = sheet.emplace_back();
        for (const int column : columns) {
            const std::string text = sorted_.index(row, column).data(Qt::EditRole).toString().toStdString();
            cells.push_back(BalanceModel::holdsText(column) ? escapeCell(text) : text);
        }
    }
    QGuiApplication::clipboard()->setText(toQString(formatSheet(sheet, '\t')));
}

void BalancePanel::paste() {
    const std::string text = QGuiApplication::clipboard()->text().toStdString();
    const QModelIndexList chosen = grid_->selectionModel()->selectedIndexes();
    if (hasTableHeader(text) || chosen.empty()) {
        model_.apply(tr("Paste a table"), text);
        return;
    }
    // Bare cells go in from the selection's corner, so they are given the names and the header of that place.
    const QModelIndex corner = std::ranges::min(chosen, std::less<>());
    const std::vector<int> columns = shownColumnsFrom(corner.column());
    Sheet sheet = parseSheet(text, '\t');
    std::size_t width = 0;
    for (int row = corner.row(); SheetRow & cells : sheet) {
        width = std::max(width, cells.size());
        if (corner.column() > 0) {
            cells.insert(cells.begin(), escapeCell(sorted_.index(row++, 0).data().toString().toStdString()));
        }
    }
    SheetRow header(corner.column() > 0 ? 1 : 0, std::string(nameHeading));
    for (const int column : std::span(columns).first(std::min(width, columns.size()))) {
        header.push_back(sorted_.headerData(column, Qt::Horizontal, Qt::EditRole).toString().toStdString());
    }
    sheet.insert(sheet.begin(), header);
    model_.apply(tr("Paste cells"), formatSheet(sheet, '\t'));
}

void BalancePanel::importFile(const std::filesystem::path& file) {
    try {
        model_.apply(tr("Import %1").arg(fileNameOf(file)), readFile(file, mostTableBytes), file);
    } catch (const InputError& error) {
        reportRefused(error.problems());
    }
}

bool BalancePanel::eventFilter(QObject* /*watched*/, QEvent* event) {
    const auto* key = event->type() == QEvent::KeyPress || event->type() == QEvent::ShortcutOverride
                          ? dynamic_cast<QKeyEvent*>(event)
                          : nullptr;
    if (key == nullptr) {
        return false;
    }
    if (event->type() == QEvent::ShortcutOverride) {
        // Digits and arrows are the grid's here, not the overlays' and the timeline's.
        const bool isPlain = !key->modifiers().testFlag(Qt::ControlModifier) && key->key() != Qt::Key_Space &&
                             (key->key() < Qt::Key_F1 || key->key() == Qt::Key_F2);
        event->setAccepted(isPlain);
        return isPlain;
    }
    if (key->matches(QKeySequence::Copy)) {
        copy();
    } else if (key->matches(QKeySequence::Paste)) {
        paste();
    } else {
        return false;
    }
    return true;
}

} // namespace muster::editor
