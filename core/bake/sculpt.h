// Sculpting strokes, applied to the ground's heights.
#pragma once

#include "core/math/hash.h"
#include "core/scenario/map_strokes.h"
#include "core/world/world_data.h"

namespace muster {

/// Level ground at z = 0, with samples enough to sculpt.
Heightmap levelHeightmap(const Box2x& bounds);

/// `origin` is the map's centre, which the heightmap is relative to.
void sculpt(Heightmap& terrain, const SculptStroke& stroke, Vec2d origin);

/// How much work that is.
std::size_t samplesVisited(const Heightmap& terrain, const SculptStroke& stroke, Vec2d origin);

/// Adds to each tile's key the heights that its cells depend on, so that a stroke rebakes only its own tiles.
void keyByHeights(std::vector<Hash>& tileKeys, const Lattice& lattice, const Heightmap& terrain);

} // namespace muster
