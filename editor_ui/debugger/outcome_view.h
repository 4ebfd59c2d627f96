// The original run and the other one side by side, over the time that both have been computed for.
#pragma once

#include "editor_ui/debugger/row_list.h"
#include "editor_ui/debugger/time_plot.h"

namespace muster::editor {

class Debugger;

class OutcomeView : public QWidget {
public:
    explicit OutcomeView(Debugger& debugger);

    void compare(const RunPair& runs);

private:
    Debugger* debugger_;
    RowList* table_;
    TimePlot* plot_;
};

} // namespace muster::editor
