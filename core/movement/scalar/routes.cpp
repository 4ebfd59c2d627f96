#include "core/movement/scalar/routes.h"

#include "core/math/trig.h"
#include "core/movement/probe.h"
#include "core/navigation/steering.h"

namespace muster {
namespace {

/// On entering another cell of its field, the agent keeps its direction for a random delay. A delay that is
/// running is not started again, or a fast agent would never turn.
template <Number Real>
Vec2x delayReaction(const Block<Real>& block, int lane, const Steering& steering,
                    const MoveContext<Real>& context) {
    // Within this many steps of the point that it steers for, an old direction could carry it past.
    constexpr Real closeSteps = 3;

    const Agent<Real>& agent = block.agents[lane];
    NavState& nav = *agent.nav;
    const CellId cell = cellId(context.world.surfaces().lattice().columnAt(block.scalars[lane].feet.xy()), 0);
    if (cell != nav.sampled && context.tick > nav.heldUntil) {
        nav.sampled = cell;
        nav.heldUntil = context.tick + agent.identity->random.between(agent.settings->quickestReaction,
                                                                      agent.settings->slowestReaction);
    }
    const auto isClose = [&] {
        const Real step = length(block.velocity[lane]) * context.physics.timeStep;
        return as<Real>(length(steering.target - block.scalars[lane].feet.xy())) < step * closeSteps;
    };
    const bool holds = context.tick < nav.heldUntil && nav.held != Vec2x{} &&
                       !block.flags.has(lane, MoveFlag::NewGoal) && !isClose();
    return holds ? nav.held : steering.direction;
}

template <Number Real>
void lookAtBend(ScalarState<Real>& scalar, const Steering& steering) {
    const Vec2x leg = steering.target - scalar.feet.xy();
    const Vec2x turn = seenFrom(unit(leg), unit(steering.next - steering.target));
    scalar.toBend = as<Real>(length(leg));
    scalar.bendSharpness = turn.x < 0 ? 1 : as<Real>(abs(turn.y));
}

/// An agent may not coast on a direction that it is only holding.
template <Number Real>
void measureLeg(ScalarState<Real>& scalar, const Steering& steering, Vec2x direction) {
    // A cosine, about 8 degrees: a held direction within it is as good as the route's own.
    constexpr Fixed sameWay = 0.99;

    const bool held = direction != steering.direction && dot(direction, steering.direction) < sameWay;
    scalar.legLeft = held ? 0 : as<Real>(length(steering.target - scalar.feet.xy()));
}

template <Number Real>
[[gnu::noinline]] void recordSteering(DirectionRecord& seen, const Steering& steering, const NavState& nav,
                                      const MoveContext<Real>& context) {
    seen.sampled = recorded(steering.direction);
    seen.reactionLeft = std::max(nav.heldUntil - context.tick, 0) * recorded(context.physics.timeStep);
    seen.steeringPoint = recorded(steering.target);
    seen.routeEnd = recorded(nav.route.end);
    seen.route = nav.route.kind;
    seen.unreachable = nav.route.unreachable;
    seen.patched = nav.route.need != RouteNeed::None && nav.route.kind != RouteKind::None;
    if (nav.route.kind == RouteKind::Field && !steering.endInSight) {
        seen.sampledCell = recorded(context.world.data().lattice.centreOf(columnOf(nav.sampled)));
    }
}

template <Number Real>
void followRoute(Block<Real>& block, int lane, const MoveContext<Real>& context, MoveRecord* record) {
    const Agent<Real>& agent = block.agents[lane];
    NavState& nav = *agent.nav;
    const Vec3x feet = agent.hover ? agent.routeStart(context.world) : block.scalars[lane].feet;
    const Steering steering =
        RouteFollower{context.navigator, context.routes, nav.route,   agent.identity->id,
                      agent.navAgent(),  feet,           context.tick}
            .steer(agent.intent->goal);
    block.flags.raise(lane, MoveFlag::OldRoute, nav.route.need != RouteNeed::None);
    if (agent.hover && (!steering.hasRoute || nav.route.unreachable)) {
        block.flags.raise(lane, MoveFlag::OffRoute);
        return;
    }
    if (!steering.hasRoute) {
        block.halt.set(lane, Halt::NoRoute);
        return;
    }
    const bool onField = nav.route.kind == RouteKind::Field && !steering.endInSight;
    const Vec2x direction = onField ? delayReaction(block, lane, steering, context) : steering.direction;
    nav.held = direction;
    block.direction.set(lane, as<Real>(direction));
    block.distanceLeft[lane] = as<Real>(steering.distance);
    block.flags.raise(lane, MoveFlag::EndInSight, steering.endInSight);
    if (agent.wheels) {
        lookAtBend(block.scalars[lane], steering);
    }
    if (agent.updateRate) {
        measureLeg(block.scalars[lane], steering, direction);
    }
    if (record != nullptr) {
        recordSteering(record->direction, steering, nav, context);
    }
}

} // namespace

template <Number Real>
[[gnu::flatten]] void followRoutes(Block<Real>& block, const MoveContext<Real>& context, MoveRecord* record) {
    for (int lane = 0; lane < block.count; ++lane) {
        if (block.halt[lane] == Halt::None && block.flags.has(lane, MoveFlag::Routed)) {
            followRoute(block, lane, context, record);
        }
    }
}

template void followRoutes(Block<float>&, const MoveContext<float>&, MoveRecord*);
template void followRoutes(Block<Fixed>&, const MoveContext<Fixed>&, MoveRecord*);

} // namespace muster
