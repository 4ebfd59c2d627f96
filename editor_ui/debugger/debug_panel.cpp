#include "editor_ui/debugger/debug_panel.h"

namespace muster::editor {

DebugPanel::DebugPanel(Debugger& debugger) : debugger_(&debugger) {
    setAttribute(Qt::WA_StyledBackground);
    connect(&debugger.run, &RunController::frameChanged, this, &DebugPanel::refresh);
}

void DebugPanel::setInView(bool inView) {
    inView_ = inView;
    updateExtras();
    refresh();
}

void DebugPanel::updateExtras() {
    FrameExtras extras = debugger_->run.extras();
    requestExtras(extras, inView_);
    debugger_->run.setExtras(extras);
}

void DebugPanel::refresh() {
    if (const std::shared_ptr<const Frame> frame = debugger_->run.frame(); inView_ && frame) {
        display(*frame);
    }
}

} // namespace muster::editor
