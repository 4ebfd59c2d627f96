// What a run does when fragments come and go.
#pragma once

#include "core/sim/run.h"

namespace muster {

template <Number Real>
ecs::Observers<Run<Real>> tickObservers();

} // namespace muster
