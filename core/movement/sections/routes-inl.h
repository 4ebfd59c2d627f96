// The part of section 2 for agents that follow a path or a field.
#if defined(MUSTER_ROUTES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_ROUTES_INL_H
#undef MUSTER_ROUTES_INL_H
#else
#define MUSTER_ROUTES_INL_H
#endif

#include "core/movement/block_lanes-inl.h"
#include "core/movement/scalar/routes.h"
#include "core/navigation/steering-inl.h"
#include "core/world/lattice-inl.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

template <Number Real>
HWY_INLINE void lookWhereDue(const Block<Real>& block, const BlockRoutes& routes, Mask lanes,
                             const MoveContext<Real>& context) {
    const LooksDue due =
        findLooksDue<Real>(RecordLanes<Route>(routes), load(block.feet), load(routes.turns.values),
                           load(block.jam) > queueingJam, context.tick < context.routes.changingUntil);
    if (any(lanes & (due.look | due.strayed))) {
        lookAlongRoutes(block, lanesOf(lanes & due.look), lanesOf(lanes & due.strayed), context);
    }
}

/// Returns those who are on a field.
template <Number Real>
HWY_INLINE Mask steerByRoutes(Block<Real>& block, BlockRoutes& routes, Mask lanes,
                              const MoveContext<Real>& context) {
    const RecordLanes<Route> route(routes);
    const SteeringLanes<Real> steering =
        steerAlong<Real>(route, load(block.feet), RecordLanes(block.sources.intent)[&Intent<Real>::goal]);
    store(routes.target, steering.target);
    store(routes.next, steering.next);
    storeWhere(lanes, block.direction, steering.direction);
    storeWhere(lanes, block.distanceLeft, steering.distance);
    raiseWhere(lanes & steering.endInSight, block.flags, MoveFlag::EndInSight);
    raiseWhere(lanes & !route[&Route::need].equals(indexOf(RouteNeed::None)), block.flags,
               MoveFlag::OldRoute);

    // A climb that is less than what is left makes no difference.
    const Lanes<Real> climb = abs(fromFixed<Real>(route[&Route::end].z) - load(block.elevation));
    const Mask isUnusual = isOfKind(route, RouteKind::Stranded) | (route[&Route::unreachable] > 0) |
                           takesLink(route) | (climb > steering.distance) |
                           is(block.locomotion, Locomotion::Wheels);
    if (any(lanes & isUnusual)) {
        correctSteering(block, routes, lanesOf(lanes & isUnusual), context);
    }
    return isOfKind(route, RouteKind::Field);
}

/// On entering another cell of its field, an agent keeps its direction for a random delay. A delay that is
/// running is not started again, or a fast agent would never turn.
template <Number Real>
HWY_INLINE void updateReactions(const Block<Real>& block, const BlockRoutes& routes, Mask onField,
                                const MoveContext<Real>& context) {
    const RecordLanes nav(routes.states);
    const IntLanes cell = cellIdsOf(columnsAt(context.world.data().lattice, load(block.feet)));
    const Mask starts =
        onField & !cell.equals(nav[&NavState::sampled]) & (nav[&NavState::heldUntil] < context.tick);
    if (any(starts)) {
        startReactions(block, lanesOf(starts), context);
    }
}

template <Number Real>
HWY_INLINE void holdDirections(Block<Real>& block, const BlockRoutes& routes, Mask lanes, Mask onField,
                               const MoveContext<Real>& context) {
    // Within this many steps of the point that it steers for, an old direction could carry it past.
    constexpr double closeSteps = 3;
    // A cosine, about 8 degrees: a held direction within it is as good as the route's own.
    constexpr double sameWay = 0.99;

    const RecordLanes nav(routes.states);
    const LaneVec<Real> held = fromFixed<Real>(nav[&NavState::held]);
    const Lanes<Real> toTarget = length(fromFixed<Real>(load(routes.target) - load(block.feet)));
    const Mask holds = onField & (nav[&NavState::heldUntil] > context.tick) & !isZero(held) &
                       !has(block.flags, MoveFlag::NewGoal) &
                       (toTarget >= length(load(block.velocity)) * context.physics.timeStep * closeSteps);
    // An agent may not coast on a direction that it is only holding.
    storeWhere(lanes, block.legLeft,
               where(!(holds & (dot(held, load(block.direction)) < sameWay)), toTarget));
    storeWhere(holds, block.direction, held);

    VecArray<Fixed> directions;
    store(directions, asFixed(load(block.direction)));
    for (const int lane : lanesOf(lanes)) {
        routes.states[lane]->held = directions[lane];
    }
}

/// For the agents that follow a route and have no reason to halt.
template <Number Real, typename Probe>
void followRoutes(Block<Real>& block, Mask lanes, const MoveContext<Real>& context, Probe& probe) {
    NavState none;
    BlockRoutes routes;
    routes.states.fill(&none);
    for (const int lane : lanesOf(lanes)) {
        const Agent<Real>& first = *block.sources.firstOfChunk[lane];
        const std::uint32_t row = block.sources.rowInChunk[lane];
        routes.states[lane] = first.nav + row;
        routes.turns.set(lane,
                         lookTurnOf(first.identity[row].id, context.tick, context.navigator.tickRate()));
    }
    lookWhereDue(block, routes, lanes, context);
    const Mask hasField = steerByRoutes(block, routes, lanes, context);

    const Mask follows = lanes & is(block.halt, Halt::None) & !has(block.flags, MoveFlag::OffRoute);
    const Mask onField =
        follows & hasField & !has(block.flags, MoveFlag::EndInSight) & !has(block.flags, MoveFlag::Swings);
    updateReactions(block, routes, onField, context);
    if constexpr (Probe::records) {
        if (any(follows)) {
            recordSteering(probe.record.direction, block, routes, context);
        }
    }
    holdDirections(block, routes, follows, onField, context);
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
