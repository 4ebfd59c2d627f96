// The processors of the group "battle": triggers and orders, then minds, then blows.
#pragma once

#include "core/sim/processors.h"

namespace muster {

template <Number Real>
void addBattleProcessors(TickProcessors<Real>& processors);

} // namespace muster
