// Section 6, Launch: adds the tick's knockback, and takes control away until the agent has recovered.
#pragma once

#include "core/movement/mover.h"

namespace muster {

inline constexpr double launchSeconds = 3;

template <Number Real, typename Probe>
void applyLaunch(Mover<Real>& mover, Probe& probe) {
    Motion<Real>& motion = *mover.motion;
    probe.note([&](MoveRecord& record) { record.launch.immunity = shown(mover.settings->launchImmunity); });
    if (mover.launched && mover.launched->knockback != Vec3<Real>{}) {
        const Vec3<Real> knockback = std::exchange(mover.launched->knockback, {});
        const Vec3<Real> added = knockback * (1 - mover.settings->launchImmunity);
        const Vec3<Real> sum = motion.velocity + added;
        motion.velocity =
            withHeight(limitLength(sum.xy(), speedLimit), clamp(sum.z, -speedLimit, speedLimit));
        motion.support = mover.hover ? Support::Flying : Support::Falling;
        mover.launched->countdown = Real(launchSeconds);
        mover.raise(MoveEventKind::Launched);
        probe.note([&](MoveRecord& record) {
            record.launch.knockback = shown(knockback);
            record.launch.added = shown(added);
        });
    }
    mover.velocity = motion.velocity.xy();
    probe.note([&](MoveRecord& record) {
        record.launch.countdown = mover.launched ? shown(mover.launched->countdown) : 0;
    });
}

/// A launch ends when the agent has slid to a halt, or else when the countdown does.
template <Number Real>
void recoverFromLaunch(const Mover<Real>& mover, Real timeStep) {
    if (mover.launched) {
        const bool halted =
            mover.motion->support != Support::Falling && length(mover.motion->velocity.xy()) < Real(0.1);
        mover.launched->countdown = halted ? 0 : max(mover.launched->countdown - timeStep, 0);
    }
}

} // namespace muster
