// Section 11, Tilt: takes the step in three dimensions, and leans the body to the ground and into its
// acceleration.
#if defined(MUSTER_TILT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_TILT_INL_H
#undef MUSTER_TILT_INL_H
#else
#define MUSTER_TILT_INL_H
#endif

#include "core/agents/capsule.h"
#include "core/movement/scalar/ground.h"
#include "core/movement/sections/launch-inl.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

/// From -1 to 1.
template <Number Real>
HWY_INLINE Lanes<Real> signedShareOf(Lanes<Real> value, Lanes<Real> most) {
    return clamp(value, -most, most) / most;
}

template <Number Real>
HWY_INLINE LaneVec<Real> wantedTilt(const Block<Real>& block, Real tickRate) {
    // Slope, lean and bank can add up to more than a unit vector holds. A tilt whose square passes the first
    // is cut to the second, a sine of about 70 degrees, so that the up vector keeps a height.
    constexpr double topplingSquare = 0.9;
    constexpr double steepestTilt = 0.94;
    using Settings = MoveSettings<Real>;
    const LaneVec<Real> heading = load(block.heading);
    const LaneVec<Real> acceleration =
        seenFrom(heading, load(block.newVelocity) - load(block.velocity)) * tickRate;
    const LaneVec<Real> lean{signedShareOf(acceleration.x, setting(block, &Settings::acceleration)) *
                                 setting(block, &Settings::lean),
                             signedShareOf(acceleration.y, setting(block, &Settings::bankingAcceleration)) *
                                 setting(block, &Settings::bank)};
    const LaneVec<Real> tilt =
        load(block.slope) * setting(block, &Settings::groundTilt) + rotated(lean, heading);
    const Mask topples = dot(tilt, tilt) > topplingSquare;
    return any(topples) ? select(topples, limitLength(tilt, steepestTilt), tilt) : tilt;
}

template <Number Real>
HWY_INLINE void leanBody(Block<Real>& block, Real tickRate) {
    // A sine. Within it the tilt lands on its target, or an agent would never settle; a larger jump would
    // show.
    constexpr double closeEnough = 0.001;
    const LaneVec<Real> before = load(block.tilt);
    const LaneVec<Real> wanted = wantedTilt(block, tickRate);
    const LaneVec<Real> left = wanted - before;
    store(block.tilt, select(max(abs(left.x), abs(left.y)) < closeEnough, wanted,
                             before + left * setting(block, &MoveSettings<Real>::tiltShare)));
}

/// Those who walk on a level map have no ground to look for. Returns which they are.
template <Number Real, typename Probe>
HWY_INLINE Mask stepOnPlane(Block<Real>& block, const World& world, Probe& probe) {
    const Mask onPlane = is(block.support, Support::Grounded) & load(block.elevation).equals(0) &
                         isZero(load(block.grade)) &
                         (setting(block, &MoveSettings<Real>::stepHeight) < world.planeBelow());
    storeWhere(onPlane, block.position, load(block.position) + load(block.step));
    storeWhere(onPlane, block.verticalSpeed, 0);
    store(block.slope, LaneVec<Real>::zero());
    probe.note([&](MoveRecord& record) {
        record.tilt.groundHeight = recorded(onPlane) ? std::optional(0.0) : std::nullopt;
    });
    return onPlane;
}

template <Number Real, typename Probe>
void stepAndTilt(Block<Real>& block, const MoveContext<Real>& context, Probe& probe) {
    const SectionTimer timer(context.sectionTimes, Section::Tilt);
    const Physics<Real>& physics = context.physics;
    if (const Mask others = occupied(block) & !stepOnPlane(block, context.world, probe); any(others)) {
        takeSteps(block, lanesOf(others), context, probe.target());
    }
    raiseWhere(load(block.elevation) < physics.killHeight, block.events, MoveEventKind::Lost);
    leanBody(block, physics.tickRate);
    recoverFromLaunch(block, physics.timeStep);
    probe.note([&](MoveRecord& record) {
        TiltRecord& seen = record.tilt;
        seen.support = block.support[0];
        seen.up = upVector(recorded(block.tilt));
        seen.centreHeight = centreHeight(record.radius, record.height, recorded(block.tilt));
        forEachEvent(static_cast<std::uint8_t>(block.events.bits[0]),
                     [&](MoveEventKind kind) { seen.events.push_back(kind); });
    });
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
