// The force-field solver: each neighbour and wall adds a push to the preferred velocity. It promises nothing,
// but gives softer, looser crowds than ORCA.
#if defined(MUSTER_FORCE_FIELD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_FORCE_FIELD_INL_H
#undef MUSTER_FORCE_FIELD_INL_H
#else
#define MUSTER_FORCE_FIELD_INL_H
#endif

#include "core/movement/avoidance/encounters-inl.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

/// Away from where the neighbour will be when the two are closest: harder the sooner and the nearer that is.
template <Number Real>
HWY_INLINE LaneVec<Real> pushFrom(const Encounter<Real>& other, LaneVec<Real> preferred,
                                  Lanes<Real> horizon) {
    constexpr double comfortableGap = 0.2;
    const LaneVec<Real> closing = preferred - other.velocity;
    const Lanes<Real> closingSpeed = max(length(closing), 0.1);
    const LaneVec<Real> course = closing / closingSpeed;
    const Lanes<Real> along = dot(course, other.toward);
    const Lanes<Real> miss = cross(course, other.toward) * other.distance;
    const Lanes<Real> danger = oneMinus(saturate(abs(miss) / (other.summedRadii + comfortableGap)));
    const Lanes<Real> urgency = oneMinus(saturate(other.gap / (closingSpeed * horizon)));
    // Dead ahead counts as to the left, so that both go right.
    const LaneVec<Real> aside = select(miss >= 0, rightOf(course), -rightOf(course));
    return (aside - other.toward * 0.25) * (danger * urgency * saturate(along) * other.yield * closingSpeed);
}

/// Cancels more and more of the motion toward a wall as the gap closes.
template <Number Real>
HWY_INLINE LaneVec<Real> pushFromWall(LaneVec<Real> normal, Lanes<Real> gap, LaneVec<Real> velocity,
                                      Lanes<Real> reach) {
    return normal * (max(-dot(velocity, normal), 0) * oneMinus(saturate(gap / max(reach, 0.05))));
}

template <Number Real, typename Probe>
LaneVec<Real> solveForces(Pack<Real> pack, const Self<Real>& self, const Encounters<Real>& encounters,
                          LaneVec<Real> preferred, Probe& probe) {
    using Settings = CrowdSettings<Real>;
    const Lanes<Real> strength = pack.setting(&Settings::forceStrength);
    const Lanes<Real> horizon = pack.setting(&Settings::horizon);
    // Backing out of a crush can ask for thousands of metres a second, whose pushes would not fit a Fixed.
    preferred = limitLength(preferred, 2 * speedLimit);
    LaneVec<Real> velocity = preferred;
    for (const Encounter<Real>& other : encounters) {
        const LaneVec<Real> push =
            where(other.solved & self.moving, pushFrom(other, preferred, horizon) * strength);
        velocity += push;
        probe.note([&](MoveRecord& record) {
            record.avoidance.forces.push_back({static_cast<AgentId>(other.id.first()), shown(push)});
        });
    }
    velocity = limitLength(velocity, self.topSpeed);

    const Lanes<Real> wallReach = self.topSpeed * pack.setting(&Settings::contactHorizon);
    for (const WallArrays<Real>& wall : std::span(pack.block.walls).first(pack.block.wallCount)) {
        const LaneVec<Real> push = pushFromWall(pack[wall.normal], pack[wall.gap], velocity, wallReach);
        velocity += push;
        probe.note(
            [&](MoveRecord& record) { record.avoidance.forces.push_back({std::nullopt, shown(push)}); });
    }
    return velocity;
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
