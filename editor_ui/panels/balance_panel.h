// The panel with all archetypes in one grid, which copies to and pastes from a spreadsheet.
#pragma once

#include "editor_ui/panels/balance_model.h"

#include <QSortFilterProxyModel>
#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QTableView;

namespace muster::editor {

class BalancePanel : public QWidget {
    Q_OBJECT

public:
    /// `actions` become buttons.
    BalancePanel(Document& document, const QList<QAction*>& actions);

    void importFile(const std::filesystem::path& file);

protected:
    /// Takes the grid's copy and paste.
    bool eventFilter(QObject* watched, QEvent* event) override;
    void showEvent(QShowEvent* /*event*/) override { chooseColumns(false); }

private:
    /// `keepsShown` leaves a column that an edit has just put back to its default.
    void chooseColumns(bool keepsShown);
    void listTargets(const Scenario& scenario);
    std::vector<int> shownColumnsFrom(int first) const;
    void copy() const;
    void paste();
    void reportApplied(const TableChanges& changes);
    void reportRefused(const Problems& problems);
    void showOutcome(const QString& text, const QColor& colour);

    BalanceModel model_;
    QSortFilterProxyModel sorted_;
    QTableView* grid_;
    QLineEdit* search_;
    QCheckBox* everyField_;
    QComboBox* target_;
    QLabel* outcome_;
};

} // namespace muster::editor
