// A list of conditions, and the search for the tick at which one of them comes true, either way in time.
#pragma once

#include "editor_ui/debugger/debug_panel.h"
#include "editor_ui/document/background_timelines.h"

class QHBoxLayout;
class QLabel;
class QLineEdit;
class QListWidget;

namespace muster::editor {

class BreakpointsPanel : public DebugPanel {
public:
    explicit BreakpointsPanel(Debugger& debugger);

    /// Its buttons, for the actions that search back and forward.
    void addButtons(QAction* previous, QAction* next);
    /// From the playhead to the start, or to the end of the timeline.
    void search(TimeDirection direction);

private:
    void display(const Frame& /*frame*/) override {}
    bool add();

    QLineEdit* box_;
    QListWidget* list_;
    QLabel* result_;
    QHBoxLayout* top_;
    /// Only the worker's jobs use it, so it needs no lock.
    std::shared_ptr<BackgroundTimelines> timelines_ = std::make_shared<BackgroundTimelines>();
    Worker worker_;
};

} // namespace muster::editor
