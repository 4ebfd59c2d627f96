// The overlays that colour the whole crowd. Each gives only its legend: the crowd takes the colours itself.
#pragma once

#include "core/lod/render_lod.h"
#include "editor_ui/viewport/view.h"

namespace muster::editor {

Legend drawPressure(const View& view, Sketch& sketch);

/// Render levels are the viewport's own, and say how an agent is drawn.
Legend drawLod(const View& view, Sketch& sketch);
QColor levelColour(RenderLevelId level);

/// Logic levels are the run's own, and say how often an agent thinks.
Legend drawLogicLod(const View& view, Sketch& sketch);
/// Bright at a viewer, and dark beyond the scenario's last level.
QColor logicLevelColour(const Scenario& scenario, std::size_t level);

} // namespace muster::editor
