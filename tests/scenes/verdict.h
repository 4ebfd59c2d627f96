// Judges a run from its positions alone, with none of the simulation's own geometry.
#pragma once

#include "core/scenario/scenario.h"

#include <functional>
#include <limits>

namespace muster::scenes {

struct Verdict {
    /// The share of those with a goal who end near it: within a disc that all who share it would fill by 40%.
    double arrived = 0;
    /// Seconds until 95% are near for good.
    double arrivalTime = std::numeric_limits<double>::infinity();
    /// The deepest overlap of two agents, as a share of their summed radii. Negative if none ever touch.
    double overlap = -1;
    /// The furthest that any reaches into a wall, in metres.
    double wallDepth = 0;
    /// The mean speed over the last two seconds.
    double restlessness = 0;
    /// The share of steps that go back on the step before.
    double shaking = 0;
};

/// Overlaps in the first two seconds are not counted, so that a pile has time to part.
Verdict judge(const Scenario& scenario, double seconds);

/// The same for any simulator: one function takes a tick, and the other gives the positions in id order.
using Stepper = std::function<void()>;
using Locator = std::function<std::vector<Vec2d>()>;
Verdict judge(const Scenario& scenario, double seconds, const Stepper& step, const Locator& positions);

} // namespace muster::scenes
