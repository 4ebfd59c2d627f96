// The panel and the action that attach the editor to a running game.
#pragma once

#include "editor_ui/window/shell.h"

namespace muster::editor {

void addLiveDebugging(Shell& shell);

} // namespace muster::editor
