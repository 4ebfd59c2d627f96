// The part of section 11 that runs in lanes: the body leans to the ground and into its acceleration.
#if defined(MUSTER_TILT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_TILT_INL_H
#undef MUSTER_TILT_INL_H
#else
#define MUSTER_TILT_INL_H
#endif

#include "core/movement/pack-inl.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

/// From -1 to 1.
template <Number Real>
HWY_INLINE Lanes<Real> shareOf(Lanes<Real> value, Lanes<Real> most) {
    return clamp(value, -most, most) / most;
}

template <Number Real>
HWY_INLINE LaneVec<Real> wantedTilt(Pack<Real> pack, Real tickRate) {
    using Settings = MoveSettings<Real>;
    const Block<Real>& block = pack.block;
    const LaneVec<Real> heading = pack[block.heading];
    const LaneVec<Real> acceleration =
        seenFrom(heading, pack[block.newVelocity] - pack[block.velocity]) * tickRate;
    const LaneVec<Real> lean{shareOf(acceleration.x, pack.setting(&Settings::acceleration)) *
                                 pack.setting(&Settings::lean),
                             shareOf(acceleration.y, pack.setting(&Settings::bankingAcceleration)) *
                                 pack.setting(&Settings::bank)};
    const LaneVec<Real> tilt =
        pack[block.slope] * pack.setting(&Settings::groundTilt) + rotated(lean, heading);
    const Mask topples = dot(tilt, tilt) > 0.9;
    return any(topples) ? select(topples, limitLength(tilt, 0.94), tilt) : tilt;
}

template <Number Real>
void lean(Pack<Real> pack, const Physics<Real>& physics) {
    const LaneVec<Real> tilt = pack[pack.block.tilt];
    const LaneVec<Real> wanted = wantedTilt(pack, physics.tickRate);
    const LaneVec<Real> left = wanted - tilt;
    select(max(abs(left.x), abs(left.y)) < 0.001, wanted,
           tilt + left * pack.setting(&MoveSettings<Real>::tiltShare))
        .store(pack.block.tilt, pack.first);
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
