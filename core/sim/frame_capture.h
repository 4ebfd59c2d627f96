// Rounds a run's state to the frame that draws it.
#pragma once

#include "core/sim/drawn_frame.h"
#include "core/sim/run.h"

namespace muster {

template <Number Real>
void captureFrame(const Run<Real>& run, DrawnFrame& frame);

/// Each chunk is captured while its hashing has it in the cache.
template <Number Real>
Hash captureFrameAndHash(const Run<Real>& run, DrawnFrame& frame);

} // namespace muster
