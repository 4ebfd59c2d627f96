// The actions that every document has. Each function adds its own to the menus, and returns those that a
// tool bar shows.
#pragma once

#include "editor_ui/window/shell.h"

namespace muster::editor {

using ActionList = QList<QAction*>;

ActionList addFileActions(Shell& shell);
ActionList addUndoActions(Shell& shell);

ActionList addCameraActions(Shell& shell);
ActionList addTransportActions(Shell& shell);
ActionList addLayoutActions(Shell& shell);
/// What ends the menus, after the features' actions: the list of panels, Quit and About.
void finishMenus(Shell& shell);

} // namespace muster::editor
