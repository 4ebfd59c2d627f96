// What went wrong in the run so far, the heat maps, and who the selected agent waits for.
#pragma once

#include "editor_ui/debugger/debug_panel.h"
#include "editor_ui/debugger/row_list.h"
#include "editor_ui/document/shrinker.h"

namespace muster::editor {

class IncidentsPanel : public DebugPanel {
public:
    IncidentsPanel(Debugger& debugger, IncidentShrinker& shrinker);

private:
    void display(const Frame& frame) override;
    void requestExtras(FrameExtras& extras, bool inView) override;
    void listIncidents();
    QWidget* makeHeatBox();
    /// For the incident of the current row.
    QAction* makeShrinkAction(IncidentShrinker& shrinker);
    const Incident* currentIncident() const;

    QLabel* status_;
    RowList* incidents_;
    QLabel* cause_;
    RowList* chain_;
    bool isStale_ = true;
};

} // namespace muster::editor
