#include "editor_ui/tools/look_tool.h"

namespace muster::editor {

bool LookTool::click(const InputState& input) {
    if (input.button != Qt::LeftButton) {
        return false;
    }
    const std::optional<AgentId> agent = view_->agentUnder(input.pixel);
    document_->select(agent ? Selection(*agent) : Selection());
    return true;
}

bool LookTool::doubleClick(const InputState& input) {
    if (input.button != Qt::LeftButton) {
        return false;
    }
    view_->frameSelection(document_->selection());
    return true;
}

} // namespace muster::editor
