// Section 10, Yaw: turns the body, by the step that it really takes. A thrown body has no grip to turn with.
#if defined(MUSTER_YAW_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_YAW_INL_H
#undef MUSTER_YAW_INL_H
#else
#define MUSTER_YAW_INL_H
#endif

#include "core/movement/block_lanes-inl.h"
#include "core/movement/scalar/aircraft.h"
#include "core/movement/scalar/vehicle.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

/// The way that a creature wants to face. Zero where any way will do.
template <Number Real>
HWY_INLINE LaneVec<Real> wantedHeading(const Block<Real>& block) {
    // Being jostled says nothing of where it is going, so below this share of its top speed it faces more and
    // more along its route, by this weight. Lower, it spins in a crush; higher, it slides through a dodge.
    constexpr double jostledShare = 0.5;
    constexpr double routeWeight = 4;
    // The share of its top speed at which an agent that stands turns to face the way it is pushed. Lower, a
    // resting crowd fidgets; higher, an agent steps aside without turning.
    constexpr double pushedShare = 0.25;
    const Mask goes = load(block.speed) > 0;
    const LaneVec<Real> route = where(goes, load(block.direction));
    const LaneVec<Real> velocity = load(block.newVelocity);
    const Lanes<Real> speed = length(velocity);
    const Lanes<Real> topSpeed = load(block.topSpeed);
    const Lanes<Real> shortfall = max(topSpeed * jostledShare - speed, 0) * routeWeight;
    const LaneVec<Real> movement =
        where(goes | (speed > topSpeed * pushedShare), unit(velocity + route * shortfall));

    const Mask facesMovement = setting(block, &MoveSettings<Real>::facing).equals(indexOf(Facing::Movement));
    const LaneVec<Real> onward = select(facesMovement, movement, route);
    const LaneVec<Real> facing = load(block.facing);
    return where(!has(block.flags, MoveFlag::Stunned),
                 select((goes & !has(block.flags, MoveFlag::Strafes)) | isZero(facing),
                        select(has(block.flags, MoveFlag::BacksUp), -onward, onward), facing));
}

template <Number Real, typename Probe>
void turn(Block<Real>& block, const MoveContext<Real>& context, Probe& probe) {
    const SectionTimer timer(context.sectionTimes, Section::Yaw);
    const LaneVec<Real> heading = load(block.heading);
    const LaneVec<Real> wanted = wantedHeading(block);
    const LaneVec<Real> turned = turnToward(heading, wanted, setting(block, &MoveSettings<Real>::turnLimit));
    store(block.heading, select(is(block.locomotion, Locomotion::Feet) & !isZero(wanted), turned, heading));
    if (any(occupied(block) & is(block.locomotion, Locomotion::Wheels))) {
        turnVehicles(block, context.physics.timeStep);
    }
    if (any(occupied(block) & is(block.locomotion, Locomotion::Flight))) {
        turnAircraft(block, context.physics.timeStep);
    }
    probe.note([&](MoveRecord& record) {
        record.yaw.headingBefore = recorded(heading);
        record.yaw.heading = recorded(block.heading);
        if (const Wheels<Real>* wheels = block.agent(0).wheels) {
            record.yaw.steeringAngle = recorded(wheels->steeringAngle);
            record.yaw.gear = wheels->gear;
            record.yaw.makingRoom = wheels->makingRoom || wheels->shuntTime > 0;
        }
    });
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
