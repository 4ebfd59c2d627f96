// Where each action appears.
#pragma once

#include "editor_ui/window/actions.h"

namespace muster::editor {

void addMenusAndToolBar(QMainWindow& window, Workbench& bench, FileCommands& files, Layouts& layouts,
                        const ActionList& transport);

} // namespace muster::editor
