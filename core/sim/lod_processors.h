// The processors of logic levels of detail.
#pragma once

#include "core/sim/processors.h"

namespace muster {

template <Number Real>
void addLodProcessors(TickProcessors<Real>& processors);

} // namespace muster
