// What an agent remembers of the crowd, from which section 3 decides in the next tick that it should stop
// trying, and what it shows to its neighbours in the next snapshot.
#if defined(MUSTER_CROWD_MEMORY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_CROWD_MEMORY_INL_H
#undef MUSTER_CROWD_MEMORY_INL_H
#else
#define MUSTER_CROWD_MEMORY_INL_H
#endif

#include "core/movement/avoidance/encounters-inl.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

/// What lies in an agent's way.
struct Obstruction {
    /// It touches an agent that rests at its goal; or such an agent is only a few bodies away.
    Mask atGoalCrowd;
    Mask nearGoalCrowd;
    /// Just ahead: a resting agent; one that waits or cannot be moved; a wall.
    Mask resting;
    Mask queue;
    Mask wall;
    Mask overlapped;
};

template <Number Real>
HWY_INLINE Obstruction findObstruction(const Block<Real>& block, const Self<Real>& self,
                                       const Encounters<Real>& encounters, Mask underWay) {
    // Metres inside the pressure range at which a neighbour counts as touching, since pressure holds a crowd
    // just within that range.
    constexpr double contactMargin = 0.05;
    // The cosine of the cone that counts as ahead. A waiting agent looks wider and this many metres further,
    // so that a nudge does not set it off again.
    constexpr double aheadCosine = 0.4;
    constexpr double waitingCosine = 0.1;
    constexpr double waitingReach = 0.75;
    // Metres beside its body within which a wall is in its lane. The jamb of an open gate is ahead too, but
    // outside that.
    constexpr double laneMargin = 0.1;

    const Lanes<Real> contact = setting(block, &CrowdSettings<Real>::pressureRange) - contactMargin;
    const Mask waiting = self.rank.equals(indexOf(Rank::Waiting));
    const Lanes<Real> reach = select(waiting, contact + waitingReach, contact);
    const Lanes<Real> cone = select(waiting, Lanes<Real>(waitingCosine), aheadCosine);

    const Mask none = Mask::none();
    Obstruction found{none, none, none, none, none, none};
    Mask overlapped = none;
    for (const Encounter<Real>& other : encounters) {
        overlapped = overlapped | (other.colliderGap < -overlapTolerance);
    }
    found.overlapped = overlapped;
    for (const Encounter<Real>& other :
         std::span(encounters.all).first(encounters.anyStands && any(underWay) ? encounters.count : 0)) {
        const Mask stands = other.exists & !other.moving;
        const Lanes<Real> gap = min(other.gap, other.colliderGap);
        const Mask blocks = stands & (gap < reach) & (other.ahead > cone);
        const Mask arrived = other.sameGoal & other.is(Rank::Resting);
        found.atGoalCrowd = found.atGoalCrowd | (arrived & (gap < contact));
        found.nearGoalCrowd = found.nearGoalCrowd | (arrived & (gap < other.summedRadii * 2));
        found.resting = found.resting | (blocks & other.is(Rank::Resting));
        // No two may each count the other as in front, or they would wait for each other for ever.
        const Mask inFront =
            (other.sameGoal & other.furtherOn) | ((other.ahead > other.approach) & !other.sameGoal);
        const Mask queues = other.is(Rank::Waiting) & (other.alignment > 0) & inFront;
        found.queue = found.queue | (blocks & (other.immovable | queues));
    }
    for (const WallColumns<Real>& wall : block.walls()) {
        const Lanes<Real> gap = load(wall.gap);
        const LaneVec<Real> normal = load(wall.normal);
        const Mask inLane =
            abs(cross(normal, self.direction)) * (gap + self.radius) < self.radius + laneMargin;
        found.wall = found.wall | ((gap < reach) & (-dot(normal, self.direction) > cone) & inLane);
    }
    return found;
}

/// Of several ranks that apply, the last here counts.
template <Number Real>
HWY_INLINE void chooseRank(Block<Real>& block, const Self<Real>& self) {
    const Mask farFromPost = is(block.state, MoveState::Returning) &
                             (self.distanceLeft > setting(block, &MoveSettings<Real>::farReturn));
    store(block.rank.values, indexOf(Rank::Resting));
    storeWhere(waits(block), block.rank, Rank::Waiting);
    storeWhere(self.moving | is(block.locomotion, Locomotion::Thrown), block.rank, Rank::Moving);
    storeWhere(self.moving & farFromPost, block.rank, Rank::Homing);
    storeWhere(standsGround(block), block.rank.values, load(block.standingRank.values));
    storeWhere(has(block.flags, MoveFlag::GivingWay), block.rank, Rank::GivingWay);
    storeWhere(has(block.flags, MoveFlag::Player), block.rank, Rank::Leading);
}

