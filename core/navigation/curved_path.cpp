#include "core/navigation/curved_path.h"

#include "core/math/trig.h"

namespace muster {
namespace {

Fixed leftward(TurnSide side) {
    return side == TurnSide::Left ? 1 : Fixed(-1);
}

/// Goes `metres` along the line or circle of the segment, and backward if they are negative.
PathPose follow(PathPose from, PathSegment segment, Fixed metres, Fixed radius) {
    if (segment.turn == 0) {
        return {from.position + from.heading * metres, from.heading};
    }
    const Vec2x half = directionAt(min(abs(metres) / radius * 0.5, pi<Fixed>));
    const Vec2x halfTurn{half.x, segment.turn > 0 ? half.y : -half.y};
    const Vec2x chord = rotated(from.heading, halfTurn);
    return {from.position + chord * (half.y * (metres > 0 ? radius : -radius) * 2), rotated(chord, halfTurn)};
}

PathSegment turnBetween(Vec2x from, Vec2x to, TurnSide side, Fixed radius) {
    const Fixed shortest = angleOf(seenFrom(from, to)) * leftward(side);
    const Fixed angle = shortest < 0 ? shortest + pi<Fixed> * 2 : shortest;
    return {angle * radius, angle * leftward(side)};
}

} // namespace

std::optional<CurvedPath> CurvedPath::between(PathPose start, PathPose end, Fixed radius, PathSegment back,
                                              TurnSide first, TurnSide last) {
    const auto centreOf = [radius](PathPose at, TurnSide side) {
        return at.position + leftOf(at.heading) * (radius * leftward(side));
    };
    const PathPose from = follow(start, back, -back.length, radius);
    const Vec2x apart = centreOf(end, last) - centreOf(from, first);
    const Fixed distance = length(apart);
    const Fixed crossing = first == last ? Fixed{} : radius * 2;
    if (distance <= crossing) {
        return std::nullopt;
    }
    // The run is a tangent of both circles.
    const Fixed sine = crossing / distance;
    const Fixed cosine = sqrt(1 - sine * sine);
    const Vec2x along = rotated(unit(apart), {cosine, sine * leftward(first)});
    return CurvedPath{.start = start,
                      .radius = radius,
                      .back = back,
                      .firstTurn = turnBetween(from.heading, along, first, radius),
                      .run = {distance * cosine, 0},
                      .lastTurn = turnBetween(along, end.heading, last, radius)};
}

PathPose CurvedPath::backedBy(Fixed metres) const {
    return follow(start, back, -metres, radius);
}

PathPose CurvedPath::forwardBy(Fixed metres) const {
    PathPose at = backedBy(back.length);
    for (const PathSegment segment : {firstTurn, run, lastTurn}) {
        const Fixed part = clamp(metres, 0, segment.length);
        at = follow(at, segment, part, radius);
        metres -= part;
    }
    return follow(at, {}, metres, radius);
}

} // namespace muster
