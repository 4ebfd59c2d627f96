// Section 2, Direction: which way the route leads from here, and how much of it is left.
#pragma once

#include "core/math/trig.h"
#include "core/movement/mover.h"

namespace muster {

template <Number Real>
Halt stopCondition(const Mover<Real>& mover) {
    if (mover.launched) {
        return Halt::Launched;
    }
    if (mover.motion->support == Support::Falling) {
        return Halt::Falling;
    }
    if (mover.input) {
        return Halt::Player;
    }
    if (mover.intent->stands) {
        return Halt::ToldToStand;
    }
    return mover.hasGoal() ? Halt::None : Halt::NoGoal;
}

template <Number Real, typename Probe>
void headStraight(Mover<Real>& mover, Probe& probe) {
    if (mover.hasTarget()) {
        mover.direction = mover.flanks() ? as<Real>(mover.maneuver->detour) : unit(mover.toGoal);
    } else if (mover.straightDistance > 0) {
        mover.direction = mover.toGoal / mover.straightDistance;
    }
    mover.endInSight = true;
    probe.note([&](MoveRecord& record) {
        record.direction.sampled = shown(mover.direction);
        record.direction.routeEnd = shown(mover.intent->goal);
        record.direction.steeringPoint = record.direction.routeEnd.xy();
    });
}

/// On entering another cell of its field, the agent keeps its direction for a random delay. A delay that is
/// running is not started again, or a fast agent would never turn.
template <Number Real>
Vec2x delayReaction(const Mover<Real>& mover, const Steering& steering, const MoveContext<Real>& context) {
    NavState& nav = *mover.nav;
    const MoveSettings<Real>& settings = *mover.settings;
    if (steering.sampled != nav.sampled && context.tick > nav.heldUntil) {
        nav.sampled = steering.sampled;
        nav.heldUntil = context.tick +
                        mover.identity->random.between(settings.quickestReaction, settings.slowestReaction);
    }
    // An old direction must not carry it past the point that it steers for.
    const Real stride = length(mover.motion->velocity.xy()) * context.physics.timeStep;
    const bool atTarget = as<Real>(length(steering.target.xy() - mover.start.xy())) < stride * 3;
    if (context.tick >= nav.heldUntil || atTarget) {
        nav.held = steering.direction;
    }
    return nav.held;
}

template <Number Real>
void lookAtBend(Mover<Real>& mover, const Steering& steering) {
    const Vec2x leg = steering.target.xy() - mover.start.xy();
    const Vec2x turn = seenFrom(unit(leg), unit(steering.next.xy() - steering.target.xy()));
    mover.toBend = as<Real>(length(leg));
    mover.bendSharpness = turn.x < 0 ? 1 : as<Real>(abs(turn.y));
}

template <Number Real, typename Probe>
void followRoute(Mover<Real>& mover, const MoveContext<Real>& context, Probe& probe) {
    NavState& nav = *mover.nav;
    const Steering steering =
        context.navigator.steer(nav.route, mover.navProfile(), mover.routeStart(context.world), context.tick);
    mover.outdated = nav.route.pendingKind != RouteKind::None;
    const bool offField = steering.status == SteeringStatus::NoRoute || steering.unreachable;
    if (offField && mover.hover) {
        headStraight(mover, probe);
        probe.note([](MoveRecord& record) { record.direction.straightFallback = true; });
        return;
    }
    if (steering.status != SteeringStatus::Following) {
        mover.halt = steering.status == SteeringStatus::Waiting ? Halt::Planning : Halt::NoRoute;
        return;
    }
    const bool byField = mover.navigationMode() == NavigationMode::FlowField;
    // With its goal in sight it samples no cell, so it reacts as one who plans no route does.
    if (byField && steering.sampled == CellId::None && context.tick < mover.goalState->startTick) {
        mover.halt = Halt::Planning;
        return;
    }
    mover.direction = as<Real>(byField ? delayReaction(mover, steering, context) : steering.direction);
    mover.distanceLeft = as<Real>(steering.distance);
    mover.endInSight = steering.target == steering.end;
    if (mover.wheels) {
        lookAtBend(mover, steering);
    }
    if (mover.updateRate) {
        // A direction that is only being held may not be kept for longer.
        const bool held =
            byField && nav.held != steering.direction && dot(nav.held, steering.direction) < Fixed(0.99);
        mover.legLeft = held ? 0 : as<Real>(length(steering.target.xy() - mover.start.xy()));
    }
    probe.note([&](MoveRecord& record) {
        DirectionRecord& seen = record.direction;
        seen.sampled = shown(steering.direction);
        seen.reactionLeft = std::max(nav.heldUntil - context.tick, 0) * shown(context.physics.timeStep);
        seen.steeringPoint = shown(steering.target.xy());
        seen.routeEnd = shown(steering.end);
        seen.unreachable = steering.unreachable;
        seen.patched = steering.patched;
        if (steering.sampled != CellId::None) {
            seen.sampledCell = shown(context.world.data().lattice.centreOf(columnOf(steering.sampled)));
        }
    });
}

template <Number Real, typename Probe>
void chooseDirection(Mover<Real>& mover, const MoveContext<Real>& context, Probe& probe) {
    mover.halt = stopCondition(mover);
    mover.distanceLeft = mover.straightDistance;
    if (mover.halt == Halt::None) {
        if (mover.navigationMode() != NavigationMode::Direct) {
            followRoute(mover, context, probe);
        } else if (context.tick < mover.goalState->startTick) {
            mover.halt = Halt::Planning;
        } else {
            headStraight(mover, probe);
        }
    }
    probe.note([&](MoveRecord& record) {
        // One that follows fields is given a path to a near target, or when searches queue up.
        const NavigationMode mode = mover.navigationMode();
        const bool byPath = mode == NavigationMode::FlowField && mover.nav != nullptr &&
                            mover.nav->route.activeKind == RouteKind::Path;
        record.direction.mode = byPath ? NavigationMode::AStar : mode;
        record.direction.halt = mover.halt;
        record.direction.direction = shown(mover.direction);
        record.direction.distanceLeft = shown(mover.distanceLeft);
    });
}

} // namespace muster
