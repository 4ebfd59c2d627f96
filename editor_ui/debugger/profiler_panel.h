// What each processor and move section cost in the tick on show.
#pragma once

#include "editor_ui/debugger/debug_panel.h"

namespace muster::editor {

DebugPanel* makeProfilerPanel(Debugger& debugger);

} // namespace muster::editor
