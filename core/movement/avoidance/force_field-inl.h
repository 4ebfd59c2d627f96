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
    // Metres by which it wants to miss. With less, agents brush each other; with more, they swerve for those
    // that they would have cleared.
    constexpr double comfortableGap = 0.2;
    // In metres a second. It keeps the division below safe for a pair that hardly closes.
    constexpr double slowestClosing = 0.1;
    // How hard it brakes, as a share of how hard it swerves. More stalls a crowd, and less runs into it.
    constexpr double brakingShare = 0.25;
    const LaneVec<Real> closing = preferred - other.velocity;
    const Lanes<Real> closingSpeed = max(length(closing), slowestClosing);
    const LaneVec<Real> course = closing / closingSpeed;
    const Lanes<Real> along = dot(course, other.toward);
    const Lanes<Real> miss = cross(course, other.toward) * other.distance;
    const Lanes<Real> danger = oneMinus(saturate(abs(miss) / (other.summedRadii + comfortableGap)));
    const Lanes<Real> urgency = oneMinus(saturate(other.gap / (closingSpeed * horizon)));
    // Dead ahead counts as to the left, so that both go right.
    const LaneVec<Real> aside = select(miss >= 0, rightOf(course), -rightOf(course));
    return (aside - other.toward * brakingShare) *
           (danger * urgency * saturate(along) * other.yield * closingSpeed);
}

/// Cancels more and more of the motion toward a wall as the gap closes.
template <Number Real>
HWY_INLINE LaneVec<Real> pushFromWall(LaneVec<Real> normal, Lanes<Real> gap, LaneVec<Real> velocity,
                                      Lanes<Real> reach) {
    // In metres. It keeps the division safe for an agent with no top speed.
    constexpr double shortestReach = 0.05;
    return normal * (max(-dot(velocity, normal), 0) * oneMinus(saturate(gap / max(reach, shortestReach))));
}

template <Number Real, typename Probe>
LaneVec<Real> solveForces(const Block<Real>& block, const Self<Real>& self,
                          const Encounters<Real>& encounters, LaneVec<Real> preferred, Probe& probe) {
    using Settings = CrowdSettings<Real>;
    const Lanes<Real> strength = setting(block, &Settings::forceStrength);
    const Lanes<Real> horizon = setting(block, &Settings::horizon);
    // Backing out of a crush can ask for thousands of metres a second, whose pushes would not fit a Fixed.
    preferred = limitLength(preferred, 2 * speedLimit);
    LaneVec<Real> velocity = preferred;
    for (const Encounter<Real>& other : encounters) {
        const LaneVec<Real> push =
            where(other.inSolverRange & self.moving, pushFrom(other, preferred, horizon) * strength);
        velocity += push;
        probe.note([&](MoveRecord& record) {
            record.avoidance.forces.push_back({static_cast<AgentId>(other.id.first()), recorded(push)});
        });
    }
    velocity = limitLength(velocity, self.topSpeed);

    const Lanes<Real> wallReach = self.topSpeed * setting(block, &Settings::contactHorizon);
    for (const WallColumns<Real>& wall : block.walls()) {
        const LaneVec<Real> push = pushFromWall(load(wall.normal), load(wall.gap), velocity, wallReach);
        velocity += push;
        probe.note(
            [&](MoveRecord& record) { record.avoidance.forces.push_back({std::nullopt, recorded(push)}); });
    }
    return velocity;
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
