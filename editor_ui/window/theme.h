// The editor's one theme.
#pragma once

namespace muster::editor {

/// Gives the application its style, colours, font size and icon.
void applyTheme();

} // namespace muster::editor