/// Counts the seconds for which it has pushed against the agents that rest at its goal.
template <Number Real>
HWY_INLINE void timePushing(Block<Real>& block, const Self<Real>& self, const Obstruction& found,
                            Mask underWay) {
    // The share of its top speed below which it makes no real headway.
    constexpr double stalledShare = 0.25;
    // How much a second of milling about behind the pushers counts. At 0 a large crowd would settle one layer
    // at a time; much higher, it would stop before it has closed up.
    constexpr double millingRate = 0.1;

    // A vehicle or an aircraft cannot shuffle into a gap. Each try takes it away from the others and blocks
    // theirs, so it counts all the time that it spends this many crowd radii from its goal.
    constexpr double parkingRadii = 1.5;

    const Mask stalled = dot(self.velocity, self.direction) < self.topSpeed * stalledShare;
    const Mask parks = (load(block.crowdRadius) > 0) & !is(block.locomotion, Locomotion::Feet) &
                       (found.nearGoalCrowd | (has(block.flags, MoveFlag::HasNeighbors) &
                                               (self.distanceLeft < load(block.crowdRadius) * parkingRadii)));
    // While it calls for room, any headway shows that the call is answered.
    const Mask mills = underWay & (found.nearGoalCrowd | parks) & (load(block.signal) >= 0);
    const Lanes<Real> rate = select(underWay & stalled & (found.atGoalCrowd | parks), Lanes<Real>(1),
                                    select(mills, Lanes<Real>(millingRate), -1));
    store(block.pushedFor, clamp(load(block.pushedFor) + rate * load(block.elapsed), 0, longestWait));
}

/// Counts the seconds for which it has pushed against what will not move. Resting agents do move, unless they
/// stand on the goal itself; and a route leads round walls.
template <Number Real>
HWY_INLINE void timeBlockage(Block<Real>& block, const Obstruction& found, Mask underWay) {
    // Metres outside the acceptance radius within which there is no way round to look for.
    constexpr double nearGoal = 3;
    // The jam above which it counts as stalled. Lower, a slow queue stops altogether; higher, it never does.
    constexpr double stalledJam = 0.85;
    // An agent that closes on a target gives up at less jam, and this many times as fast. Otherwise all the
    // ranks behind a front would seethe.
    constexpr double stalledJamAtTarget = 0.7;
    constexpr double rateAtTarget = 5;

    const Mask nearlyThere = load(block.distanceLeft) < load(block.acceptanceRadius) + nearGoal;
    const Mask noWayRound =
        nearlyThere | has(block.flags, MoveFlag::Flyer) | !has(block.flags, MoveFlag::Routed);
    const Mask walledIn = found.wall & has(block.flags, MoveFlag::EndInSight) & noWayRound;
    const Mask blocked = underWay & isZero(load(block.detour)) & !has(block.flags, MoveFlag::GoesRound) &
                         (found.queue | walledIn | (found.resting & nearlyThere));

    const Mask atTarget = is(block.goalKind, GoalKind::Target);
    const Mask stalled =
        blocked & (load(block.jam) > select(atTarget, Lanes<Real>(stalledJamAtTarget), stalledJam));
    const Lanes<Real> before = load(block.blockedFor);
    const Lanes<Real> elapsed = load(block.elapsed);
    const Lanes<Real> counted = select(
        stalled, before + elapsed * select(atTarget, Lanes<Real>(rateAtTarget), 1), max(before - elapsed, 0));
    store(block.blockedFor, select(waits(block), where(blocked, before), counted));
}

template <Number Real>
HWY_INLINE void rememberCrowd(Block<Real>& block, const Self<Real>& self,
                              const Encounters<Real>& encounters) {
    const Mask underWay = isUnderWay(block);
    const Obstruction found = findObstruction(block, self, encounters, underWay);
    raiseWhere(encounters.all.front().exists, block.flags, MoveFlag::HasNeighbors);
    raiseWhere(found.overlapped, block.flags, MoveFlag::Overlapped);

    chooseRank(block, self);
    store(block.wantedDirection, where(!is(block.rank, Rank::Resting), load(block.wantedDirection)));
    store(block.wantedSpeed, self.speed);
    if (const Mask givingWay = has(block.flags, MoveFlag::GivingWay); any(givingWay)) {
        storeWhere(givingWay, block.wantedSpeed, length(load(block.wantedVelocity)));
    }

    timePushing(block, self, found, underWay);
    timeBlockage(block, found, underWay);
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
