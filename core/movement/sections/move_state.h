// Section 3, Move state. Arrival is a decision, not a distance: most of a crowd can never stand on its goal,
// so an agent also rests once it has pushed for long enough against those who already do.
#pragma once

#include "core/movement/mover.h"

namespace muster {

/// How long it pushes, in seconds: little at the crowd's edge, and long enough further out to find a way
/// round.
template <Number Real>
Real patienceOf(const Mover<Real>& mover, Real crowdRadius) {
    const Real reaches = min(mover.distanceLeft / (mover.acceptanceRadius + crowdRadius), 30);
    // Going round takes a slow agent longer.
    return reaches * reaches * (9 / clamp(mover.settings->speed, 1, 3));
}

/// It must be pushed clearly further out than where it rested, or the edge of a crowd would never be still.
template <Number Real>
Real wakeDistance(const Mover<Real>& mover, Real crowdRadius) {
    return max(mover.crowd->restDistance, mover.acceptanceRadius + crowdRadius) + Real(0.5) +
           crowdRadius * Real(0.2);
}

template <Number Real>
void comeToRest(Mover<Real>& mover) {
    if (mover.motion->state == MoveState::Returning) {
        mover.raise(MoveEventKind::Returned);
    }
    mover.raise(MoveEventKind::Arrived);
    mover.motion->state = MoveState::Arrived;
    mover.crowd->restDistance = mover.distanceLeft;
    mover.crowd->pushedFor = 0;
}

template <Number Real>
void decideArrival(Mover<Real>& mover, Real crowdRadius) {
    GoalState& goal = *mover.goalState;
    MoveState& state = mover.motion->state;
    const bool routed = mover.halt == Halt::None;
    if (goal.fresh ||
        (state == MoveState::Arrived && routed && mover.distanceLeft > wakeDistance(mover, crowdRadius))) {
        if (state == MoveState::Arrived) {
            mover.raise(MoveEventKind::Started);
        }
        state = mover.intent->goalKind == GoalKind::Post ? MoveState::Returning : MoveState::Moving;
        goal.fresh = false;
    }
    if (state == MoveState::Arrived || !routed) {
        return;
    }
    const Real left = mover.outdated ? max(mover.distanceLeft, mover.straightDistance) : mover.distanceLeft;
    const Real pushedFor = mover.crowd->pushedFor;
    if (left < mover.acceptanceRadius || (pushedFor > 0 && pushedFor > patienceOf(mover, crowdRadius))) {
        comeToRest(mover);
    }
}

/// A goal that moves is no place to settle at: it goes whenever it is too far off, and raises no event.
template <Number Real>
void keepUp(Mover<Real>& mover) {
    MoveState& state = mover.motion->state;
    const Real allowed =
        state == MoveState::Arrived ? mover.acceptanceRadius * Real(1.2) : mover.acceptanceRadius;
    const bool far = max(mover.distanceLeft, mover.straightDistance) > allowed;
    state = far && mover.halt == Halt::None ? MoveState::Moving : MoveState::Arrived;
    mover.goalState->fresh = false;
}

/// Seconds of pushing against what will not move, after which it stands and waits for the way to open.
inline constexpr double secondsBeforeWaiting = 1.5;

template <Number Real>
bool waits(const Mover<Real>& mover) {
    return mover.motion->state != MoveState::Arrived && mover.crowd->blockedFor >= Real(secondsBeforeWaiting);
}

template <Number Real, typename Probe>
void updateMoveState(Mover<Real>& mover, Probe& probe) {
    const MoveState before = mover.motion->state;
    const Real crowdRadius = as<Real>(mover.goalState->crowdRadius);
    const Real pushedFor = mover.crowd->pushedFor;
    if (isMoving(mover.intent->goalKind)) {
        keepUp(mover);
    } else if (mover.hasGoal()) {
        decideArrival(mover, crowdRadius);
    } else {
        mover.motion->state = MoveState::Arrived;
    }
    probe.note([&](MoveRecord& record) {
        record.state = {.before = before,
                        .after = mover.motion->state,
                        .justFinished = (mover.motion->events & bitOf(MoveEventKind::Returned)) != 0,
                        .waiting = waits(mover),
                        .crowdRadius = shown(crowdRadius),
                        .pushedFor = shown(pushedFor),
                        .patience = shown(patienceOf(mover, crowdRadius)),
                        .wakeDistance = shown(wakeDistance(mover, crowdRadius))};
    });
}

} // namespace muster
