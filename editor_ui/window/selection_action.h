// What the actions on the selected objects share.
#pragma once

#include "editor_ui/window/shell.h"

namespace muster::editor {

/// The action is enabled while objects that can be copied or deleted are selected, and `perform` is given
/// those.
QAction* addSelectionAction(Shell& shell, const ActionSpec& spec,
                            std::function<void(const ObjectSet&)> perform);

/// The title of an edit. `verb` has "%1" in the objects' place.
QString titleFor(const char* verb, const ObjectSet& objects);

/// Makes an action's keys work only in the viewport and in these panels, so that other panels keep their own.
void confineKeys(Shell& shell, QAction& action, std::initializer_list<QWidget*> panels);

} // namespace muster::editor
