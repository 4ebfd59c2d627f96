// Everything that a menu, a button or a shortcut can do.
#pragma once

#include "editor_ui/window/file_commands.h"
#include "editor_ui/window/layouts.h"

#include <QAction>

namespace muster::editor {

/// In the order of the menus.
using ActionList = QList<QAction*>;

/// Each action belongs to `window`, and is named as its icon is.
ActionList fileActions(QWidget& window, Workbench& bench, FileCommands& files);
ActionList historyActions(QWidget& window, Workbench& bench);
ActionList selectionActions(QWidget& window, Workbench& bench, Layouts& layouts);
ActionList cameraActions(QWidget& window, Workbench& bench);
ActionList overlayActions(QWidget& window, View& view);
ActionList transportActions(QWidget& window, Workbench& bench);
ActionList layoutActions(QWidget& window, Layouts& layouts);

} // namespace muster::editor
