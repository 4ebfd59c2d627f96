// Lists the agents for which a condition holds at the tick on show, and marks them in the viewport.
#pragma once

#include "editor_ui/debugger/debug_panel.h"
#include "editor_ui/debugger/row_list.h"

class QLineEdit;

namespace muster::editor {

class FindPanel : public DebugPanel {
public:
    explicit FindPanel(Debugger& debugger);

private:
    void display(const Frame& frame) override;
    void requestExtras(FrameExtras& extras, bool inView) override;

    QLineEdit* filter_;
    QLabel* count_;
    RowList* matches_;
};

} // namespace muster::editor
