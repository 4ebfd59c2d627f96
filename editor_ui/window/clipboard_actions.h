// Cut, copy, paste, delete, duplicate and rename.
#pragma once

#include "editor_ui/window/shell.h"

namespace muster::editor {

/// Returns those that a list's context menu offers.
QList<QAction*> addClipboardActions(Shell& shell);

} // namespace muster::editor
