// The processors that fill in the host's report. Each runs for some roles only, and none changes the state.
#pragma once

#include "core/sim/processors.h"

namespace muster {

template <Number Real>
void addHostProcessors(TickProcessors<Real>& processors);

} // namespace muster
