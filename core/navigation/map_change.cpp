#include "core/navigation/map_change.h"

#include "core/platform/compiler.h"

namespace muster {
namespace {

/// Metres. An agent that follows a field finds a change further off than this at one of its regular looks.
constexpr Fixed fieldReach = 20;
/// Metres that a route must be able to gain for another search to be worth it.
constexpr Fixed leastGain = 0.5;

std::int64_t girthOf(const Box2x& box) {
    return std::int64_t{(box.high.x - box.low.x).raw()} + (box.high.y - box.low.y).raw();
}

} // namespace

void CoveringBoxes::add(const Box2x& box) {
    constexpr std::size_t mostBoxes = 16;
    if (boxes_.size() < mostBoxes) {
        boxes_.push_back(box);
        return;
    }
    const auto joined = [&](const Box2x& other) { return other.including(box); };
    Box2x& nearest = *std::ranges::min_element(
        boxes_, {}, [&](const Box2x& other) { return girthOf(joined(other)) - girthOf(other); });
    nearest = joined(nearest);
}

bool CoveringBoxes::areNear(Vec2x from, Vec2x to, Fixed reach) const {
    const Box2x around = Box2x::around(from, to).grown(reach);
    const Vec2x line = to - from;
    return std::ranges::any_of(boxes_, [&](const Box2x& box) {
        const Vec2x half = (box.high - box.low) * 0.5;
        return box.touches(around) && std::abs(wideCross(line, box.low + half - from)) <=
                                          wideDot(half + Vec2x{reach, reach}, {abs(line.y), abs(line.x)});
    });
}

Fixed CoveringBoxes::shortestWayThrough(Vec2x from, Vec2x to) const {
    Fixed least = Fixed::largest();
    for (const Box2x& box : boxes_) {
        least = min(least, addLengths(length(box.nearestTo(from) - from), length(box.nearestTo(to) - to)));
    }
    return max(least, length(to - from));
}

bool MapChange::outdates(Vec3x feet, std::span<const Vec3x> points, Vec3x goal, Fixed radius) const {
    if (linked) {
        return true;
    }
    Fixed left;
    for (const Vec3x point : points) {
        if (built.areNear(feet.xy(), point.xy(), radius + Mobility::cornerMargin)) {
            return true;
        }
        left = addLengths(left, distanceBetween(std::exchange(feet, point), point));
    }
    return !cleared.empty() && !points.empty() &&
           (points.back().xy() != goal.xy() ||
            addLengths(cleared.shortestWayThrough(points.front().xy(), goal.xy()), leastGain) < left);
}

MUSTER_FLATTEN bool MapChange::outdates(const Route& route, std::span<const PathCorner> path, Vec3x feet,
                                        Fixed radius) const {
    const Fixed reach = radius + Mobility::cornerMargin;
    switch (route.kind) {
    case RouteKind::None:
        return false;
    case RouteKind::Stranded:
        return true;
    case RouteKind::Straight:
        return linked || built.areNear(feet.xy(), route.goal.xy(), reach);
    case RouteKind::Field:
        // The first test rules out most with no root taken. One that rests at the end of its route makes no
        // regular looks.
        return linked ||
               (built.areNear(feet.xy(), feet.xy(), fieldReach + reach * 2) &&
                built.areNear(feet.xy(), feet.xy() + limitLength(route.corner - feet.xy(), fieldReach),
                              reach)) ||
               (route.cornerIsLast && built.areNear(route.corner, route.corner, reach)) ||
               (!cleared.empty() && route.cornerIsLast && (route.end != route.goal || route.breach)) ||
               (!cleared.empty() && cleared.areNear(feet.xy(), feet.xy(), fieldReach));
    case RouteKind::Path:
        break;
    }
    boost::container::small_vector<Vec3x, usualHops> points{feet};
    std::ranges::transform(path.subspan(std::min<std::size_t>(route.progress, path.size())),
                           std::back_inserter(points), &PathCorner::at);
    return outdates(feet, {points.data(), points.size()}, route.goal, radius);
}

} // namespace muster
