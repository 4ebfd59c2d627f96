// Runs or loads a sweep, plots it, and opens any of its runs. It keeps its results while it is hidden.
#pragma once

#include "editor_ui/document/sweeper.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QProgressBar;
class QTreeWidget;

namespace muster::editor {

class SweepForm;
class SweepPlot;

class SweepDialog : public QDialog {
    Q_OBJECT

public:
    /// `mayReplace` is asked before a run takes the open document's place.
    SweepDialog(QWidget& window, Document& document, std::function<bool()> mayReplace);

protected:
    void showEvent(QShowEvent* /*event*/) override;

private:
    void arrange();
    QPushButton* addButton(const char* name, const QString& title, const QString& help,
                           void (SweepDialog::*perform)()) const;
    void runOrStop();
    void load();
    void save();
    void openRun();
    void report(const Problems& problems);

    /// The points that are plotted together differ in the last axis alone.
    std::size_t columnCount() const;
    void showActivity();
    void listSlices();
    void showPlot();
    void showRuns();

    Sweeper sweeper_;
    std::function<bool()> mayReplace_;
    QPushButton* run_;
    QPushButton* save_;
    QPushButton* open_;
    SweepForm* form_;
    QComboBox* slice_;
    SweepPlot* plot_;
    QTreeWidget* runs_;
    QProgressBar* progress_;
    QLabel* status_;
    QLabel* error_;
};

} // namespace muster::editor
