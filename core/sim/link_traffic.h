// Who gets on each link, and who waits: see "Links" in docs/navigation.md.
#pragma once

#include "core/sim/run.h"

namespace muster {

/// Forms this tick's queues from the routes, lets the front of each on if there is room, and has the rest
/// stand or look for a shorter queue.
template <Number Real>
void directLinkTraffic(Run<Real>& run);

} // namespace muster
