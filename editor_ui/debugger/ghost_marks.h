// The other run of a fork or a comparison, drawn so that it never hides the run on show.
#pragma once

#include "editor_ui/viewport/view.h"

namespace muster::editor {

/// A thin ring for each of the other run's agents that stands elsewhere, unless an agent of this run is drawn
/// there. The selected agent's ghost always shows.
Legend drawGhosts(const View& view, Sketch& sketch);

} // namespace muster::editor
