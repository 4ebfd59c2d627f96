// Between the scalar sections and the lanes: what an agent puts into its block, and what it keeps of the
// result.
#pragma once

#include "core/movement/block.h"
#include "core/movement/scene_sweep.h"
#include "core/movement/sections/move_state.h"

namespace muster {

/// The furthest that being pushed may move it in a tick.
template <Number Real>
Real longestStep(const Mover<Real>& mover, Real timeStep) {
    return mover.topSpeed * timeStep * Real(1.25);
}

/// One query serves sections 7, 8 and 9.
template <Number Real, typename Probe>
void gatherWalls(Mover<Real>& mover, Block<Real>& block, int lane, const MoveContext<Real>& context,
                 Probe& probe) {
    // The traffic rules look this far, and no tick's step is longer than the speeds allow.
    constexpr Real view = 2;
    const MoveSettings<Real>& settings = *mover.settings;
    const Real fastest = (abs(mover.velocity.x) + abs(mover.velocity.y) + mover.topSpeed * Real(1.25)) *
                         context.physics.timeStep;
    const Real reach = max(max(mover.topSpeed * settings.crowd.contactHorizon, fastest), view);
    const Body body = mover.currentBody();
    NearbyWalls around =
        context.world.nearbyWalls(mover.start, body, body.radius + as<Fixed>(reach), context.gates);
    sweepScene(mover, body, around, context, probe);
    mover.wallGap = around.count > 0 ? as<Real>(around.walls.front().distance - body.radius) : reach;
    mover.nearWall = mover.wallGap < fastest;

    for (int nth = 0; nth < std::min(around.count, settings.wallPlanes); ++nth) {
        WallArrays<Real>& wall = block.walls[nth];
        if (nth == block.wallCount) {
            ++block.wallCount;
            wall.normal = {};
            wall.gap.fill(Real(farAway));
        }
        const WallContact& contact = around.walls[nth];
        wall.normal.set(lane, as<Real>(contact.normal));
        wall.gap[lane] = as<Real>(contact.distance - body.radius);
        probe.note([&](MoveRecord& record) {
            record.avoidance.walls.push_back(
                {shown(contact.point), shown(contact.normal), shown(wall.gap[lane])});
        });
    }
}

template <Number Real>
Locomotion locomotionOf(const Mover<Real>& mover) {
    if (mover.thrown()) {
        return Locomotion::Thrown;
    }
    if (mover.wheels) {
        return Locomotion::Wheels;
    }
    return mover.hover ? Locomotion::Hover : Locomotion::Feet;
}

template <Number Real>
void enterBlock(const Mover<Real>& mover, Block<Real>& block, int lane, Real timeStep) {
    block.settings.set(lane, *mover.settings);
    block.direction.set(lane, mover.direction);
    block.velocity.set(lane, mover.velocity);
    block.speed[lane] = mover.speed;
    block.topSpeed[lane] = mover.topSpeed;
    block.longestStep[lane] = longestStep(mover, timeStep);
    block.distanceLeft[lane] = mover.distanceLeft;
    block.steers[lane] = mover.steers() ? 1 : 0;
    block.target[lane] = static_cast<std::int32_t>(mover.maneuver ? mover.maneuver->ignored : noAgent);
    block.jam[lane] = mover.crowd->jam;
    block.lateralOffset[lane] = mover.crowd->lateralOffset;
    block.pressure[lane] = mover.crowd->pressure;
    block.locomotion[lane] = indexOf(locomotionOf(mover));
    block.elapsed[lane] = mover.elapsed(timeStep);
    block.facing.set(lane, mover.maneuver ? as<Real>(mover.maneuver->facing) : Vec2<Real>{});
    block.heading.set(lane, mover.pose->heading);
    block.tilt.set(lane, mover.pose->tilt);
}

/// The world has the last word, along the whole step: planes alone would let a long step round a corner.
template <Number Real, typename Probe>
Vec2<Real> confinedStep(const Mover<Real>& mover, Vec2<Real> step, const MoveContext<Real>& context,
                        Probe& probe) {
    Vec2<Real> confined = step;
    if (mover.nearWall || mover.airborne()) {
        const Body body = mover.currentBody();
        const Vec2x asked = as<Fixed>(step);
        Vec2x allowed = mover.airborne() ? confineInAir(context.world, mover.start, asked, body) : asked;
        if (mover.nearWall) {
            allowed = context.world.confine(mover.start, allowed, body, context.gates);
        }
        confined = allowed == asked ? step : as<Real>(allowed);
    }
    probe.note([&](MoveRecord& record) {
        if (confined != step) {
            record.collision.corrections.push_back(
                {CollisionPass::Confine, std::nullopt, shown(confined - step), shown(confined)});
        }
        record.collision.step = shown(confined);
    });
    return confined;
}

/// Whether what lies ahead will not move for being pushed. Those at rest do, unless they stand on the goal
/// itself; and a route leads round walls.
template <Number Real>
bool wayIsBlocked(const Mover<Real>& mover, const Block<Real>& block, int lane) {
    constexpr Real nearGoal = 3;
    const bool nearlyThere = mover.distanceLeft < mover.acceptanceRadius + nearGoal;
    const bool unrouted = mover.navigationMode() == NavigationMode::Direct || mover.hover != nullptr;
    return block.found(lane, CrowdFinding::QueueAhead) ||
           (block.found(lane, CrowdFinding::WallAhead) && mover.endInSight && (unrouted || nearlyThere)) ||
           (block.found(lane, CrowdFinding::RestingAhead) && nearlyThere);
}

/// How fast its patience runs out. Milling about behind the pushers counts a little, or a large crowd would
/// settle only one layer at a time.
template <Number Real>
Real impatience(const Block<Real>& block, int lane) {
    if (block.found(lane, CrowdFinding::PushingAtGoal)) {
        return 1;
    }
    return block.found(lane, CrowdFinding::NearGoalCrowd) ? Real(0.1) : Real(-1);
}

template <Number Real>
Rank rankOf(const Mover<Real>& mover, bool givingWay) {
    if (mover.input) {
        return Rank::Leading;
    }
    if (givingWay) {
        return Rank::GivingWay;
    }
    if (mover.standsGround()) {
        return mover.intent->standingRank;
    }
    if (mover.motion->state == MoveState::Returning && mover.speed > 0 &&
        mover.distanceLeft > mover.settings->farReturn) {
        return Rank::Homing;
    }
    if (mover.speed > 0 || mover.thrown()) {
        return Rank::Moving;
    }
    return waits(mover) ? Rank::Waiting : Rank::Resting;
}

/// Keeps what the agent remembers of the crowd, and what it shows in the next snapshot.
template <Number Real>
void leaveBlock(const Mover<Real>& mover, const Block<Real>& block, int lane) {
    CrowdState<Real>& crowd = *mover.crowd;
    const Real timeStep = block.elapsed[lane];
    const bool givingWay = block.found(lane, CrowdFinding::GivingWay);
    mover.motion->rank = rankOf(mover, givingWay);
    crowd.wantedDirection = mover.motion->rank == Rank::Resting ? Vec2<Real>{} : block.wantedDirection[lane];
    crowd.wantedSpeed = givingWay ? length(block.wanted[lane]) : mover.speed;
    crowd.distanceLeft = mover.input ? Real(farAway) : mover.distanceLeft;
    crowd.room = block.room[lane];
    crowd.jam = block.jam[lane];
    crowd.signal = block.signal[lane];
    crowd.pressure = block.pressure[lane];
    crowd.lateralOffset = block.lateralOffset[lane];

    const bool underWay = mover.motion->state != MoveState::Arrived && mover.halt == Halt::None;
    crowd.pushedFor =
        clamp(crowd.pushedFor + (underWay ? impatience(block, lane) : Real(-1)) * timeStep, 0, longestWait);
    const bool blocked = underWay && !mover.flanks() && wayIsBlocked(mover, block, lane);
    if (waits(mover)) {
        crowd.blockedFor = blocked ? crowd.blockedFor : 0;
    } else {
        // Behind a front rank it soon gives up, or the whole army would seethe.
        const bool closesIn = mover.hasTarget();
        const bool stalled = blocked && crowd.jam > (closesIn ? Real(0.7) : Real(0.85));
        crowd.blockedFor = stalled ? crowd.blockedFor + timeStep * (closesIn ? Real(5) : Real(1))
                                   : max(crowd.blockedFor - timeStep, 0);
    }
}

} // namespace muster
