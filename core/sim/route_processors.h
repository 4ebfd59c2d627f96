// The processor that keeps every agent's route planned.
#pragma once

#include "core/sim/processors.h"

namespace muster {

template <Number Real>
void addRouteProcessors(TickProcessors<Real>& processors);

} // namespace muster
