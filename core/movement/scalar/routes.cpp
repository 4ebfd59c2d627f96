#include "core/movement/scalar/routes.h"

#include "core/math/trig.h"
#include "core/movement/probe.h"
#include "core/movement/scalar/vehicle.h"

namespace muster {
namespace {

template <Number Real>
RouteFollower followerOf(const Block<Real>& block, int lane, const MoveContext<Real>& context) {
    const Agent<Real> agent = block.agent(lane);
    return {context.navigator, context.routes,
            agent.nav->route,  agent.identity->id,
            agent.navAgent(),  agent.hover ? agent.routeStart(context.world) : block.feetOf(lane),
            context.tick};
}

template <Number Real>
void lookAtBend(Block<Real>& block, int lane, Vec2x target, Vec2x next) {
    const Vec2x leg = target - block.feet[lane];
    const Vec2x turn = seenFrom(unit(leg), unit(next - target));
    block.toBend[lane] = as<Real>(length(leg));
    block.bendSharpness[lane] = turn.x < 0 ? 1 : as<Real>(abs(turn.y));
}

/// A new route is examined at once, and then each of its corners as the vehicle comes near it.
template <Number Real>
void considerSwing(const Agent<Real>& agent, const RouteFollower& follower, Vec2x target, Vec2x next) {
    Wheels<Real>& wheels = *agent.wheels;
    const auto turnRadius = as<Fixed>(agent.settings->turnRadius);
    const bool nearCorner =
        next != target && wideSquare(target - follower.feet.xy()) < wideSquare(swingHorizon(turnRadius));
    const bool isDue = (wheels.swing.examineAt != Swing::never && follower.now >= wheels.swing.examineAt) ||
                       (nearCorner && wheels.swing.corner != target);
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
                    .corner = nearCorner ? target : Vec2x{},
                    .examineAt = triesAgain ? follower.now + follower.navigator.tickRate() : Swing::never,
                    .active = path.has_value(),
                    .backing = path && path->back.length > 0};
}

/// Turns a vehicle's steering off its route for a swing, and tells its driver of the next bend.
template <Number Real>
void steerVehicle(Block<Real>& block, BlockRoutes& routes, int lane, const RouteFollower& follower) {
    const Agent<Real> agent = block.agent(lane);
    Swing& swing = agent.wheels->swing;
    lookAtBend(block, lane, routes.target[lane], routes.next[lane]);
    // Its own swing may take it out of sight of its corner, and the new plan for that must not end the swing.
    if (block.flags.has(lane, MoveFlag::NewGoal) ||
        (follower.route.plannedAt == follower.now && (!swing.active || agent.goalMoves()))) {
        swing = {};
    }
    considerSwing(agent, follower, routes.target[lane], routes.next[lane]);
    if (!swing.active) {
        return;
    }
    const std::optional<SwingAim> aim = followSwing(
        swing, follower.feet.xy(), as<Fixed>(lookAheadOf(agent.settings->turnRadius, block.velocity[lane])));
    // One that is stuck has been pushed off its path, and its route is the better guide.
    swing.active = aim && agent.wheels->shuntTime == 0;
    if (swing.active) {
        routes.target.set(lane, aim->point);
        block.direction.set(lane, as<Real>(unit(aim->point - follower.feet.xy())));
        block.flags.clear(lane, MoveFlag::EndInSight);
        block.flags.raise(lane, MoveFlag::Swings);
        block.toBend[lane] = as<Real>(aim->toTurn);
        block.bendSharpness[lane] = 1;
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

/// It keeps the straight distance of section 1.
template <Number Real>
void leaveRoute(Block<Real>& block, int lane) {
    block.direction.set(lane, {});
    block.distanceLeft[lane] = block.straightDistance[lane];
    block.flags.clear(lane, MoveFlag::EndInSight);
    if (block.flags.has(lane, MoveFlag::Flyer)) {
        block.flags.raise(lane, MoveFlag::OffRoute);
    } else {
        block.halt.set(lane, Halt::NoRoute);
    }
}

} // namespace

template <Number Real>
void lookAlongRoutes(const Block<Real>& block, LaneSet due, LaneSet strayed,
                     const MoveContext<Real>& context) {
    for (const int lane : due) {
        followerOf(block, lane, context).look();
    }
    for (const int lane : strayed) {
        followerOf(block, lane, context).lookIfStrayed();
    }
}

template <Number Real>
void correctSteering(Block<Real>& block, BlockRoutes& routes, LaneSet lanes,
                     const MoveContext<Real>& context) {
    for (const int lane : lanes) {
        const RouteFollower follower = followerOf(block, lane, context);
        const Route& route = follower.route;
        if (route.kind == RouteKind::Stranded ||
            (route.unreachable && block.flags.has(lane, MoveFlag::Flyer))) {
            leaveRoute(block, lane);
            continue;
        }
        block.distanceLeft[lane] = max(block.distanceLeft[lane], as<Real>(follower.climbLeft()));
        if (block.sources.firstOfChunk[lane]->wheels) {
            steerVehicle(block, routes, lane, follower);
        }
        if (route.link != LinkWay::None) {
            headForLink(block, lane, route);
        } else if (route.unreachable) {
            block.flags.raise(lane, MoveFlag::CutOff);
            const Real room = roomToLeave(block.agent(lane));
            block.acceptanceRadius[lane] += room;
            block.flags.raise(lane, MoveFlag::LeavesRoom, room > 0);
        }
    }
}

template <Number Real>
void startReactions(const Block<Real>& block, LaneSet lanes, const MoveContext<Real>& context) {
    const Lattice& lattice = context.world.surfaces().lattice();
    for (const int lane : lanes) {
        const Agent<Real>& first = *block.sources.firstOfChunk[lane];
        const std::uint32_t row = block.sources.rowInChunk[lane];
        NavState& nav = first.nav[row];
        nav.sampled = cellId(lattice.columnAt(block.feet[lane]), 0);
        nav.heldUntil = context.tick + first.identity[row].random.between(first.settings->quickestReaction,
                                                                          first.settings->slowestReaction);
    }
}

template <Number Real>
void recordSteering(DirectionRecord& seen, const Block<Real>& block, const BlockRoutes& routes,
                    const MoveContext<Real>& context) {
    const NavState& nav = *routes.states.front();
    seen.sampled = as<double>(block.direction[0]);
    seen.reactionLeft = std::max(nav.heldUntil - context.tick, 0) * recorded(context.physics.timeStep);
    seen.steeringPoint = recorded(routes.target[0]);
    seen.routeEnd = recorded(nav.route.end);
    seen.route = nav.route.kind;
    seen.avoidsJam = nav.route.avoidsJam;
    seen.unreachable = nav.route.unreachable;
    seen.patched = nav.route.need != RouteNeed::None && nav.route.kind != RouteKind::None;
    seen.swings = block.flags.has(0, MoveFlag::Swings);
    if (nav.route.kind == RouteKind::Field && !block.flags.has(0, MoveFlag::EndInSight)) {
        seen.sampledCell = recorded(context.world.data().lattice.centreOf(columnOf(nav.sampled)));
    }
}

template void lookAlongRoutes(const Block<float>&, LaneSet, LaneSet, const MoveContext<float>&);
template void correctSteering(Block<float>&, BlockRoutes&, LaneSet, const MoveContext<float>&);
template void startReactions(const Block<float>&, LaneSet, const MoveContext<float>&);
template void recordSteering(DirectionRecord&, const Block<float>&, const BlockRoutes&,
                             const MoveContext<float>&);
template void lookAlongRoutes(const Block<Fixed>&, LaneSet, LaneSet, const MoveContext<Fixed>&);
template void correctSteering(Block<Fixed>&, BlockRoutes&, LaneSet, const MoveContext<Fixed>&);
template void startReactions(const Block<Fixed>&, LaneSet, const MoveContext<Fixed>&);
template void recordSteering(DirectionRecord&, const Block<Fixed>&, const BlockRoutes&,
                             const MoveContext<Fixed>&);

} // namespace muster
