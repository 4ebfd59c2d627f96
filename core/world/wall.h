// A short, one-sided piece of wall: the one shape that bodies, sight lines and routes are tested against.
#pragma once

#include "core/world/world_data.h"

namespace muster {

enum class WallKind : std::uint8_t {
    Drawn, ///< The exact face of a solid, or the map's edge.
    Rise,  ///< Where the cells become too high, steep or low-roofed to walk on.
    Ledge, ///< Where they drop away.
};

/// Open to its left.
struct Wall {
    Vec2x from;
    Vec2x to;
    Vec2x along; ///< Unit.
    Fixed span;
    Fixed footFrom; ///< The height of its foot at each end.
    Fixed footTo;
    Fixed top;
    WallKind kind = WallKind::Drawn;
    bool startsAtCorner = true;

    static Wall between(Vec2x start, Vec2x end) {
        Wall wall;
        wall.from = start;
        wall.to = end;
        wall.along = unit(end - start);
        wall.span = length(end - start);
        return wall;
    }

    /// Moved back behind its face, and as much shorter at each end.
    Wall insetBy(Fixed depth) const {
        return between(from + (along - normal()) * depth, to - (along + normal()) * depth);
    }

    Vec2x normal() const { return leftOf(along); }
    Box2x box() const { return Box2x::around(from, to); }

    /// The distance from its line, negative behind it.
    Fixed side(Vec2x p) const { return narrowed(wideCross(along, p - from)); }
    Fixed projection(Vec2x p) const { return narrowed(wideDot(along, p - from)); }

    Vec2x closestPoint(Vec2x p) const {
        const Fixed t = projection(p);
        if (t <= 0) {
            return from;
        }
        return t >= span ? to : from + along * t;
    }
    std::int64_t squaredDistance(Vec2x p) const { return wideSquare(p - closestPoint(p)); }
    Fixed distance(Vec2x p) const { return length(p - closestPoint(p)); }

    /// Whether it stands in the way of a body at `feet`. Where there is one storey, a walker meets every wall
    /// of the cells, whatever the slope between them.
    bool blocks(Vec3x feet, const Body& body, bool storeys) const {
        if (kind == WallKind::Drawn) {
            const Fixed climb = body.stance == Stance::Airborne ? Fixed{} : body.step;
            return feet.z + climb < top && feet.z + body.height > footFrom;
        }
        if (kind == WallKind::Ledge && body.stance != Stance::Walking) {
            return false;
        }
        if (body.stance == Stance::Airborne) {
            return feet.z < top && feet.z + body.height > min(footFrom, footTo);
        }
        if (!storeys) {
            return true;
        }
        // Two floors that a body can stand on are at least its height apart.
        const Fixed foot = lerp(footFrom, footTo, saturate(projection(feet.xy()) / span));
        return abs(feet.z - foot) < max(body.height * 0.875, body.step);
    }

    /// Whether the line from `a` to `b` goes through it, from either side.
    bool isCrossedBy(Vec2x a, Vec2x b) const {
        const auto apart = [](std::int64_t p, std::int64_t q) {
            return (p <= 0 && q >= 0) || (p >= 0 && q <= 0);
        };
        return (wideCross(to - from, a - from) < 0) != (wideCross(to - from, b - from) < 0) &&
               apart(wideCross(b - a, from - a), wideCross(b - a, to - a));
    }
};

} // namespace muster
