// What section 3 needs to know of the crowd in order to decide, next tick, that the agent should stop trying.
#if defined(MUSTER_FINDINGS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_FINDINGS_INL_H
#undef MUSTER_FINDINGS_INL_H
#else
#define MUSTER_FINDINGS_INL_H
#endif

#include "core/movement/avoidance/encounters-inl.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

HWY_INLINE IntLanes bitWhere(Mask mask, CrowdFinding finding) {
    return where(mask, IntLanes(indexOf(finding)));
}

template <Number Real>
HWY_INLINE IntLanes findingsOf(Pack<Real> pack, const Self<Real>& self, const Encounters<Real>& encounters) {
    const Lanes<Real> contact = pack.setting(&CrowdSettings<Real>::pressureRange) - 0.05;
    // One that waits looks further and wider, so that a nudge does not set it off again.
    const Mask waits = self.rank.equals(indexOf(Rank::Waiting));
    const Lanes<Real> reach = select(waits, contact + 0.75, contact);
    const Lanes<Real> cone = select(waits, Lanes<Real>(0.1), 0.4);

    Mask atGoal = Mask::none();
    Mask nearGoal = Mask::none();
    Mask resting = Mask::none();
    Mask queue = Mask::none();
    Mask overlapped = Mask::none();
    for (const Encounter<Real>& other : encounters) {
        overlapped = overlapped | (other.colliderGap < -overlapTolerance);
        const Mask stands = other.exists & !other.moving;
        if (!any(stands)) {
            continue;
        }
        const Lanes<Real> gap = min(other.gap, other.colliderGap);
        const Mask blocks = stands & (gap < reach) & (other.ahead > cone);
        const Mask arrived = other.sameGoal & other.is(Rank::Resting);
        atGoal = atGoal | (arrived & (gap < contact));
        nearGoal = nearGoal | (arrived & (gap < other.summedRadii * 2));
        resting = resting | (blocks & other.is(Rank::Resting));
        // No two may each count the other as in front, or they would wait for each other for ever.
        const Mask inFront =
            (other.sameGoal & other.furtherOn) | ((other.ahead > other.approach) & !other.sameGoal);
        const Mask queues = other.is(Rank::Waiting) & (other.alignment > 0) & inFront;
        queue = queue | (blocks & (other.immovable | queues));
    }
    Mask wall = Mask::none();
    for (const WallArrays<Real>& plane : std::span(pack.block.walls).first(pack.block.wallCount)) {
        const Lanes<Real> gap = pack[plane.gap];
        const LaneVec<Real> normal = pack[plane.normal];
        // The jamb of an open gate is ahead too, but beside the agent's lane.
        const Mask inLane = abs(cross(normal, self.direction)) * (gap + self.radius) < self.radius + 0.1;
        wall = wall | ((gap < reach) & (-dot(normal, self.direction) > cone) & inLane);
    }
    const Mask slow = dot(self.velocity, self.direction) < self.topSpeed * 0.25;
    return bitWhere(atGoal & slow, CrowdFinding::PushingAtGoal) +
           bitWhere(nearGoal, CrowdFinding::NearGoalCrowd) +
           bitWhere(encounters.all.front().exists, CrowdFinding::Crowded) +
           bitWhere(wall, CrowdFinding::WallAhead) + bitWhere(resting, CrowdFinding::RestingAhead) +
           bitWhere(queue, CrowdFinding::QueueAhead) + bitWhere(overlapped, CrowdFinding::Overlapped);
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
