#include "core/movement/scalar/coasting.h"

#include "core/jobs/jobs.h"
#include "core/movement/scalar/step.h"
#include "core/movement/scalar/walls.h"
#include "core/platform/compiler.h"

namespace muster {
namespace {

template <Number Real>
bool standsSteadily(const Block<Real>& block, int lane) {
    // A cosine: within 25 degrees of the way that it is to face, it has turned far enough.
    constexpr auto facingCosine = Real(0.9);
    // Metres. A longer step means that it is being jostled.
    constexpr auto longestNudge = Real(0.01);

    const Vec2<Real> facing = block.facing[lane];
    const Vec2<Real> step = block.step[lane];
    const bool turns = block.locomotion[lane] == Locomotion::Feet && facing != Vec2<Real>{} &&
                       dot(facing, block.heading[lane]) <= facingCosine;
    return !turns && block.newVelocity[lane] == Vec2<Real>{} && abs(step.x) + abs(step.y) < longestNudge;
}

/// Whether it is neither speeding up, dodging, turning nor being jostled.
template <Number Real>
bool isSteady(const Block<Real>& block, int lane, Real timeStep) {
    // The share of its acceleration, and the radians a second of turn, that still count as steady. With more,
    // coasting agents stray from their routes.
    constexpr auto steadyShare = Real(0.5);
    constexpr auto steadyTurn = Real(0.05);

    if (block.locomotion[lane] == Locomotion::Thrown || block.halt[lane] == Halt::Reacting ||
        block.sweptFloor[lane] > as<Real>(-skyHeight) || block.sweptCeiling[lane] < as<Real>(skyHeight)) {
        return false;
    }
    if (block.speed[lane] == 0) {
        return standsSteadily(block, lane);
    }
    const Real seconds = block.locomotion[lane] == Locomotion::Feet ? block.elapsed[lane] : timeStep;
    const Real change = length(block.newVelocity[lane] - block.velocity[lane]);
    return change < block.settingsOf(lane).acceleration * seconds * steadyShare &&
           abs(block.curvature[lane]) * block.speed[lane] < steadyTurn;
}

/// How many more steps like this one a moving agent has room for.
template <Number Real>
Tick stepsClear(const Block<Real>& block, int lane, Real timeStep) {
    // The share of its neighbour range that it may cover. An agent that it has not seen may be coming the
    // other way, so this must be under a half.
    constexpr auto rangeShare = Real(0.4);
    // Metres. It keeps the division safe.
    constexpr auto shortestStep = Real(0.001);

    const MoveSettings<Real>& settings = block.settingsOf(lane);
    const Real speed = block.speed[lane];
    const Real braking = brakingDistanceFrom(speed, settings.deceleration);
    const Real clear = min(min(settings.crowd.range * rangeShare, block.legLeft[lane]),
                           block.distanceLeft[lane] - max(braking, block.acceptanceRadius[lane]));
    const Real step = max(length(block.newVelocity[lane]) * timeStep, shortestStep);
    return as<Fixed>(clamp(min(clear / step, block.clearTicks[lane]), 1, farAway) - 1).floor();
}

/// How many of those ticks it would coast on ground of the speed that it has now.
template <Number Real>
MUSTER_NOINLINE Tick ticksOnLikeGround(const Block<Real>& block, int lane, Tick ticks,
                                       const MoveContext<Real>& context) {
    const ArchetypeId archetype = block.agent(lane).identity->archetype;
    const Vec2<Real> level = block.newVelocity[lane] * context.physics.timeStep;
    const Vec3x step = as<Fixed>(withHeight(level, dot(block.grade[lane], level)));
    Vec3x feet = block.feetOf(lane);
    const Fixed factor = context.groundSpeeds.at(context.world, archetype, feet);
    for (Tick tick = 0; tick < ticks; ++tick) {
        feet += step;
        if (context.groundSpeeds.at(context.world, archetype, feet) != factor) {
            return tick;
        }
    }
    return ticks;
}

/// A new goal, a launch, a rise in level or `endCoast` ends a coast early.
template <Number Real>
bool mayGoOnCoasting(const Agent<Real>& agent, Tick now) {
    const UpdateRate& rate = *agent.updateRate;
    return now < rate.nextMove && rate.nextMove - now < rate.moveInterval && !agent.launched &&
           !agent.goalState->fresh;
}

/// Calls `work(first, count)` for each chunk of agents that can coast.
template <Number Real>
void forChunksWithUpdateRate(ecs::Registry& registry, const auto& work) {
    std::vector<typename AgentQuery<Real>::Chunk> chunks;
    AgentQuery<Real>(registry).list(chunks);
    parallelFor(chunks.size(), [&](std::size_t index) {
        if (const Agent<Real> first = firstAgentOf<Real>(chunks[index]); first.updateRate && !first.pinned) {
            work(first, chunks[index].size());
        }
    });
}

template <Number Real>
MUSTER_FLATTEN void chooseInChunk(const Agent<Real>& first, std::size_t count, Tick now) {
    for (std::size_t row = 0; row < count; ++row) {
        first.updateRate[row].coasts = mayGoOnCoasting(first + row, now);
    }
}

template <Number Real>
MUSTER_FLATTEN void coastChunk(const Agent<Real>& first, std::size_t count,
                               const MoveContext<Real>& context) {
    for (std::size_t row = 0; row < count; ++row) {
        if (first.updateRate[row].coasts) {
            coastOn(first + row, context);
        }
    }
}

} // namespace

template <Number Real>
void planCoasts(const Block<Real>& block, const MoveContext<Real>& context) {
    const Real timeStep = context.physics.timeStep;
    for (int lane = 0; lane < block.count; ++lane) {
        UpdateRate* const rate = block.agent(lane).updateRate;
        if (rate == nullptr) {
            continue;
        }
        Tick ticks = nextTurn(context.tick, block.feet.y[lane], rate->moveInterval) - context.tick - 1;
        if (ticks > 0 && !isSteady(block, lane, timeStep)) {
            ticks = 0;
        } else if (ticks > 0 && block.speed[lane] != 0) {
            ticks = std::min(ticks, stepsClear(block, lane, timeStep));
            ticks = context.groundSpeeds.empty() ? ticks : ticksOnLikeGround(block, lane, ticks, context);
        }
        const Vec2<Real> velocity = block.newVelocity[lane];
        rate->coasted = 0;
        rate->nextMove = context.tick + 1 + ticks;
        // This step, those that it coasts, and one to spare.
        rate->nearWall =
            (abs(velocity.x) + abs(velocity.y)) * timeStep * as<Real>(ticks + 2) > block.wallGap[lane];
    }
}

template <Number Real>
void coastOn(const Agent<Real>& agent, const MoveContext<Real>& context) {
    UpdateRate& rate = *agent.updateRate;
    Motion<Real>& motion = *agent.motion;
    ++rate.coasted;
    if (motion.velocity == Vec3<Real>{}) {
        return;
    }
    const Body body = agent.body(motion.support == Support::Grounded ? Stance::Walking : Stance::Airborne);
    const Vec2<Real> wanted = motion.velocity.xy() * context.physics.timeStep;
    const Vec2<Real> allowed = confinedStep(agent.feet(), body, wanted, rate.nearWall, context);
    BodyStep<Real> step{agent,           context,      body,          agent.pose->position,
                        motion.velocity, motion.grade, motion.support};
    step.take(allowed);
    agent.pose->position = step.position;
    motion.velocity = step.velocity;
    motion.grade = step.grade;
    motion.support = step.support;
    if (allowed != wanted || step.support == Support::Falling) {
        rate.nextMove = context.tick + 1;
    }
}

template <Number Real>
void chooseCoasters(ecs::Registry& registry, Tick now) {
    forChunksWithUpdateRate<Real>(
        registry, [&](const Agent<Real>& first, std::size_t count) { chooseInChunk(first, count, now); });
}

template <Number Real>
void coastAgents(ecs::Registry& registry, const MoveContext<Real>& context) {
    forChunksWithUpdateRate<Real>(
        registry, [&](const Agent<Real>& first, std::size_t count) { coastChunk(first, count, context); });
}

template void planCoasts(const Block<float>&, const MoveContext<float>&);
template void planCoasts(const Block<Fixed>&, const MoveContext<Fixed>&);
template void coastOn(const Agent<float>&, const MoveContext<float>&);
template void coastOn(const Agent<Fixed>&, const MoveContext<Fixed>&);
template void chooseCoasters<float>(ecs::Registry&, Tick);
template void chooseCoasters<Fixed>(ecs::Registry&, Tick);
template void coastAgents(ecs::Registry&, const MoveContext<float>&);
template void coastAgents(ecs::Registry&, const MoveContext<Fixed>&);

} // namespace muster
