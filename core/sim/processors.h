// The processors of a tick, and their order.
#pragma once

#include "core/ecs/schedule.h"
#include "core/sim/run.h"

namespace muster {

/// `Start` runs once, and makes tick 0.
enum class TickPhase : std::uint8_t { Start, Prepare, MoveFirst, MoveRest, Merge };

template <Number Real>
using TickProcessors = std::vector<ecs::Processor<Run<Real>, TickPhase>>;

template <Number Real>
ecs::Schedule<Run<Real>, TickPhase> tickSchedule(ecs::Role role);

} // namespace muster
