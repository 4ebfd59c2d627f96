// The features of the window. Each adds its own actions and panels, from a file of its own.
#pragma once

#include "editor_ui/window/shell.h"

namespace muster::editor {

class DebugPanel;

/// Adds all of those below, in the order of the menus and tabs.
void addFeatures(Shell& shell);

void addExporting(Shell& shell);
/// Sweeps and matchups.
void addSweeping(Shell& shell);
/// The row of tools with their options, and the Tools menu.
void addTools(Shell& shell);
/// Importing map files, and whatever else is dropped on the window.
void addImporting(Shell& shell);
void addProblems(Shell& shell);
/// The library and the balance table.
void addArchetypeEditing(Shell& shell);
/// The properties, the history, and what can be done to a selection. It needs the outliner and the library.
void addObjectEditing(Shell& shell);
/// Orders, victory conditions and expectations.
void addScriptActions(Shell& shell);
/// Offers to reload a file that changed on disk, and to recover edits after a crash.
void addSafeguards(Shell& shell);
/// The inspector, the drawer's panels, and the actions that go with them.
void addDebugging(Shell& shell);
/// How much of a run is computed in the background, and how much of it is kept.
void addHistoryOptions(Shell& shell);
/// Attaching to a running game.
void addLiveDebugging(Shell& shell);

/// Docks a panel of the debugger, and tells it when it is in view.
void addToDrawer(Shell& shell, const char* name, const char* title, DebugPanel* panel,
                 Opens opens = Opens::InDebug, const char* keys = "");

/// Shows the offer to recover edits, if an earlier editor left some behind. Returns whether one did.
bool offerRecovery(Shell& shell);

} // namespace muster::editor
