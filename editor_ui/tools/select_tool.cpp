#include "editor_ui/tools/select_tool.h"

namespace muster::editor {

bool SelectTool::click(const InputState& input) {
    if (input.button != Qt::LeftButton) {
        return false;
    }
    const std::optional<AgentId> agent = view_->agentUnder(input.pixel);
    document_->select(agent ? Selection(*agent) : Selection());
    return true;
}

bool SelectTool::doubleClick(const InputState& input) {
    if (input.button != Qt::LeftButton) {
        return false;
    }
    view_->frameSelection(document_->selection());
    return true;
}

} // namespace muster::editor
