// Creatures move in any direction, and turn to face it. Most agents are creatures, so this model is in lanes.
#if defined(MUSTER_CREATURE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_CREATURE_INL_H
#undef MUSTER_CREATURE_INL_H
#else
#define MUSTER_CREATURE_INL_H
#endif

#include "core/movement/pack-inl.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

/// Friction acts across the way that it is steered, so a deliberate dodge is not taken for a slide.
template <Number Real>
HWY_INLINE LaneVec<Real> frictionAxis(Pack<Real> pack) {
    const Block<Real>& block = pack.block;
    const LaneVec<Real> solved = pack[block.solved];
    const Lanes<Real> speed = length(solved);
    return select(speed > 0.01, solved / max(speed, 0.01),
                  select(pack[block.speed] > 0, pack[block.direction], pack[block.heading]));
}

/// Straight toward the solver's velocity, at the acceleration if that is faster and at the deceleration if
/// not.
template <Number Real>
HWY_INLINE LaneVec<Real> driveCreatures(Pack<Real> pack) {
    using Settings = MoveSettings<Real>;
    const Block<Real>& block = pack.block;
    const LaneVec<Real> before = pack[block.velocity];
    const LaneVec<Real> across = rightOf(frictionAxis(pack));
    const LaneVec<Real> gripped = before - across * (dot(before, across) * pack.setting(&Settings::grip));

    const LaneVec<Real> target = pack[block.solved];
    const LaneVec<Real> change = target - gripped;
    const Mask faster = dot(change, (target + gripped) * 0.25) > 0;
    const Lanes<Real> limit =
        select(faster, pack.setting(&Settings::acceleration), pack.setting(&Settings::deceleration)) *
        pack[block.elapsed];
    const Lanes<Real> needed = length(change);
    return select(needed > limit, gripped + change * (limit / max(needed, limit)), target);
}

/// Zero where any way will do.
template <Number Real>
HWY_INLINE LaneVec<Real> wantedHeading(Pack<Real> pack) {
    const Block<Real>& block = pack.block;
    const Mask goes = pack[block.speed] > 0;
    const LaneVec<Real> path = where(goes, pack[block.direction]);
    const LaneVec<Real> velocity = pack[block.newVelocity];
    const Lanes<Real> speed = length(velocity);
    const Lanes<Real> topSpeed = pack[block.topSpeed];
    // A jostle says nothing of where it is going, so the slower it moves, the more it faces its path.
    const Lanes<Real> shortfall = max(topSpeed * 0.5 - speed, 0) * 4;
    const LaneVec<Real> movement = where(goes | (speed > topSpeed * 0.25), unit(velocity + path * shortfall));

    const Mask facesMovement =
        pack.blend([](const MoveSettings<Real>& settings) { return std::int32_t{indexOf(settings.facing)}; })
            .equals(indexOf(Facing::Movement));
    const LaneVec<Real> facing = pack[block.facing];
    return select(goes | isZero(facing), select(facesMovement, movement, path), facing);
}

template <Number Real>
HWY_INLINE LaneVec<Real> turnCreatures(Pack<Real> pack) {
    const LaneVec<Real> heading = pack[pack.block.heading];
    const LaneVec<Real> wanted = wantedHeading(pack);
    const LaneVec<Real> limit{
        pack.blend([](const MoveSettings<Real>& settings) { return settings.turnLimit.x; }),
        pack.blend([](const MoveSettings<Real>& settings) { return settings.turnLimit.y; })};
    return select(isZero(wanted), heading, turnToward(heading, wanted, limit));
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
