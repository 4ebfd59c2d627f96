// The processors of a battle: triggers and orders, then brains, then blows.
#pragma once

#include "core/sim/processors.h"

namespace muster {

template <Number Real>
void addBattleProcessors(TickProcessors<Real>& processors);

} // namespace muster
