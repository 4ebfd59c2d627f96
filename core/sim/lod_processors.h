// The processors of logic levels of detail, which make up the groups "lod" and "coasting".
#pragma once

#include "core/sim/processors.h"

namespace muster {

template <Number Real>
void addLodProcessors(TickProcessors<Real>& processors);

} // namespace muster
