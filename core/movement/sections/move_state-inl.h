// Section 3, Move state. Arrival is a decision and not a distance: most of a crowd can never stand on its
// goal, so an agent also rests once it has pushed for long enough against those who already do.
#if defined(MUSTER_MOVE_STATE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_MOVE_STATE_INL_H
#undef MUSTER_MOVE_STATE_INL_H
#else
#define MUSTER_MOVE_STATE_INL_H
#endif

#include "core/movement/block_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

/// The seconds for which it pushes: few at the crowd's edge, and enough further out to find a way round.
template <Number Real>
HWY_INLINE Lanes<Real> patienceOf(const Block<Real>& block) {
    // At the crowd's edge it pushes for as long as this many metres would take to walk. With fewer, crowds
    // end up loose; with more, they take long to come to rest.
    constexpr double pushedMetres = 9;
    // Metres a second between which going round takes a slow agent longer.
    constexpr double slowest = 1;
    constexpr double fastest = 3;
    // In crowd radii. It keeps the square within Fixed.
    constexpr double furthest = 30;
    // Seconds more while it calls for room. After them, it takes the place to be full.
    constexpr double whileCalling = 12;

    const Lanes<Real> crowd = max(load(block.acceptanceRadius) + load(block.crowdRadius), negligibleLength);
    const Lanes<Real> radii = min(load(block.distanceLeft) / crowd, furthest);
    return where(load(block.signal) < 0, Lanes<Real>(whileCalling)) +
           radii * radii *
               (Lanes<Real>(pushedMetres) /
                clamp(setting(block, &MoveSettings<Real>::speed), slowest, fastest));
}

/// How far from its goal a resting agent must be pushed before it walks back.
template <Number Real>
HWY_INLINE Lanes<Real> wakeDistance(const Block<Real>& block) {
    // Metres, and a share of the crowd's radius, beyond where it rested. With less, the edge of a crowd is
    // never still; with more, a crowd that is driven through stays scattered.
    constexpr double margin = 0.5;
    constexpr double crowdShare = 0.2;

    const Lanes<Real> crowdRadius = load(block.crowdRadius);
    return max(load(block.restDistance), load(block.acceptanceRadius) + crowdRadius) + margin +
           crowdRadius * crowdShare;
}

/// For a goal that stays where it is.
template <Number Real>
HWY_INLINE void startOrArrive(Block<Real>& block, Mask lanes) {
    const Mask free = is(block.halt, Halt::None);
    const Mask rested = is(block.state, MoveState::Arrived);
    const Lanes<Real> distanceLeft = load(block.distanceLeft);
    const Mask starts = lanes & (has(block.flags, MoveFlag::NewGoal) |
                                 (rested & free & (distanceLeft > wakeDistance(block))));
    raiseWhere(starts & rested, block.events, MoveEventKind::Started);
    storeWhere(starts, block.state, MoveState::Moving);
    storeWhere(starts & is(block.goalKind, GoalKind::Post), block.state, MoveState::Returning);

    const Lanes<Real> left = select(has(block.flags, MoveFlag::OldRoute),
                                    max(distanceLeft, load(block.straightDistance)), distanceLeft);
    Mask isThere = left < load(block.acceptanceRadius);
    if (const Mask pushes = load(block.pushedFor) > 0; any(lanes & pushes)) {
        isThere = isThere | (pushes & (load(block.pushedFor) > patienceOf(block)));
    }
    if (const Mask arrives = lanes & free & isThere & !is(block.state, MoveState::Arrived); any(arrives)) {
        raiseWhere(arrives & is(block.state, MoveState::Returning), block.events, MoveEventKind::Returned);
        raiseWhere(arrives, block.events, MoveEventKind::Arrived);
        storeWhere(arrives, block.state, MoveState::Arrived);
        storeWhere(arrives, block.restDistance, distanceLeft);
        storeWhere(arrives, block.pushedFor, 0);
    }
}

/// For a goal that moves. The agent goes whenever it is too far off, and raises no event.
template <Number Real>
HWY_INLINE void keepUp(Block<Real>& block, Mask lanes) {
    // The multiple of the acceptance radius at which a standing agent sets off. At 1 it would stop and start
    // in every tick; much higher, it lags visibly.
    constexpr double hysteresis = 1.2;

    const Lanes<Real> radius = load(block.acceptanceRadius);
    const Lanes<Real> allowed = select(is(block.state, MoveState::Arrived), radius * hysteresis, radius);
    const Mask tooFar = max(load(block.distanceLeft), load(block.straightDistance)) > allowed;
    storeWhere(lanes, block.state, MoveState::Arrived);
    storeWhere(lanes & tooFar & is(block.halt, Halt::None), block.state, MoveState::Moving);
}

template <Number Real, typename Probe>
void updateMoveState(Block<Real>& block, const MoveContext<Real>& context, Probe& probe) {
    const SectionTimer timer(context.sectionTimes, Section::MoveState);
    probe.note([&](MoveRecord& record) {
        record.state.before = block.state[0];
        record.state.pushedFor = recorded(block.pushedFor);
    });

    const Mask goalMoves = is(block.goalKind, GoalKind::Slot) | is(block.goalKind, GoalKind::Target);
    keepUp(block, goalMoves);
    startOrArrive(block, occupied(block) & hasGoal(block) & !goalMoves);
    storeWhere(!hasGoal(block), block.state, MoveState::Arrived);

    probe.note([&](MoveRecord& record) {
        StateRecord& seen = record.state;
        seen.after = block.state[0];
        seen.justFinished = block.events.has(0, MoveEventKind::Returned);
        seen.waiting = recorded(waits(block));
        seen.crowdRadius = recorded(block.crowdRadius);
        seen.patience = recorded(patienceOf(block));
        seen.wakeDistance = recorded(wakeDistance(block));
    });
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
