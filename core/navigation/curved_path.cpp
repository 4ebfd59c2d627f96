#include "core/navigation/curved_path.h"

#include "core/math/trig.h"

namespace muster {
namespace {

Fixed leftward(TurnSide side) {
    return side == TurnSide::Left ? 1 : Fixed(-1);
}

/// Goes `metres` along the line or circle of the stretch, and backward if they are negative.
Bearing follow(Bearing from, Stretch stretch, Fixed metres, Fixed radius) {
    if (stretch.turn == 0) {
        return {from.position + from.heading * metres, from.heading};
    }
    const Vec2x half = directionAt(min(abs(metres) / radius * 0.5, pi<Fixed>));
    const Vec2x halfTurn{half.x, stretch.turn > 0 ? half.y : -half.y};
    const Vec2x chord = rotated(from.heading, halfTurn);
    return {from.position + chord * (half.y * (metres > 0 ? radius : -radius) * 2), rotated(chord, halfTurn)};
}

Stretch turnBetween(Vec2x from, Vec2x to, TurnSide side, Fixed radius) {
    const Fixed shortest = angleOf(seenFrom(from, to)) * leftward(side);
    const Fixed angle = shortest < 0 ? shortest + pi<Fixed> * 2 : shortest;
    return {angle * radius, angle * leftward(side)};
}

} // namespace

std::optional<CurvedPath> CurvedPath::between(Bearing start, Bearing end, Fixed radius, Stretch back,
                                              TurnSide first, TurnSide last) {
    const auto centreOf = [radius](Bearing at, TurnSide side) {
        return at.position + leftOf(at.heading) * (radius * leftward(side));
    };
    const Bearing from = follow(start, back, -back.length, radius);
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

Bearing CurvedPath::backedBy(Fixed metres) const {
    return follow(start, back, -metres, radius);
}

Bearing CurvedPath::forwardBy(Fixed metres) const {
    Bearing at = backedBy(back.length);
    for (const Stretch stretch : {firstTurn, run, lastTurn}) {
        const Fixed part = clamp(metres, 0, stretch.length);
        at = follow(at, stretch, part, radius);
        metres -= part;
    }
    return follow(at, {}, metres, radius);
}

} // namespace muster
