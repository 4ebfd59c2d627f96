// Plays the matchup matrix, shows it as a heat map, and opens any of its battles. It keeps its results while
// it is hidden.
#pragma once

#include "editor_ui/document/matchup_study.h"

#include <QDialog>

class QLabel;
class QProgressBar;
class QSpinBox;

namespace muster::editor {

class HeatMap;

class MatchupDialog : public QDialog {
    Q_OBJECT

public:
    /// `mayReplace` is asked before a battle takes the open document's place.
    MatchupDialog(QWidget& window, Document& document, std::function<bool()> mayReplace);

protected:
    void showEvent(QShowEvent* /*event*/) override { showNotes(); }

private:
    void arrange();
    void runOrStop();
    void openBattle();
    void report(const Problems& problems);
    void showMatchups();
    void showSelection();
    void showNotes();

    MatchupStudy study_;
    std::function<bool()> mayReplace_;
    QSpinBox* seeds_;
    QSpinBox* size_;
    QSpinBox* seconds_;
    QPushButton* run_;
    QPushButton* open_;
    HeatMap* matrix_;
    QProgressBar* progress_;
    QLabel* selection_;
    QLabel* notes_;
};

} // namespace muster::editor
