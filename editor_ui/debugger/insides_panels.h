// The simulation's own workings: what the tick on show cost, and how its agents are stored.
#pragma once

#include "editor_ui/debugger/debug_panel.h"

namespace muster::editor {

DebugPanel* makeProfilerPanel(Debugger& debugger);
DebugPanel* makeEcsPanel(Debugger& debugger);

} // namespace muster::editor
