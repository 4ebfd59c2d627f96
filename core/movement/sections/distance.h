// Section 1, Distance: how far away the goal is, and how near counts as there for the current behaviour.
// A target is measured surface to surface, where it stood at the start of the tick.
#pragma once

#include "core/movement/mover.h"

namespace muster {

template <Number Real, typename Probe>
void measureDistance(Mover<Real>& mover, Probe& probe) {
    const Goal& goal = *mover.goal;
    mover.start = mover.feet();
    mover.shape = mover.body();
    mover.toGoal = mover.hasGoal() ? as<Real>(goal.point.xy()) - mover.pose->position.xy() : Vec2<Real>{};
    mover.straightDistance = length(mover.toGoal);
    if (hasTarget(goal.behavior)) {
        mover.straightDistance = max(mover.straightDistance - as<Real>(mover.focus->standoff), 0);
    }
    mover.acceptanceRadius = mover.settings->pace(goal.behavior).acceptanceRadius;
    probe.note([&](MoveRecord& record) {
        record.distance = {.behavior = goal.behavior,
                           .goal = mover.hasGoal() ? std::optional(shown(goal.point)) : std::nullopt,
                           .straightDistance = shown(mover.straightDistance),
                           .acceptanceRadius = shown(mover.acceptanceRadius)};
    });
}

} // namespace muster
