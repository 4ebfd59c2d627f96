// The actions that turn overlays on and off.
#pragma once

#include "editor_ui/window/shell.h"

class QToolBar;

namespace muster::editor {

/// Adds the overlays to the View menu, and to `bar` a list for each group of them: those of the selected
/// agent, of the crowd and of the map.
void addOverlayActions(Shell& shell, QToolBar& bar);

} // namespace muster::editor
