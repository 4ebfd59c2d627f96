// How the battle stands at the playhead: who has won, each team's strength, and who has done the damage.
#pragma once

#include "editor_ui/document/run_controller.h"

#include <QWidget>

class QLabel;
class QTreeWidget;

namespace muster::editor {

class ResultsPanel : public QWidget {
    Q_OBJECT

public:
    explicit ResultsPanel(RunController& run);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();

    const RunController* run_;
    QLabel* verdict_;
    QTreeWidget* table_;
};

} // namespace muster::editor
