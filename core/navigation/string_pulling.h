// String pulling: turns a route of cells and portals into straight legs that bend only round corners.
#pragma once

#include "core/navigation/mobility.h"

namespace muster {

/// Keeps both ends. No shortcut costs more than what it replaces, so a route stays on a road.
std::vector<Vec3x> pullString(const Mobility& mobility, std::vector<Vec3x> points);

} // namespace muster
