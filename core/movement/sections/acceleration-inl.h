// How each movement model turns the solver's velocity into a step. Creatures, aircraft and thrown bodies
// share one acceleration here. A vehicle can only accelerate along its body, which scalar/vehicle.h works
// out.
#if defined(MUSTER_ACCELERATION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_ACCELERATION_INL_H
#undef MUSTER_ACCELERATION_INL_H
#else
#define MUSTER_ACCELERATION_INL_H
#endif

#include "core/movement/block_lanes-inl.h"
#include "core/movement/scalar/aircraft.h"
#include "core/movement/scalar/vehicle.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

/// Goes straight toward `target`: at the acceleration if that is faster, and at the deceleration if not.
template <Number Real>
HWY_INLINE LaneVec<Real> accelerate(const Block<Real>& block, LaneVec<Real> velocity, LaneVec<Real> target,
                                    Lanes<Real> seconds) {
    // Only the product's sign matters, and this keeps it within Fixed at the speed limit.
    constexpr double headroom = 0.25;
    using Settings = MoveSettings<Real>;
    const LaneVec<Real> change = target - velocity;
    const Mask faster = dot(change, (target + velocity) * headroom) > 0;
    const Lanes<Real> limit =
        select(faster, setting(block, &Settings::acceleration), setting(block, &Settings::deceleration)) *
        seconds;
    const Lanes<Real> needed = length(change);
    return select(needed > limit, velocity + change * (limit / max(needed, limit)), target);
}

/// The velocity after grip has removed its share of the part of `slip` that lies along the unit vector
/// `across`.
template <Number Real>
HWY_INLINE LaneVec<Real> gripped(const Block<Real>& block, LaneVec<Real> slip, LaneVec<Real> across) {
    return load(block.velocity) - across * (dot(slip, across) * setting(block, &MoveSettings<Real>::grip));
}

/// A creature's grip acts across the way that it is steered, so a deliberate dodge is not taken for a slide.
template <Number Real>
HWY_INLINE LaneVec<Real> steeredDirection(const Block<Real>& block) {
    const LaneVec<Real> solved = load(block.solvedVelocity);
    const Lanes<Real> speed = length(solved);
    return select(speed > stillSpeed, solved / max(speed, stillSpeed),
                  select(load(block.speed) > 0, load(block.direction), load(block.heading)));
}

/// A falling body keeps its velocity. Only a player can steer it, and only up to its top speed.
template <Number Real>
HWY_INLINE LaneVec<Real> steerInAir(const Block<Real>& block, Real timeStep) {
    const LaneVec<Real> velocity = load(block.velocity);
    const Lanes<Real> topSpeed = load(block.topSpeed);
    const Mask steered = load(block.speed) > 0;
    const Lanes<Real> push = setting(block, &MoveSettings<Real>::acceleration) * timeStep *
                             where(steered, load(block.speed) / select(topSpeed > 0, topSpeed, 1));
    return select(steered,
                  limitLength(velocity + load(block.direction) * push, max(length(velocity), topSpeed)),
                  velocity);
}

/// Leaves the step, and the velocity that would take it, in the block.
template <Number Real, typename Probe>
HWY_INLINE void proposeStep(Block<Real>& block, Real timeStep, Probe& probe) {
    store(block.curvature, 0);
    LaneVec<Real> start = gripped(block, load(block.velocity), rightOf(steeredDirection(block)));
    LaneVec<Real> target = load(block.solvedVelocity);
    if (const Mask flies = is(block.locomotion, Locomotion::Flight); any(occupied(block) & flies)) {
        steerAircraft(block, probe.target());
        target = select(flies, load(block.flightVelocity), target);
        start = select(flies, gripped(block, load(block.velocity) - target, -rightOf(load(block.heading))),
                       start);
    }
    // A thrown body has no grip, and slides to a halt once it has landed.
    const Mask thrown = is(block.locomotion, Locomotion::Thrown);
    const Lanes<Real> seconds = select(is(block.locomotion, Locomotion::Feet), load(block.elapsed), timeStep);
    LaneVec<Real> velocity =
        accelerate(block, select(thrown, load(block.velocity), start), where(!thrown, target), seconds);
    if (const Mask falls = is(block.support, Support::Falling); any(occupied(block) & falls)) {
        velocity = select(falls, steerInAir(block, timeStep), velocity);
    }
    store(block.newVelocity, velocity);
    if (any(occupied(block) & is(block.locomotion, Locomotion::Wheels))) {
        driveVehicles(block, timeStep, probe.target());
    }
    store(block.step, load(block.newVelocity) * timeStep);
    probe.note([&](MoveRecord& record) { record.yaw.velocity = recorded(block.newVelocity); });
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
