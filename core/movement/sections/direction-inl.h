// Section 2, Direction: which way the route leads from here, and how much of it is left.
#if defined(MUSTER_DIRECTION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_DIRECTION_INL_H
#undef MUSTER_DIRECTION_INL_H
#else
#define MUSTER_DIRECTION_INL_H
#endif

#include "core/movement/sections/routes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

/// Of several reasons to go nowhere, the last here counts.
template <Number Real>
HWY_INLINE void findHalts(Block<Real>& block) {
    store(block.halt.values, indexOf(Halt::None));
    storeWhere(has(block.flags, MoveFlag::Reacting), block.halt, Halt::Reacting);
    storeWhere(!hasGoal(block), block.halt, Halt::NoGoal);
    storeWhere(has(block.flags, MoveFlag::ToldToStand), block.halt, Halt::ToldToStand);
    storeWhere(has(block.flags, MoveFlag::Player), block.halt, Halt::Player);
    storeWhere(has(block.flags, MoveFlag::Stunned), block.halt, Halt::Stunned);
    storeWhere(is(block.support, Support::Falling), block.halt, Halt::Falling);
    storeWhere(has(block.flags, MoveFlag::Launched), block.halt, Halt::Launched);
}

template <Number Real, typename Probe>
HWY_INLINE void headStraight(Block<Real>& block, Mask lanes, Probe& probe) {
    const LaneVec<Real> detour = load(block.detour);
    const Mask goesRound = is(block.goalKind, GoalKind::Target) & !isZero(detour);
    storeWhere(lanes, block.direction,
               select(goesRound, detour, exactUnit(load(block.goal) - load(block.position))));
    raiseWhere(lanes, block.flags, MoveFlag::EndInSight);

    probe.note([&](MoveRecord& record) {
        record.direction.sampled = recorded(block.direction);
        record.direction.routeEnd = record.distance.goal.value_or(Vec3d{});
        record.direction.steeringPoint = record.direction.routeEnd.xy();
        record.direction.straightFallback = block.flags.has(0, MoveFlag::OffRoute);
    });
}

template <Number Real, typename Probe>
void chooseDirection(Block<Real>& block, const MoveContext<Real>& context, Probe& probe) {
    const SectionTimer timer(context.sectionTimes, Section::Direction);
    findHalts(block);
    store(block.direction, LaneVec<Real>::zero());
    store(block.distanceLeft, load(block.straightDistance));

    const Mask goes = occupied(block) & is(block.halt, Halt::None);
    const Mask routed = has(block.flags, MoveFlag::Routed);
    if (any(goes & routed)) {
        followRoutes(block, goes & routed, context, probe);
    }
    if (const Mask straight = goes & (has(block.flags, MoveFlag::OffRoute) | !routed); any(straight)) {
        headStraight(block, straight, probe);
    }

    probe.note([&](MoveRecord& record) {
        // An agent that follows fields is given a path to a near target, and to a goal of its own.
        const Agent<Real> agent = block.agent(0);
        const NavigationMode mode = agent.navigationMode();
        const bool byPath =
            mode == NavigationMode::FlowField && agent.nav && agent.nav->route.kind == RouteKind::Path;
        record.direction.mode = byPath ? NavigationMode::AStar : mode;
        record.direction.halt = block.halt[0];
        record.direction.direction = recorded(block.direction);
        record.direction.distanceLeft = recorded(block.distanceLeft);
    });
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
