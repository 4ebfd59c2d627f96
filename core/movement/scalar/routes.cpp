#include "core/movement/scalar/routes.h"

#include "core/math/trig.h"
#include "core/movement/probe.h"
#include "core/movement/scalar/vehicle.h"
#include "core/navigation/steering.h"
#include "core/platform/compiler.h"

namespace muster {
namespace {

/// On entering another cell of its field, the agent keeps its direction for a random delay. A delay that is
/// running is not started again, or a fast agent would never turn.
template <Number Real>
Vec2x delayReaction(const Block<Real>& block, int lane, const Steering& steering,
                    const MoveContext<Real>& context) {
    // Within this many steps of the point that it steers for, an old direction could carry it past.
    constexpr Real closeSteps = 3;

    const Agent<Real> agent = block.agent(lane);
    NavState& nav = *agent.nav;
    const CellId cell = cellId(context.world.surfaces().lattice().columnAt(block.feet[lane]), 0);
    if (cell != nav.sampled && context.tick > nav.heldUntil) {
        nav.sampled = cell;
        nav.heldUntil = context.tick + agent.identity->random.between(agent.settings->quickestReaction,
                                                                      agent.settings->slowestReaction);
    }
    const auto isClose = [&] {
        const Real step = length(block.velocity[lane]) * context.physics.timeStep;
        return as<Real>(length(steering.target - block.feet[lane])) < step * closeSteps;
    };
    const bool holds = context.tick < nav.heldUntil && nav.held != Vec2x{} &&
                       !block.flags.has(lane, MoveFlag::NewGoal) && !isClose();
    return holds ? nav.held : steering.direction;
}

template <Number Real>
void lookAtBend(Block<Real>& block, int lane, const Steering& steering) {
    const Vec2x leg = steering.target - block.feet[lane];
    const Vec2x turn = seenFrom(unit(leg), unit(steering.next - steering.target));
    block.toBend[lane] = as<Real>(length(leg));
    block.bendSharpness[lane] = turn.x < 0 ? 1 : as<Real>(abs(turn.y));
}

/// A new route is examined at once, and then each of its corners as the vehicle comes near it.
template <Number Real>
void considerSwing(const Agent<Real>& agent, const RouteFollower& follower, const Steering& steering) {
    Wheels<Real>& wheels = *agent.wheels;
    const auto turnRadius = as<Fixed>(agent.settings->turnRadius);
    const bool nearCorner =
        steering.next != steering.target &&
        wideSquare(steering.target - follower.feet.xy()) < wideSquare(swingHorizon(turnRadius));
    const bool isDue = (wheels.swing.examineAt != Swing::never && follower.now >= wheels.swing.examineAt) ||
                       (nearCorner && wheels.swing.corner != steering.target);
    if (!isDue || wheels.swing.active || wheels.shuntTime > 0) {
        return;
    }
    const auto [isNeeded, path] =
        planSwing({.mobility = follower.navigator.graph(follower.agent.profile).mobility(),
                   .team = follower.agent.team,
                   .feet = follower.feet,
                   .heading = as<Fixed>(agent.pose->heading),
                   .turnRadius = turnRadius,
                   .overhang = as<Fixed>(overhangOf(agent)),
                   .mayBack = !wheels.inTraffic},
                  follower.pointsAhead(agent.intent->goal, swingHorizon(turnRadius) * 1.5));
    // In a second it will be somewhere else, where there may be room.
    const bool triesAgain = isNeeded && !path && !wheels.inTraffic;
    wheels.swing = {.path = path.value_or(CurvedPath{}),
                    .progress = 0,
                    .corner = nearCorner ? steering.target : Vec2x{},
                    .examineAt = triesAgain ? follower.now + follower.navigator.tickRate() : Swing::never,
                    .active = path.has_value(),
                    .backing = path && path->back.length > 0};
}

/// Turns a vehicle's steering off its route for a swing, and tells its driver of the next bend.
template <Number Real>
MUSTER_NOINLINE void steerVehicle(Block<Real>& block, int lane, const RouteFollower& follower,
                                  Steering& steering) {
    const Agent<Real> agent = block.agent(lane);
    Swing& swing = agent.wheels->swing;
    lookAtBend(block, lane, steering);
    // Its own swing may take it out of sight of its corner, and the new plan for that must not end the swing.
    if (block.flags.has(lane, MoveFlag::NewGoal) ||
        (follower.route.plannedAt == follower.now && (!swing.active || agent.goalMoves()))) {
        swing = {};
    }
    considerSwing(agent, follower, steering);
    if (!swing.active) {
        return;
    }
    const std::optional<SwingAim> aim = followSwing(
        swing, follower.feet.xy(), as<Fixed>(lookAheadOf(agent.settings->turnRadius, block.velocity[lane])));
    // One that is stuck has been pushed off its path, and its route is the better guide.
    swing.active = aim && agent.wheels->shuntTime == 0;
    if (swing.active) {
        steering.target = aim->point;
        steering.direction = unit(aim->point - follower.feet.xy());
        steering.endInSight = false;
        block.toBend[lane] = as<Real>(aim->toTurn);
        block.bendSharpness[lane] = 1;
    }
}

/// An agent may not coast on a direction that it is only holding.
template <Number Real>
void measureLeg(Block<Real>& block, int lane, const Steering& steering, Vec2x direction) {
    // A cosine, about 8 degrees: a held direction within it is as good as the route's own.
    constexpr Fixed sameWay = 0.99;

    const bool held = direction != steering.direction && dot(direction, steering.direction) < sameWay;
    block.legLeft[lane] = held ? 0 : as<Real>(length(steering.target - block.feet[lane]));
}

template <Number Real>
MUSTER_NOINLINE void recordSteering(DirectionRecord& seen, const Steering& steering, const NavState& nav,
                                    const MoveContext<Real>& context) {
    seen.sampled = recorded(steering.direction);
    seen.reactionLeft = std::max(nav.heldUntil - context.tick, 0) * recorded(context.physics.timeStep);
    seen.steeringPoint = recorded(steering.target);
    seen.routeEnd = recorded(nav.route.end);
    seen.route = nav.route.kind;
    seen.avoidsJam = nav.route.avoidsJam;
    seen.unreachable = nav.route.unreachable;
    seen.patched = nav.route.need != RouteNeed::None && nav.route.kind != RouteKind::None;
    if (nav.route.kind == RouteKind::Field && !steering.endInSight) {
        seen.sampledCell = recorded(context.world.data().lattice.centreOf(columnOf(nav.sampled)));
    }
}

/// The nearest place to a goal that it cannot reach may be the mouth of a door that slimmer agents use, so it
/// stops short of that.
template <Number Real>
Real roomToLeave(const Agent<Real>& agent) {
    // One that is this many times as wide may be shut out by its size. It leaves that many of the slimmest
    // radii, and a share of its own.
    constexpr auto wider = Real(1.25);
    constexpr Real slimRadii = 3;
    constexpr auto ownShare = Real(0.5);
    const Real radius = agent.collider->radius;
    const Real slimmest = agent.settings->slimmestRadius;
    return radius > slimmest * wider && !isMoving(agent.intent->goalKind)
               ? slimmest * slimRadii + radius * ownShare
               : 0;
}

/// With a link to take, it has not arrived, however near its goal is and whoever rests there. Until its turn
/// comes it waits, as it would behind anything that does not move.
template <Number Real>
void headForLink(Block<Real>& block, int lane, const Route& route) {
    block.acceptanceRadius[lane] = 0;
    block.crowdRadius[lane] = 0;
    block.restDistance[lane] = 0;
    block.pushedFor[lane] = 0;
    if (route.waitsTurn) {
        block.blockedFor[lane] = Real(secondsBeforeWaiting);
    }
}

template <Number Real>
void followRoute(Block<Real>& block, int lane, const MoveContext<Real>& context, MoveRecord* record) {
    const Agent<Real> agent = block.agent(lane);
    NavState& nav = *agent.nav;
    const Vec3x feet = agent.hover ? agent.routeStart(context.world) : block.feetOf(lane);
    const RouteFollower follower{context.navigator, context.routes, nav.route,   agent.identity->id,
                                 agent.navAgent(),  feet,           context.tick};
    Steering steering = follower.steer(agent.intent->goal);
    block.flags.raise(lane, MoveFlag::OldRoute, nav.route.need != RouteNeed::None);
    if (agent.hover && (!steering.hasRoute || nav.route.unreachable)) {
        block.flags.raise(lane, MoveFlag::OffRoute);
        return;
    }
    if (!steering.hasRoute) {
        block.halt.set(lane, Halt::NoRoute);
        return;
    }
    if (agent.wheels) {
        steerVehicle(block, lane, follower, steering);
    }
    const bool swings = agent.wheels != nullptr && agent.wheels->swing.active;
    const bool onField = nav.route.kind == RouteKind::Field && !steering.endInSight && !swings;
    const Vec2x direction = onField ? delayReaction(block, lane, steering, context) : steering.direction;
    nav.held = direction;
    block.direction.set(lane, as<Real>(direction));
    block.distanceLeft[lane] = as<Real>(steering.distance);
    block.flags.raise(lane, MoveFlag::EndInSight, steering.endInSight);
    if (nav.route.link != LinkWay::None) [[unlikely]] {
        headForLink(block, lane, nav.route);
    } else if (nav.route.unreachable) {
        block.flags.raise(lane, MoveFlag::CutOff);
        const Real room = roomToLeave(agent);
        block.acceptanceRadius[lane] += room;
        block.flags.raise(lane, MoveFlag::LeavesRoom, room > 0);
    }
    if (agent.updateRate) {
        measureLeg(block, lane, steering, direction);
    }
    if (record != nullptr) {
        recordSteering(record->direction, steering, nav, context);
        record->direction.swings = swings;
    }
}

} // namespace

template <Number Real>
MUSTER_FLATTEN void followRoutes(Block<Real>& block, LaneSet lanes, const MoveContext<Real>& context,
                                 MoveRecord* record) {
    for (const int lane : lanes) {
        followRoute(block, lane, context, record);
    }
}

template void followRoutes(Block<float>&, LaneSet, const MoveContext<float>&, MoveRecord*);
template void followRoutes(Block<Fixed>&, LaneSet, const MoveContext<Fixed>&, MoveRecord*);

} // namespace muster
