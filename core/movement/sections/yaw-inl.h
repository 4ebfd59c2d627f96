// The part of section 10 that runs in lanes. yaw.h then overrides it for those who are not on foot.
#if defined(MUSTER_YAW_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_YAW_INL_H
#undef MUSTER_YAW_INL_H
#else
#define MUSTER_YAW_INL_H
#endif

#include "core/movement/models/creature-inl.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

template <Number Real>
HWY_INLINE Mask movesAs(Pack<Real> pack, Locomotion locomotion) {
    return pack[pack.block.locomotion].equals(indexOf(locomotion));
}

template <Number Real>
void proposeStep(Pack<Real> pack, const Physics<Real>& physics) {
    const LaneVec<Real> velocity = driveCreatures(pack);
    velocity.store(pack.block.newVelocity, pack.first);
    (velocity * physics.timeStep).store(pack.block.step, pack.first);
}

/// A mover's velocity becomes that of its corrected step. One that stands is only displaced, or a crowd would
/// never be still; and so is a vehicle, sideways, or it would skate along whatever it leans on.
template <Number Real>
void adoptStep(Pack<Real> pack, const Physics<Real>& physics) {
    Block<Real>& block = pack.block;
    const LaneVec<Real> velocity = pack[block.newVelocity];
    const LaneVec<Real> step = pack[block.step];
    const LaneVec<Real> stepped =
        limitLength(step * physics.tickRate, max(length(velocity), pack[block.topSpeed] * 1.25));
    const LaneVec<Real> heading = pack[block.heading];
    const LaneVec<Real> rolled = velocity + heading * dot(stepped - velocity, heading);

    const Mask moves = (pack[block.speed] > 0) | movesAs(pack, Locomotion::Thrown);
    const Mask corrected = !isZero(step - velocity * physics.timeStep);
    const LaneVec<Real> adopted =
        select(moves & corrected, select(movesAs(pack, Locomotion::Wheels), rolled, stepped), velocity);
    // Wheels and wings take what they skid and what they roll apart, so shove after shove could add up.
    constexpr double fastest = speedLimit * 1.25;
    const Mask mayBeTooFast = abs(adopted.x) + abs(adopted.y) > fastest;
    (any(mayBeTooFast) ? limitLength(adopted, fastest) : adopted).store(block.newVelocity, pack.first);
}

template <Number Real>
void turnOnFoot(Pack<Real> pack, const Physics<Real>& /*physics*/) {
    select(movesAs(pack, Locomotion::Feet), turnCreatures(pack), pack[pack.block.heading])
        .store(pack.block.heading, pack.first);
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
