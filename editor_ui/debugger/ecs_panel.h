// How agents are stored: the tables, their fragments' fields, and the selected agent's values.
#pragma once

#include "editor_ui/debugger/debug_panel.h"

namespace muster::editor {

DebugPanel* makeEcsPanel(Debugger& debugger);

} // namespace muster::editor
