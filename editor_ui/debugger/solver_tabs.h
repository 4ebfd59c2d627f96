// The four solver panels as tabs, in the order in which they act on a move. The one in view has its overlays
// on.
#pragma once

#include "editor_ui/debugger/debug_panel.h"

class QStackedWidget;

namespace muster::editor {

class SolverTabs : public QWidget {
public:
    /// `maximize` becomes a button beside the tabs.
    SolverTabs(Debugger& debugger, QAction* maximize);

    /// Its dock must tell it, since Qt counts a tab behind another as visible.
    void setInView(bool inView);

private:
    struct Page {
        DebugPanel* panel = nullptr;
        std::vector<OverlayId> overlays;
    };

    void updatePages();

    View* view_;
    QStackedWidget* stack_;
    std::vector<Page> pages_;
    /// Those that it turned on, and so turns off again. Any that the user had on stay on.
    std::vector<OverlayId> turnedOn_;
    bool inView_ = false;
};

} // namespace muster::editor
