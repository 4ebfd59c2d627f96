// Copies the fragments that every agent has into a block's columns, and back, in lanes.
#if defined(MUSTER_BLOCK_TRANSFER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_BLOCK_TRANSFER_INL_H
#undef MUSTER_BLOCK_TRANSFER_INL_H
#else
#define MUSTER_BLOCK_TRANSFER_INL_H
#endif

#include "core/math/gather-inl.h"
#include "core/movement/block_lanes-inl.h"
#include "core/movement/block_transfer.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

/// Spare lanes repeat the last agent, so that they hold sane numbers and do not widen the neighbour search.
template <Number Real>
HWY_INLINE void fillSpareLanes(Block<Real>& block) {
    BlockSources<Real>& sources = block.sources;
    const int last = block.count - 1;
    for (int lane = block.count; lane < laneCount; ++lane) {
        block.slots[lane] = block.slots[last];
        block.settings.indices[lane] = block.settings.indices[last];
        block.flags.bits[lane] = 0;
        sources.pose[lane] = sources.pose[last];
        sources.motion[lane] = sources.motion[last];
        sources.crowd[lane] = sources.crowd[last];
        sources.intent[lane] = sources.intent[last];
        sources.goalState[lane] = sources.goalState[last];
        sources.maneuver[lane] = sources.maneuver[last];
    }
}

template <Number Real>
HWY_INLINE void loadMotion(Block<Real>& block) {
    const RecordLanes pose(block.sources.pose);
    store(block.position, pose[&Pose<Real>::position].level);
    store(block.elevation, pose[&Pose<Real>::position].z);
    store(block.heading, pose[&Pose<Real>::heading]);
    store(block.tilt, pose[&Pose<Real>::tilt]);
    store(block.feet, asFixed(pose[&Pose<Real>::position].level));

    const RecordLanes motion(block.sources.motion);
    store(block.velocity, motion[&Motion<Real>::velocity].level);
    store(block.verticalSpeed, motion[&Motion<Real>::velocity].z);
    store(block.grade, motion[&Motion<Real>::grade]);
    store(block.state.values, motion[&Motion<Real>::state]);
    store(block.support.values, motion[&Motion<Real>::support]);
    store(block.events.bits, motion[&Motion<Real>::events]);

    using Crowd = CrowdState<Real>;
    const RecordLanes crowd(block.sources.crowd);
    store(block.jam, crowd[&Crowd::jam]);
    store(block.signal, crowd[&Crowd::signal]);
    store(block.pressure, crowd[&Crowd::pressure]);
    store(block.lateralOffset, crowd[&Crowd::lateralOffset]);
    store(block.pushedFor, crowd[&Crowd::pushedFor]);
    store(block.blockedFor, crowd[&Crowd::blockedFor]);
    store(block.restDistance, crowd[&Crowd::restDistance]);
    store(block.roundBudget, crowd[&Crowd::roundBudget]);
    store(block.roundFrom, crowd[&Crowd::roundFrom]);
}

template <Number Real>
HWY_INLINE void loadIntent(Block<Real>& block, Tick now) {
    // Metres. A heading is a goal that is always this far ahead, which is too far to brake for.
    constexpr double horizon = 400;
    using Wanted = Intent<Real>;
    const RecordLanes intent(block.sources.intent);
    const LaneVec<Real> goal = fromFixed<Real>(intent[&Wanted::goal].level);
    store(block.goalKind.values, intent[&Wanted::goalKind]);
    const Mask isHeading = is(block.goalKind, GoalKind::Heading);
    storeWhere(isHeading, block.goalKind, GoalKind::Slot);
    store(block.goal, select(isHeading, load(block.position) + where(isHeading, goal) * horizon, goal));
    store(block.standingRank.values, intent[&Wanted::standingRank]);
    store(block.speedFactor, intent[&Wanted::speedFactor]);
    store(block.acceptanceRadius, intent[&Wanted::acceptanceRadius]);

    const Mask goesStraight = intent[&Wanted::straight] > 0;
    const Mask plansRoutes =
        (intent[&Wanted::byField] > 0) |
        !setting(block, &MoveSettings<Real>::navigation).equals(indexOf(NavigationMode::Direct));
    const Mask routed = has(block.flags, MoveFlag::CanRoute) & plansRoutes & !goesStraight;
    raiseWhere(routed, block.flags, MoveFlag::Routed);
    raiseWhere(!(routed | goesStraight), block.flags, MoveFlag::Blind);
    raiseWhere(intent[&Wanted::stands] > 0, block.flags, MoveFlag::ToldToStand);

    const RecordLanes state(block.sources.goalState);
    store(block.crowdRadius, fromFixed<Real>(state[&GoalState::crowdRadius]));
    raiseWhere(state[&GoalState::fresh] > 0, block.flags, MoveFlag::NewGoal);
    raiseWhere(state[&GoalState::startTick] > now, block.flags, MoveFlag::Reacting);
}

