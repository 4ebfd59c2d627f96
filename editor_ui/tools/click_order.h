// Gives the selection an order by a right click.
#pragma once

#include "editor_ui/tools/tool.h"
#include "editor_ui/tools/tool_context.h"

namespace muster::editor {

/// The selected agents and spawners attack the enemy or the gate there, or else go there.
/// With Shift it adds a waypoint. Returns whether anything was selected that can take an order.
bool orderByClick(const ToolContext& context, const InputState& input);

} // namespace muster::editor
