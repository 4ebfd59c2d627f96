// Go round: an agent that is stopped by those who stand firm walks along them, always on one side, until it
// is nearer to its goal than where they stopped it. That leads out of a pocket too, where steering by the
// goal alone would not.
#if defined(MUSTER_GO_ROUND_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_GO_ROUND_INL_H
#undef MUSTER_GO_ROUND_INL_H
#else
#define MUSTER_GO_ROUND_INL_H
#endif

#include "core/movement/avoidance/encounters-inl.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

template <Number Real>
HWY_INLINE Mask standsFirmNearby(const Encounter<Real>& other) {
    // Metres. With less, a jostle makes the agent lose touch; with more, it follows those who are not in its
    // way.
    constexpr double reach = 1;
    return other.standsFirm() & (other.gap < reach);
}

/// Whether a step that way leads into the neighbour.
template <Number Real>
HWY_INLINE Mask barsWay(const Encounter<Real>& other, LaneVec<Real> way) {
    return standsFirmNearby(other) & other.liesAlong(way);
}

/// Starts toward the nearest of them, and turns to that side until none is in the way.
template <Number Real>
HWY_INLINE LaneVec<Real> alongThoseWhoStand(const Encounters<Real>& encounters, Mask goesLeft) {
    // Metres that it keeps from them, which is about what pressure would push it to.
    constexpr double clearance = 0.15;
    // Turning clear of one may point it at another that came earlier in the list.
    constexpr int passes = 2;

    LaneVec<Real> way = LaneVec<Real>::zero();
    for (int pass = 0; pass < passes; ++pass) {
        for (const Encounter<Real>& other : encounters) {
            const Lanes<Real> radii = other.summedRadii + clearance;
            const Lanes<Real> sine = radii / max(other.distance, radii);
            const LaneVec<Real> tangent = other.toward * sqrt(oneMinus(sine * sine)) +
                                          rightOf(other.toward) * select(goesLeft, -sine, sine);
            way = select((standsFirmNearby(other) & isZero(way)) | barsWay(other, way), tangent, way);
        }
    }
    return way;
}

/// Returns the way to go for those that it raises `GoesRound` for.
template <Number Real>
LaneVec<Real> goRound(Block<Real>& block, const Self<Real>& self, const Encounters<Real>& encounters,
                      Mask willing, Real timeStep) {
    // Metres that it will walk, and what a dead end takes off that. What is left once they are spent keeps it
    // from starting again.
    constexpr double wholeBudget = 100;
    constexpr double costOfDeadEnd = 35;
    constexpr double spent = 1;
    // Metres that it must gain for a new budget. With fewer, a jostle would renew it for ever.
    constexpr double freshStart = 2;
    // The jam at which it starts. Lower, it takes over from the flank rule, which is quicker round one or
    // two.
    constexpr double startingJam = 0.6;
    // Below this share of its speed it is held up, and spends its budget that many times as fast.
    constexpr double headwayShare = 0.2;
    constexpr double heldUpRate = 8;
    // Metres from a wall, and a cosine into it, at which the way along them is closed.
    constexpr double wallTouch = 0.15;
    constexpr double intoWall = 0.3;

    Mask barred = Mask::none();
    Mask inTouch = Mask::none();
    Mask tried = Mask::none();
    Lanes<Real> toLeft = dot(self.velocity, rightOf(self.direction));
    for (const Encounter<Real>& other : encounters) {
        // There is no way round one who stands on the goal.
        barred = barred |
                 (barsWay(other, self.direction) &
                  (other.distance + other.summedRadii < self.distanceLeft + load(block.acceptanceRadius)));
        inTouch = inTouch | standsFirmNearby(other);
        // One who waits here, and is bound our way, has found no way round.
        tried = tried | (other.is(Rank::Waiting) & other.sameGoal);
        toLeft += where(other.standsFirm(), other.side * other.nearness);
    }
    const Mask isPast = (self.distanceLeft < load(block.roundFrom)) & !barred;
    Lanes<Real> budget =
        where(self.distanceLeft > load(block.roundFrom) - freshStart, load(block.roundBudget));
    const Mask starts = willing & barred & budget.equals(0) & (load(block.jam) > startingJam);
    budget = select(starts, select(toLeft > 0, Lanes<Real>(-wholeBudget), wholeBudget), budget);
    storeWhere(starts, block.roundFrom, self.distanceLeft);

    const Mask goes = willing & inTouch & (abs(budget) > spent) & !isPast;
    const LaneVec<Real> way = alongThoseWhoStand(encounters, budget > 0);
    Mask deadEnd = Mask::none();
    for (const WallColumns<Real>& wall : block.walls()) {
        deadEnd = deadEnd | ((load(wall.gap) < wallTouch) & (dot(load(wall.normal), way) < -intoWall));
    }
    const Lanes<Real> walked =
        self.speed * timeStep *
        select(dot(self.velocity, way) < self.speed * headwayShare, Lanes<Real>(heldUpRate), 1);
    const Lanes<Real> left =
        max(abs(budget) - select(deadEnd | tried, Lanes<Real>(costOfDeadEnd), walked), spent);
    const Mask goesLeft = ((budget > 0) & !deadEnd) | ((budget < 0) & deadEnd);
    storeWhere(willing, block.roundBudget, select(goes, select(goesLeft, left, -left), budget));
    raiseWhere(goes, block.flags, MoveFlag::GoesRound);
    return way;
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
