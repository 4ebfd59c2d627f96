// Following a route between two looks along it, in lanes: when to look again, and which way to go meanwhile.
#if defined(MUSTER_STEERING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_STEERING_INL_H
#undef MUSTER_STEERING_INL_H
#else
#define MUSTER_STEERING_INL_H
#endif

#include "core/math/gather-inl.h"
#include "core/navigation/steering.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

HWY_INLINE Mask isOfKind(const RecordLanes<Route>& route, RouteKind kind) {
    return route[&Route::kind].equals(indexOf(kind));
}

HWY_INLINE Mask takesLink(const RecordLanes<Route>& route) {
    return !route[&Route::link].equals(indexOf(LinkWay::None));
}

/// Those who are due for `RouteFollower::look`, and those who are due for `lookIfStrayed`.
struct LooksDue {
    Mask look;
    Mask strayed;
};

/// `turn` holds each agent's `LookTurn`.
template <Number Real>
HWY_INLINE LooksDue findLooksDue(const RecordLanes<Route>& route, LaneVec<Fixed> feet, IntLanes turn,
                                 Mask queues, bool fieldsChange) {
    // Metres off its line. With less, a jostled agent looks all the time; with more, it walks into walls.
    constexpr double strayed = 0.6;

    const LaneVec<Real> offset = fromFixed<Real>(feet - route[&Route::corner]);
    const LaneVec<Real> line = fromFixed<Real>(route[&Route::line]);
    const Lanes<Real> distance = length(offset);
    const Mask isAtCorner = route[&Route::cornerIsLast].equals(0) &
                            ((distance < as<Real>(cornerReach)) | (dot(offset, line) > 0));
    // A wall's corner would only be chosen again, except in a queue near it.
    const Mask learnsNothing = fieldsChange
                                   ? Mask::none()
                                   : isOfKind(route, RouteKind::Field) & (route[&Route::cornerAtWall] > 0) &
                                         !(queues & (distance < as<Real>(lookDistance)));
    const Mask isPlanned = !(isOfKind(route, RouteKind::None) | isOfKind(route, RouteKind::Stranded));
    const Mask look = isPlanned & (isAtCorner | (turn.equals(indexOf(LookTurn::Look)) & !learnsNothing));
    return {look,
            isPlanned & !look & !turn.equals(indexOf(LookTurn::None)) & (abs(cross(line, offset)) > strayed)};
}

template <Number Real>
struct SteeringLanes {
    /// The point steered for, and the one after it, which is the same at the end.
    LaneVec<Fixed> target;
    LaneVec<Fixed> next;
    /// Unit, and zero only exactly on the end.
    LaneVec<Real> direction;
    /// What is left of the route, seen from above.
    Lanes<Real> distance;
    /// The target is the route's end.
    Mask endInSight;
};

/// `goal` may have moved a little from the one that the route was planned for.
template <Number Real>
HWY_INLINE SteeringLanes<Real> steerAlong(const RecordLanes<Route>& route, LaneVec<Fixed> feet,
                                          LaneVec3<Fixed> goal) {
    // Metres from a corner at which it begins to turn toward the next.
    constexpr double turnIn = 0.6;
    // The share of that by which it leans toward the next. The lean must not keep it from reaching the
    // corner.
    constexpr double turnInShare = 0.25;
    // A route that winds for longer counts as this long, which leaves a Fixed room for margins.
    constexpr double longestRoute = 30'000;

    const Mask isUnplanned = isOfKind(route, RouteKind::None);
    const Mask breaches =
        !route(&Route::breach, &Breach::blocker).equals(static_cast<std::int32_t>(FootprintId::None));
    const Mask atEnd = isUnplanned | ((route[&Route::cornerIsLast] > 0) & !breaches & !takesLink(route));
    // On the last leg it follows a goal that has moved, unless it could not get to the old one either.
    const LaneVec3<Fixed> planned = route[&Route::goal];
    const Mask hasMoved = !(isZero(goal.level - planned.level) & goal.z.equals(planned.z));
    const Mask followsGoal = isUnplanned | (atEnd & hasMoved & route[&Route::unreachable].equals(0));
    const LaneVec<Fixed> target = select(followsGoal, goal.level, route[&Route::corner]);
    const LaneVec<Fixed> next = select(followsGoal, target, route[&Route::next]);

    LaneVec<Real> leg = fromFixed<Real>(target - feet);
    const Lanes<Real> toTarget = length(leg);
    const Lanes<Real> beyond = where(!followsGoal, fromFixed<Real>(route[&Route::beyond]));
    if (const Mask turns = toTarget < turnIn; any(turns)) {
        const Lanes<Real> lean = where(turns, Lanes<Real>(turnIn) - toTarget) * turnInShare;
        leg += where(turns, limitLength(fromFixed<Real>(next - target), lean));
    }
    return {target, next, exactUnit(leg), toTarget + min(beyond, Lanes<Real>(longestRoute) - toTarget),
            atEnd};
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
