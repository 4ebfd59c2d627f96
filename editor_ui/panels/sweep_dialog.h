// Runs or loads a sweep, plots it, and opens any of its runs. It keeps its results while it is hidden.
#pragma once

#include "core/trials/sweep_summary.h"
#include "editor_ui/document/sweeper.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QProgressBar;
class QTreeWidget;

namespace muster::editor {

class HeatMap;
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

    /// With two axes or more, the last two make a heat map. Otherwise it is a plot of the one.
    bool isHeatMap() const { return sweeper_.sweep()->plan.axes.size() > 1; }
    /// How many points are shown together. They differ in the axes of the picture alone.
    std::size_t sliceSize() const;
    void listTeams(std::span<const PointSummary> points);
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
    /// Whose wins the heat map shows.
    QComboBox* team_;
    SweepPlot* plot_;
    HeatMap* heatMap_;
    QTreeWidget* runs_;
    QProgressBar* progress_;
    QLabel* status_;
    QLabel* error_;
};

} // namespace muster::editor
