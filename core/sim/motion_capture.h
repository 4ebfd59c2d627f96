// The part of a frame that every tick changes, rounded in SIMD lanes.
#pragma once

#include "core/agents/fragments.h"
#include "core/sim/drawn_frame.h"

namespace muster {

/// Where each agent of a chunk goes.
using DrawnRows = std::span<DrawnAgent* const>;

/// Fills in positions, steps, yaws and tilts, from that chunk's columns.
template <Number Real>
void captureMotions(DrawnRows rows, const Pose<Real>* poses, const Motion<Real>* motions, float tickSeconds);

} // namespace muster
