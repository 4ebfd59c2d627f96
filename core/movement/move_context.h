// What every agent's move reads, and none writes.
#pragma once

#include "core/agents/ground_speeds.h"
#include "core/agents/settings.h"
#include "core/movement/section_timer.h"
#include "core/navigation/navigator.h"

namespace muster {

template <Number Real>
struct MoveContext {
    const World& world;
    const Navigator& navigator;
    const RouteStore& routes;
    const Physics<Real>& physics;
    const GroundSpeeds& groundSpeeds;
    /// The tick that this move ends.
    Tick tick = 0;
    /// Set only while a profiler asks.
    SectionTimes* sectionTimes = nullptr;
};

} // namespace muster
