// Make room: a crowd gathers all round its goal, and so would fill a door that is near it. Those who are held
// up in the door, or behind it, call for room. The call spreads through the crowd, weaker with each body, and
// those who have arrived step away from where it is stronger.
#if defined(MUSTER_MAKE_ROOM_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_MAKE_ROOM_INL_H
#undef MUSTER_MAKE_ROOM_INL_H
#else
#define MUSTER_MAKE_ROOM_INL_H
#endif

#include "core/movement/avoidance/encounters-inl.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

/// From 0 to 1.
template <Number Real>
HWY_INLINE Lanes<Real> callOf(const Encounter<Real>& other) {
    return where(other.sameGoal, max(-other.signal, 0));
}

template <Number Real>
HWY_INLINE Lanes<Real> callForRoom(const Block<Real>& block, const Self<Real>& self,
                                   const Encounters<Real>& encounters) {
    // What a call loses at each body. With more it does not cross a large crowd; with less it lingers.
    constexpr double fade = 0.03;
    // Metres of gap across which it carries.
    constexpr double earshot = 1;
    // Below this cosine, two walls face each other. Those of a room's corner do not.
    constexpr double facingCosine = -0.1;

    Lanes<Real> heard = 0;
    Mask meetsCrowd = Mask::none();
    for (const Encounter<Real>& other : encounters) {
        const Mask inEarshot = other.gap < earshot;
        // Among movers it only goes back along the queue, since those who are in should come to rest.
        heard =
            max(heard, where(inEarshot & ((other.moving & other.furtherOn) | !self.moving), callOf(other)));
        meetsCrowd = meetsCrowd | (inEarshot & other.sameGoal & other.is(Rank::Resting));
    }
    // A door has a wall on each side. A crowd closes round a pillar or a corner without help.
    Mask byDoor = Mask::none();
    if (block.walls().size() > 1) {
        const WallColumns<Real>& second = block.walls()[1];
        byDoor = (load(second.gap) < farAway) &
                 (dot(load(block.walls().front().normal), load(second.normal)) < facingCosine);
    }
    // Where the goal cannot be reached, there is no inside to make room in.
    const Mask isOutside = byDoor & ((load(block.room) < farAway) | !has(block.flags, MoveFlag::EndInSight)) &
                           !has(block.flags, MoveFlag::CutOff);
    return select(self.moving & meetsCrowd & isOutside, Lanes<Real>(1), max(heard - fade, 0));
}

/// For an agent at rest, as a share of its top speed.
template <Number Real>
HWY_INLINE LaneVec<Real> awayFromCall(const Self<Real>& self, const Encounters<Real>& encounters) {
    // Metres of gap within which it gives way. More leaves the crowd loose; with less, those behind have no
    // room to start.
    constexpr double elbowRoom = 0.38;
    constexpr double pace = 0.5;

    LaneVec<Real> away = LaneVec<Real>::zero();
    for (const Encounter<Real>& other : encounters) {
        away += other.toward *
                where(callOf(other) > max(-self.signal, 0), -saturate(oneMinus(other.gap * (1 / elbowRoom))));
    }
    return limitLength(away, Lanes<Real>(1)) * Lanes<Real>(pace);
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
