// The mouse in the viewport, for the debugger: it highlights the selected agent's neighbours and walls, and
// takes the click that an order or a launch waits for.
#pragma once

#include "editor_ui/debugger/debugger.h"
#include "editor_ui/tools/tool.h"

namespace muster::editor {

class DebugTool : public Tool {
public:
    explicit DebugTool(Debugger& debugger) : debugger_(&debugger) {}

    bool click(const InputState& input) override;
    bool hover(const InputState& input) override;
    bool key(Qt::Key key) override;

private:
    Debugger* debugger_;
};

} // namespace muster::editor
