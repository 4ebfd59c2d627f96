// Section 5, Velocity: direction times speed, or a player's input.
#pragma once

#include "core/movement/mover.h"

namespace muster {

/// Leaves the velocity as `direction` and `speed`, which is how the traffic rules want it.
template <Number Real, typename Probe>
void chooseVelocity(Mover<Real>& mover, Probe& probe) {
    if (mover.input) {
        const Vec2<Real> input = std::exchange(mover.input->pending, {});
        const Real control = mover.motion->support == Support::Falling ? mover.settings->airControl : 1;
        mover.direction = unit(input);
        mover.speed *= min(length(input), 1) * control;
        probe.note([&](MoveRecord& record) {
            record.velocity.input = shown(input);
            record.velocity.airControl = shown(control);
        });
    }
    if (mover.direction == Vec2<Real>{}) {
        mover.speed = 0;
    }
    probe.note([&](MoveRecord& record) { record.velocity.velocity = shown(mover.direction * mover.speed); });
}

} // namespace muster
