// The list of recent files, which is kept in the user's settings.
#pragma once

#include "editor_ui/document/origin.h"

#include <QStringList>

namespace muster::editor {

/// Those that were opened or saved lately and are still there, the latest first.
QStringList recentFiles();

/// Samples, and documents that have no file of their own, are left out.
void addRecentFile(const Origin& origin);

} // namespace muster::editor
