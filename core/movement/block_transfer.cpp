#include "core/movement/block_transfer.h"

#include <cstring>

namespace muster {
namespace {

template <Number Real>
Locomotion locomotionOf(const Agent<Real>& agent) {
    if (agent.launched || agent.motion->support == Support::Falling) {
        return Locomotion::Thrown;
    }
    if (agent.wheels) {
        return Locomotion::Wheels;
    }
    return agent.hover ? Locomotion::Flight : Locomotion::Feet;
}

template <Number Real>
std::int32_t flagsOf(const Agent<Real>& agent, Tick now) {
    using enum MoveFlag;
    constexpr auto bit = FlagArray<MoveFlag>::bit;
    const bool routed = agent.navigationMode() != NavigationMode::Direct;
    return bit(Player, agent.input) | bit(Flyer, agent.hover) | bit(Launched, agent.launched) |
           bit(MayCoast, agent.updateRate) | bit(ToldToStand, agent.intent->stands) | bit(Routed, routed) |
           bit(Blind, !routed && !agent.intent->straight) | bit(NewGoal, agent.goalState->fresh) |
           bit(Reacting, now < agent.goalState->startTick) | bit(Stunned, agent.isStunned()) |
           bit(Strafes, agent.maneuver && agent.maneuver->strafes);
}

template <Number Real>
void loadIntent(Block<Real>& block, int lane, const Agent<Real>& agent) {
    const Intent<Real>& intent = *agent.intent;
    // Metres. A heading is a goal that is always this far ahead, which is too far to brake for.
    constexpr Real horizon = 400;
    const bool isHeading = intent.goalKind == GoalKind::Heading;
    const Vec2<Real> goal = as<Real>(intent.goal.xy());
    block.goalKind.set(lane, isHeading ? GoalKind::Slot : intent.goalKind);
    block.standingRank.set(lane, intent.standingRank);
    block.goal.set(lane, isHeading ? agent.pose->position.xy() + goal * horizon : goal);
    block.speedFactor[lane] = intent.speedFactor;
    block.acceptanceRadius[lane] = intent.acceptanceRadius;
    block.crowdRadius[lane] = as<Real>(agent.goalState->crowdRadius);

    const auto loadManeuver = [&](const Maneuver& maneuver) {
        block.facing.set(lane, as<Real>(maneuver.facing));
        block.detour.set(lane, as<Real>(maneuver.detour));
        block.standoff[lane] = as<Real>(maneuver.standoff);
        block.throttle[lane] = as<Real>(maneuver.throttle);
        block.ignoredId[lane] = static_cast<std::int32_t>(maneuver.ignored);
    };
    agent.maneuver ? loadManeuver(*agent.maneuver) : loadManeuver({});
}

template <Number Real>
void loadEffects(Block<Real>& block, int lane, const Agent<Real>& agent) {
    block.slow[lane] = agent.modifiers
                           ? lerp(as<Real>(agent.modifiers->slow), 1, agent.settings->slowImmunity) *
                                 as<Real>(agent.modifiers->speed)
                           : 1;
    if (agent.input) {
        block.input.set(lane, agent.isStunned() ? Vec2<Real>{} : agent.input->pending);
    }
    if (agent.launched) {
        block.knockback.set(lane, agent.launched->knockback.xy());
        block.upwardKnockback[lane] = agent.launched->knockback.z;
        block.launchCountdown[lane] = agent.launched->countdown;
    }
}

template <Number Real>
void loadMotion(Block<Real>& block, int lane, const Agent<Real>& agent) {
    const Pose<Real>& pose = *agent.pose;
    block.position.set(lane, pose.position.xy());
    block.elevation[lane] = pose.position.z;
    block.heading.set(lane, pose.heading);
    block.tilt.set(lane, pose.tilt);

    const Motion<Real>& motion = *agent.motion;
    block.velocity.set(lane, motion.velocity.xy());
    block.verticalSpeed[lane] = motion.velocity.z;
    block.grade.set(lane, motion.grade);
    block.state.set(lane, motion.state);
    block.support.set(lane, motion.support);
    block.events.bits[lane] = motion.events;

    const CrowdState<Real>& crowd = *agent.crowd;
    block.jam[lane] = crowd.jam;
    block.signal[lane] = crowd.signal;
    block.pressure[lane] = crowd.pressure;
    block.lateralOffset[lane] = crowd.lateralOffset;
    block.pushedFor[lane] = crowd.pushedFor;
    block.blockedFor[lane] = crowd.blockedFor;
    block.restDistance[lane] = crowd.restDistance;
    block.roundBudget[lane] = crowd.roundBudget;
    block.roundFrom[lane] = crowd.roundFrom;
}

template <Number Real>
void storeMotion(const Block<Real>& block, int lane, const Agent<Real>& agent) {
    *agent.pose = {.position = withHeight(block.position[lane], block.elevation[lane]),
                   .heading = block.heading[lane],
                   .tilt = block.tilt[lane]};
    *agent.motion = {.velocity = withHeight(block.newVelocity[lane], block.verticalSpeed[lane]),
                     .grade = block.grade[lane],
                     .state = block.state[lane],
                     .rank = block.rank[lane],
                     .support = block.support[lane],
                     .events = static_cast<std::uint8_t>(block.events.bits[lane])};
    *agent.crowd = {.wantedDirection = block.wantedDirection[lane],
                    .wantedSpeed = block.wantedSpeed[lane],
                    // Nobody can tell where a player will stop.
                    .distanceLeft = agent.input ? Real(farAway) : block.distanceLeft[lane],
                    .room = block.room[lane],
                    .jam = block.jam[lane],
                    .signal = block.signal[lane],
                    .pressure = block.pressure[lane],
                    .lateralOffset = block.lateralOffset[lane],
                    .pushedFor = block.pushedFor[lane],
                    .blockedFor = block.blockedFor[lane],
                    .restDistance = block.restDistance[lane],
                    .roundBudget = block.roundBudget[lane],
                    .roundFrom = block.roundFrom[lane]};
}

template <typename Fragment>
bool haveSameBytes(const Fragment& before, const Fragment& after) {
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the bytes are the state, as in a hash.
    return std::memcmp(&before, &after, sizeof(Fragment)) == 0;
}

/// Returns whether the agent has settled: the whole move changed nothing about it, so the next would do the
/// same. An agent that is wedged among others has not, since it would move if one of them vanished.
template <Number Real>
bool storeAndCompare(const Block<Real>& block, int lane, const Agent<Real>& agent) {
    if (agent.motion->state != MoveState::Arrived || agent.motion->velocity != Vec3<Real>{} ||
        block.flags.has(lane, MoveFlag::OldRoute) || block.flags.has(lane, MoveFlag::Overlapped)) {
        storeMotion(block, lane, agent);
        return false;
    }
    const Pose<Real> pose = *agent.pose;
    const Motion<Real> motion = *agent.motion;
    const CrowdState<Real> crowd = *agent.crowd;
    storeMotion(block, lane, agent);
    return haveSameBytes(pose, *agent.pose) && haveSameBytes(motion, *agent.motion) &&
           haveSameBytes(crowd, *agent.crowd);
}

} // namespace

template <Number Real>
[[gnu::flatten]] void addToBlock(Block<Real>& block, const Agent<Real>& first, std::size_t row,
                                 SnapshotSlot slot, const MoveContext<Real>& context) {
    const int lane = block.count++;
    const Real timeStep = context.physics.timeStep;
    // Built in place. To copy a temporary would read it back in wider pieces than it was written in, which
    // stalls.
    const Agent<Real>& agent = *new (&block.agents[lane]) Agent<Real>(first + row);
    new (&block.scalars[lane])
        ScalarState<Real>{.feet = agent.feet(), .body = agent.body(), .legLeft = Real(farAway)};
    block.slots[lane] = slot;
    block.settings.set(lane, *agent.settings);
    block.flags.bits[lane] = flagsOf(agent, context.tick);
    block.locomotion.set(lane, locomotionOf(agent));
    block.elapsed[lane] = agent.updateRate ? timeStep * as<Real>(agent.updateRate->coasted + 1) : timeStep;
    loadIntent(block, lane, agent);
    loadEffects(block, lane, agent);
    loadMotion(block, lane, agent);
}

template <Number Real>
[[gnu::flatten]] void storeBlock(Block<Real>& block) {
    for (int lane = 0; lane < block.count; ++lane) {
        const Agent<Real>& agent = block.agents[lane];
        agent.goalState->settled = storeAndCompare(block, lane, agent);
        agent.goalState->fresh = false;
        agent.chunkRest->end();
        if (agent.input) {
            agent.input->pending = {};
        }
        if (agent.launched) {
            *agent.launched = {.knockback = {}, .countdown = block.launchCountdown[lane]};
        }
    }
    block.count = 0;
    block.settings.distinctCount = 0;
}

template void addToBlock(Block<float>&, const Agent<float>&, std::size_t, SnapshotSlot,
                         const MoveContext<float>&);
template void addToBlock(Block<Fixed>&, const Agent<Fixed>&, std::size_t, SnapshotSlot,
                         const MoveContext<Fixed>&);
template void storeBlock(Block<float>&);
template void storeBlock(Block<Fixed>&);

} // namespace muster
