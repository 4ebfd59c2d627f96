// The debugger's place in the window.
#pragma once

#include "editor_ui/window/shell.h"

namespace muster::editor {

/// The inspector, the drawer's panels, and the actions that go with them.
void addDebugging(Shell& shell);

} // namespace muster::editor
