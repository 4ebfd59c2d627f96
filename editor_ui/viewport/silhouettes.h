// A shape for each movement model.
#pragma once

#include "core/scenario/archetype.h"
#include "editor_ui/viewport/geometry.h"

namespace muster::editor {

/// Faces +X, and fits a collider of radius 1 and height 1 with its feet at the origin. A vertex's red is the
/// share of the agent's own colour that it takes, and its green the white that is added.
LitMesh silhouette(MoveModel model);

} // namespace muster::editor
