// Coasting: at a low logic level an agent makes a full move only now and then, and keeps its velocity between
// them. It still takes a step in every tick, and it coasts only as far as its last full move found the way
// clear, so it does not tunnel.
#pragma once

#include "core/movement/crowd_handover.h"
#include "core/movement/models/height.h"

namespace muster {

/// Whether it is neither speeding up, dodging, turning nor being jostled.
template <Number Real>
bool isSteady(const Mover<Real>& mover, Vec2<Real> step, Real timeStep) {
    if (mover.thrown() || mover.halt == Halt::Planning || mover.sweptFloor > as<Real>(-skyHeight) ||
        mover.sweptCeiling < as<Real>(skyHeight)) {
        return false;
    }
    if (mover.speed == 0) {
        const bool facing = !mover.maneuver || mover.wheels || mover.hover ||
                            dot(as<Real>(mover.maneuver->facing), mover.pose->heading) > Real(0.9) ||
                            mover.maneuver->facing == Vec2x{};
        return facing && mover.velocity == Vec2<Real>{} && abs(step.x) + abs(step.y) < Real(0.01);
    }
    const Real change = length(mover.velocity - mover.motion->velocity.xy());
    return change < mover.settings->acceleration *
                        (mover.wheels || mover.hover ? timeStep : mover.elapsed(timeStep)) * Real(0.5) &&
           abs(mover.curvature) * mover.speed < Real(0.05);
}

/// How many more steps like this one it has room for.
template <Number Real>
Real stepsClear(const Mover<Real>& mover, Real clearOfNeighbors, Real timeStep) {
    // One that it has not seen may be coming the other way.
    Real clear = min(mover.settings->crowd.range * Real(0.4), mover.legLeft);
    if (mover.speed > 0) {
        const Real braking = mover.speed * (mover.speed / (mover.settings->deceleration * 2));
        clear = min(clear, mover.distanceLeft - max(braking, mover.acceptanceRadius));
    }
    const Real stride = max(length(mover.velocity) * timeStep, Real(0.001));
    return clamp(min(clear / stride, clearOfNeighbors), 1, farAway) - 1;
}

/// Ends a full move by fixing the tick of the next. It comes before the agent's pose and velocity change.
template <Number Real>
void planCoast(const Mover<Real>& mover, const Block<Real>& block, int lane,
               const MoveContext<Real>& context) {
    if (!mover.updateRate) {
        return;
    }
    UpdateRate& updateRate = *mover.updateRate;
    const Real timeStep = context.physics.timeStep;
    const Tick toTurn = nextTurn(context.tick, mover.start.y, updateRate.moveInterval) - context.tick - 1;
    Tick ticks = 0;
    if (toTurn > 0 && isSteady(mover, block.step[lane], timeStep)) {
        ticks =
            mover.speed == 0
                ? toTurn
                : std::min(toTurn, as<Fixed>(stepsClear(mover, block.clearTicks[lane], timeStep)).floor());
    }
    updateRate.coasted = 0;
    updateRate.nextMove = context.tick + 1 + ticks;
    updateRate.nearWall =
        (abs(mover.velocity.x) + abs(mover.velocity.y)) * timeStep * as<Real>(ticks + 2) > mover.wallGap;
}

/// A new goal, a launch, a rise in level or `endCoast` ends a coast early.
template <Number Real>
bool mayGoOnCoasting(const Agent<Real>& agent, Tick now) {
    const UpdateRate& updateRate = *agent.updateRate;
    return now < updateRate.nextMove && updateRate.nextMove - now < updateRate.moveInterval &&
           !agent.launched && !agent.goalState->fresh;
}

/// One tick of it. A wall or a ledge that it meets calls for a full move in the next.
template <Number Real>
void coastOn(const Agent<Real>& agent, const MoveContext<Real>& context) {
    UpdateRate& updateRate = *agent.updateRate;
    ++updateRate.coasted;
    if (agent.motion->velocity == Vec3<Real>{}) {
        return;
    }
    Mover<Real> mover(agent);
    mover.start = agent.feet();
    mover.shape = agent.body();
    mover.velocity = agent.motion->velocity.xy();
    mover.nearWall = updateRate.nearWall;
    NullProbe probe;
    const Vec2<Real> wanted = mover.velocity * context.physics.timeStep;
    const Vec2<Real> step = confinedStep(mover, wanted, context, probe);
    takeStep(mover, step, context);
    if (step != wanted || mover.thrown()) {
        updateRate.nextMove = context.tick + 1;
    }
}

} // namespace muster
