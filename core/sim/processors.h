// The processors of a tick, and their order.
#pragma once

#include "core/ecs/schedule.h"
#include "core/sim/run.h"

namespace muster {

enum class TickPhase : std::uint8_t { Prepare, MoveFirst, MoveRest, Merge };

template <Number Real>
ecs::Schedule<Run<Real>, TickPhase> tickSchedule();

} // namespace muster
