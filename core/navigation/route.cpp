#include "core/navigation/route.h"

namespace muster {

bool Route::isCloseEnough(Vec3x planned, Vec3x wanted, Vec2x feet) {
    constexpr Fixed share = 0.1;
    return distanceWithClimb(wanted, planned) <= length(wanted.xy() - feet) * share;
}

void Route::noteGoal(Vec3x wanted, bool wantsToBreach, bool goalMoves, Vec2x feet, Tick now, Tick cooldown) {
    // A move is small if it is within these metres, or this share of the way there. The old route then sets
    // off the right way.
    constexpr Fixed smallMove = 2;
    constexpr Fixed smallShare = 0.2;

    const Fixed moved = distanceWithClimb(wanted, goal);
    const bool isNew = kind == RouteKind::None && (need == RouteNeed::None || need == RouteNeed::Plan);
    if (isNew || wantsToBreach != breaches ||
        moved > max(smallMove, length(wanted.xy() - feet) * smallShare)) {
        const Tick since = need == RouteNeed::None ? now : std::min(askedAt, now);
        *this = Route{};
        goal = end = wanted;
        breaches = wantsToBreach;
        askFrom(since);
    } else if (!goalMoves) {
        // A player's second click is planned at once, and a game that gives a goal in every tick pays for
        // few.
        askFrom(std::max(now, plannedAt + cooldown / 4));
    } else if (kind != RouteKind::Field || !isCloseEnough(goal, wanted, feet)) {
        askFrom(std::max(now, plannedAt + cooldown));
    }
}

std::vector<PathCorner> pathThrough(std::span<const Vec3x> points, Fixed beyond) {
    std::vector<PathCorner> path(points.size());
    for (std::size_t index = path.size(); index-- > 0;) {
        path[index] = {points[index], beyond};
        beyond = index > 0 ? addLengths(beyond, distanceBetween(points[index - 1], points[index])) : beyond;
    }
    return path;
}

} // namespace muster
