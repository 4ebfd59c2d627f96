// The picture that roughens grass, stone and water.
#pragma once

#include "editor_ui/viewport/geometry.h"

namespace muster::editor {

inline constexpr int noiseTileSide = 128;

/// It repeats without a seam. Each channel has clouds of its own, from the coarsest in red to the finest in
/// alpha.
std::vector<Rgba> makeNoiseTile();

} // namespace muster::editor
