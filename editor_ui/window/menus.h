// Fills the window's menus, tool bar and docks.
#pragma once

#include "editor_ui/window/shell.h"

namespace muster::editor {

void populateWindow(Shell& shell);

} // namespace muster::editor
