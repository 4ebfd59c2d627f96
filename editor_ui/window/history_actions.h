// The actions that say how much of a run is computed in the background, and how much of it is kept.
#pragma once

#include "editor_ui/window/shell.h"

namespace muster::editor {

void addHistoryOptions(Shell& shell);

} // namespace muster::editor
