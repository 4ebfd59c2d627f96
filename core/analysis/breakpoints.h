// Searching a run, either way in time, for the tick at which a condition comes true.
#pragma once

#include "core/analysis/condition.h"
#include "core/timeline/timeline.h"

namespace muster {

struct BreakpointHit {
    Tick tick = 0;
    /// The lowest id for which a condition holds at that tick and did not at the one before.
    AgentId agent{};
    /// Its place in the list.
    std::size_t condition = 0;
};

/// The hit nearest to `from`, but not at it, on the way to `limit`, which may lie before or after it. Empty
/// if there is none, or if cancelled. It only visits ticks, so the timeline's keyframes stay where they were.
std::optional<BreakpointHit> findHit(Timeline& timeline, std::span<const Condition> conditions, Tick from,
                                     Tick limit, const Timeline::Progress& progress = {});

} // namespace muster
