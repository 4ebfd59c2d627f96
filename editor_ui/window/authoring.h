// The features that make a battle, a file each.
#pragma once

#include "editor_ui/window/shell.h"

namespace muster::editor {

/// The row of tools with their options, and the Tools menu.
void addTools(Shell& shell);
/// The properties, the history, and what can be done to a selection. The outliner and the library come first.
void addObjectEditing(Shell& shell);
/// The library and the balance table.
void addArchetypeEditing(Shell& shell);
void addProblems(Shell& shell);
/// Importing map files, and whatever else is dropped on the window.
void addImporting(Shell& shell);
/// Offers to reload a file that changed on disk, and to recover edits after a crash.
void addSafeguards(Shell& shell);

/// Shows the offer if an earlier editor left edits behind. Returns whether one did.
bool offerRecovery(Shell& shell);

} // namespace muster::editor
