// Section 4, Speed: the base speed times everything that changes it.
#if defined(MUSTER_SPEED_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_SPEED_INL_H
#undef MUSTER_SPEED_INL_H
#else
#define MUSTER_SPEED_INL_H
#endif

#include "core/movement/block_lanes-inl.h"
#include "core/movement/scalar/ground.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

template <Number Real>
struct SpeedMapLanes {
    Lanes<Real> from;
    Lanes<Real> to;
    Lanes<Real> first;
    Lanes<Real> last;

    HWY_INLINE SpeedMapLanes(const Block<Real>& block, SpeedMap<Real> MoveSettings<Real>::* map)
        : from(setting(block, [map](const MoveSettings<Real>& settings) { return (settings.*map).from; })),
          to(setting(block, [map](const MoveSettings<Real>& settings) { return (settings.*map).to; })),
          first(setting(block, [map](const MoveSettings<Real>& settings) { return (settings.*map).first; })),
          last(setting(block, [map](const MoveSettings<Real>& settings) { return (settings.*map).last; })) {}

    HWY_INLINE Mask isFlat() const { return first.equals(last); }

    /// From 0 to 1.
    HWY_INLINE Lanes<Real> progress(Lanes<Real> input) const {
        const Mask between = (input > from) & (input < to);
        return select(input >= to, Lanes<Real>(1),
                      where(between, input - from) / select(between, to - from, 1));
    }
};

/// Only creatures can go one way and face another.
template <Number Real>
HWY_INLINE Lanes<Real> angleFactor(const Block<Real>& block) {
    const SpeedMapLanes<Real> map(block, &MoveSettings<Real>::angleMap);
    const Mask isCreature = setting(block, &MoveSettings<Real>::model).equals(indexOf(MoveModel::Creature));
    Lanes<Real> factor = map.first;
    if (any(isCreature & !map.isFlat())) {
        const Lanes<Real> angle = abs(angleOf(seenFrom(load(block.heading), load(block.direction))));
        factor = lerp(map.first, map.last, map.progress(angle));
    }
    return select(isCreature, factor, 1);
}

/// Quadratic, so that the change sets in gently at the far end.
template <Number Real>
HWY_INLINE Lanes<Real> distanceFactor(const Block<Real>& block) {
    const SpeedMapLanes<Real> map(block, &MoveSettings<Real>::distanceMap);
    Lanes<Real> factor = map.last;
    if (any(!map.isFlat())) {
        const Lanes<Real> nearness = oneMinus(map.progress(load(block.distanceLeft)));
        factor = lerp(map.last, map.first, nearness * nearness);
    }
    return select(hasGoal(block), factor, 1);
}

/// Speeds are level, so on a slope they shrink to keep the speed along the ground the same.
template <Number Real>
HWY_INLINE Lanes<Real> slopeFactor(const Block<Real>& block) {
    const LaneVec<Real> grade = load(block.grade);
    if (!any(occupied(block) & !isZero(grade))) {
        return 1;
    }
    LaneVec<Real> direction = load(block.direction);
    if (const Mask player = has(block.flags, MoveFlag::Player); any(player)) {
        direction = select(player, exactUnit(load(block.input)), direction);
    }
    return Lanes<Real>(1) / hypotenuse(Lanes<Real>(1), dot(grade, direction));
}

/// A creature backs up to a goal that is behind it, and so near that turning would take longer.
template <Number Real>
HWY_INLINE Lanes<Real> backUpFactor(Block<Real>& block) {
    const Lanes<Real> within = setting(block, &MoveSettings<Real>::backUpDistance);
    if (!any(within > 0)) {
        return 1;
    }
    const Mask backsUp = load(block.distanceLeft) < within * -dot(load(block.heading), load(block.direction));
    raiseWhere(backsUp, block.flags, MoveFlag::BacksUp);
    return select(backsUp, setting(block, &MoveSettings<Real>::backSpeed), 1);
}

template <Number Real, typename Probe>
void chooseSpeed(Block<Real>& block, const MoveContext<Real>& context, Probe& probe) {
    const SectionTimer timer(context.sectionTimes, Section::Speed);
    const Lanes<Real> base = setting(block, &MoveSettings<Real>::speed);
    const Lanes<Real> intended = select(hasGoal(block), load(block.speedFactor), 1);
    const Lanes<Real> backing = backUpFactor(block);
    const Lanes<Real> angle = select(has(block.flags, MoveFlag::BacksUp), backing, angleFactor(block));
    const Lanes<Real> distance = distanceFactor(block);
    const Lanes<Real> slope = slopeFactor(block);
    Lanes<Real> paced = min(min(base * intended, speedLimit) * load(block.slow), speedLimit);
    Lanes<Real> ground = 1;
    if (!context.groundSpeeds.empty()) [[unlikely]] {
        ground = load(findGroundSpeeds(block, context));
        paced = min(paced * ground, speedLimit);
    }
    const Lanes<Real> cruise = min(paced * load(block.throttle) * angle * distance * slope, speedLimit);
    // Pushes are limited by the top speed, so an agent that stands its ground is not shoved away.
    store(block.topSpeed, where(!standsGround(block), max(paced * slope, cruise)));

    const Lanes<Real> distanceLeft = load(block.distanceLeft);
    const Lanes<Real> brakingDistance =
        cruise * (cruise / (setting(block, &MoveSettings<Real>::deceleration) * 2));
    const Mask goes = is(block.halt, Halt::None) & !(is(block.state, MoveState::Arrived) | waits(block));
    const Mask braking = goes & (distanceLeft < brakingDistance);
    Lanes<Real> speed = cruise;
    if (any(braking)) {
        speed =
            select(braking, cruise * sqrt(where(braking, distanceLeft) / select(braking, brakingDistance, 1)),
                   cruise);
    }
    const Mask overshoots = speed * context.physics.timeStep > distanceLeft;
    speed = select(overshoots, where(overshoots, distanceLeft) * context.physics.tickRate, speed);
    store(block.speed, select(has(block.flags, MoveFlag::Player), cruise, where(goes, speed)));

    probe.note([&](MoveRecord& record) {
        record.speed = {.base = recorded(base),
                        .intended = recorded(intended * load(block.throttle)),
                        .slow = recorded(block.slow),
                        .angleMap = recorded(angle),
                        .distanceMap = recorded(distance),
                        .slope = recorded(slope),
                        .ground = recorded(ground),
                        .groundKind = groundKindOf(block, context),
                        .backsUp = block.flags.has(0, MoveFlag::BacksUp),
                        .brakingDistance = recorded(brakingDistance),
                        .braking = recorded(braking),
                        .speed = recorded(block.speed)};
    });
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