template <Number Real>
HWY_INLINE void loadManeuver(Block<Real>& block) {
    if (!block.sources.anyManeuver) {
        store(block.facing, LaneVec<Real>::zero());
        store(block.detour, LaneVec<Real>::zero());
        store(block.standoff, 0);
        store(block.throttle, 1);
        store(block.ignoredId, static_cast<std::int32_t>(noAgent));
        return;
    }
    const RecordLanes maneuver(block.sources.maneuver);
    const Mask facesGoal = RecordLanes(block.sources.intent)[&Intent<Real>::facesGoal] > 0;
    store(block.facing, exactUnit(select(facesGoal, load(block.goal) - load(block.position),
                                         fromFixed<Real>(maneuver[&Maneuver::facing]))));
    store(block.detour, fromFixed<Real>(maneuver[&Maneuver::detour]));
    store(block.standoff, fromFixed<Real>(maneuver[&Maneuver::standoff]));
    store(block.throttle, fromFixed<Real>(maneuver[&Maneuver::throttle]));
    store(block.ignoredId, maneuver[&Maneuver::ignored]);
    raiseWhere(maneuver[&Maneuver::rams] > 0, block.flags, MoveFlag::Rams);
    raiseWhere(maneuver[&Maneuver::strafes] > 0, block.flags, MoveFlag::Strafes);
}

/// Once all its agents have been added.
template <Number Real>
void loadBlock(Block<Real>& block, const MoveContext<Real>& context) {
    MUSTER_ASSERT(block.count > 0 && block.count <= laneCount);
    fillSpareLanes(block);
    block.settings.compareCrowds();
    loadMotion(block);
    loadIntent(block, context.tick);
    loadManeuver(block);
    store(block.locomotion.values, indexOf(Locomotion::Feet));
    storeWhere(is(block.support, Support::Falling), block.locomotion, Locomotion::Thrown);
    store(block.elapsed, context.physics.timeStep);
    store(block.slow, 1);
    store(block.legLeft, farAway);
    store(block.toBend, 0);
    store(block.bendSharpness, 0);
    store(block.sweptFloor, as<Real>(-skyHeight));
    store(block.sweptCeiling, as<Real>(skyHeight));
    if (!block.sources.withRareParts.empty()) {
        loadRareParts(block, context);
    }
}

template <Number Real>
HWY_INLINE RecordLanes<Pose<Real>> poseOf(const Block<Real>& block) {
    RecordLanes<Pose<Real>> pose;
    pose.set(&Pose<Real>::position, load(block.position), load(block.elevation));
    pose.set(&Pose<Real>::heading, load(block.heading));
    pose.set(&Pose<Real>::tilt, load(block.tilt));
    return pose;
}

template <Number Real>
HWY_INLINE RecordLanes<Motion<Real>> motionOf(const Block<Real>& block) {
    RecordLanes<Motion<Real>> motion;
    motion.set(&Motion<Real>::velocity, load(block.newVelocity), load(block.verticalSpeed));
    motion.set(&Motion<Real>::grade, load(block.grade));
    motion.set(&Motion<Real>::state, load(block.state.values));
    motion.set(&Motion<Real>::rank, load(block.rank.values));
    motion.set(&Motion<Real>::support, load(block.support.values));
    motion.set(&Motion<Real>::events, load(block.events.bits));
    return motion;
}

template <Number Real>
HWY_INLINE RecordLanes<CrowdState<Real>> crowdStateOf(const Block<Real>& block) {
    using Crowd = CrowdState<Real>;
    RecordLanes<Crowd> crowd;
    crowd.set(&Crowd::wantedDirection, load(block.wantedDirection));
    crowd.set(&Crowd::wantedSpeed, load(block.wantedSpeed));
    // Nobody can tell where a player will stop.
    crowd.set(&Crowd::distanceLeft,
              select(has(block.flags, MoveFlag::Player), Lanes<Real>(farAway), load(block.distanceLeft)));
    crowd.set(&Crowd::room, load(block.room));
    crowd.set(&Crowd::jam, load(block.jam));
    crowd.set(&Crowd::signal, load(block.signal));
    crowd.set(&Crowd::pressure, load(block.pressure));
    crowd.set(&Crowd::lateralOffset, load(block.lateralOffset));
    crowd.set(&Crowd::pushedFor, load(block.pushedFor));
    crowd.set(&Crowd::blockedFor, load(block.blockedFor));
    crowd.set(&Crowd::restDistance, load(block.restDistance));
    crowd.set(&Crowd::roundBudget, load(block.roundBudget));
    crowd.set(&Crowd::roundFrom, load(block.roundFrom));
    return crowd;
}

/// Those whose whole move changed nothing about them, so that the next would do the same. An agent that is
/// wedged among others has not settled, since it would move if one of them vanished.
template <Number Real>
HWY_INLINE Mask haveSettled(const Block<Real>& block) {
    const Mask rests = is(block.state, MoveState::Arrived) & isZero(load(block.newVelocity)) &
                       load(block.verticalSpeed).equals(0) & !is(block.goalKind, GoalKind::Slot) &
                       !is(block.goalKind, GoalKind::Target) & !has(block.flags, MoveFlag::OldRoute) &
                       !has(block.flags, MoveFlag::Overlapped);
    if (!any(rests)) {
        return rests;
    }
    return rests & poseOf(block).hasSameBits(RecordLanes(block.sources.pose)) &
           motionOf(block).hasSameBits(RecordLanes(block.sources.motion)) &
           crowdStateOf(block).hasSameBits(RecordLanes(block.sources.crowd));
}

/// Leaves the block empty.
template <Number Real>
void storeBlock(Block<Real>& block) {
    const LaneSet settled = lanesOf(haveSettled(block));
    BlockSources<Real>& sources = block.sources;
    for (int lane = block.count; lane < laneCount; ++lane) {
        sources.pose[lane] = &sources.sparePose;
        sources.motion[lane] = &sources.spareMotion;
        sources.crowd[lane] = &sources.spareCrowd;
    }
    poseOf(block).scatter(sources.pose);
    motionOf(block).scatter(sources.motion);
    crowdStateOf(block).scatter(sources.crowd);
    finishBlock(block, settled);
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
