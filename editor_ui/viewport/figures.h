// The figures that stand for agents, and which one an archetype gets.
#pragma once

#include "core/base/enums.h"
#include "core/scenario/archetype.h"
#include "editor_ui/viewport/rig.h"

namespace muster::editor {

/// The one that it names, or else by its move model, build and attack.
Figure figureOf(const Archetype& archetype);

const Rig& rigOf(Figure figure);

} // namespace muster::editor
