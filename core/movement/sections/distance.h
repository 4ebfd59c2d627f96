// Section 1, Distance: how far away the goal is, and how near counts as there.
// A target is measured surface to surface, where it stood at the start of the tick.
#pragma once

#include "core/movement/mover.h"

namespace muster {

template <Number Real, typename Probe>
void measureDistance(Mover<Real>& mover, Probe& probe) {
    const Intent<Real>& intent = *mover.intent;
    mover.start = mover.feet();
    mover.shape = mover.body();
    mover.toGoal = mover.hasGoal() ? as<Real>(intent.goal.xy()) - mover.pose->position.xy() : Vec2<Real>{};
    mover.straightDistance = length(mover.toGoal);
    if (mover.hasTarget() && mover.maneuver) {
        mover.straightDistance = max(mover.straightDistance - as<Real>(mover.maneuver->standoff), 0);
    }
    mover.acceptanceRadius = intent.acceptanceRadius;
    probe.note([&](MoveRecord& record) {
        record.distance = {.goalKind = intent.goalKind,
                           .goal = mover.hasGoal() ? std::optional(shown(intent.goal)) : std::nullopt,
                           .straightDistance = shown(mover.straightDistance),
                           .acceptanceRadius = shown(mover.acceptanceRadius)};
    });
}

} // namespace muster
