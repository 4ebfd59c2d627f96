// The processors that bring agents into a run and take them out.
#pragma once

#include "core/sim/processors.h"

namespace muster {

template <Number Real>
void addSpawnProcessors(TickProcessors<Real>& processors);

} // namespace muster
