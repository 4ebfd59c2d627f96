// The features that take a battle beyond the editor.
#pragma once

#include "editor_ui/window/shell.h"

namespace muster::editor {

void addExporting(Shell& shell);
void addSweeping(Shell& shell);

} // namespace muster::editor
