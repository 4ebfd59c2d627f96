// The overlay of logic levels of detail, which are the run's own and say how often an agent thinks.
#pragma once

#include "editor_ui/viewport/view.h"

namespace muster::editor {

/// Bright at a viewer, and dark beyond the scenario's last level.
QColor logicLevelColour(const Scenario& scenario, std::size_t level);

/// Only the legend: the crowd takes the colours itself.
Legend drawLogicLod(const View& view, Sketch& sketch);

} // namespace muster::editor
