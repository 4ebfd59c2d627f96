// A way for a body that cannot turn on the spot: it may back up first, and then goes forward by a turn, a
// straight run and another turn, which is known as a Dubins path. Every turn has the same radius.
#pragma once

#include "core/math/vec.h"

#include <optional>

namespace muster {

struct PathPose {
    Vec2x position;
    /// A unit vector: the way that the body faces.
    Vec2x heading;

    static constexpr void describeState(auto& field) {
        field(&PathPose::position, "position");
        field(&PathPose::heading, "heading");
    }
};

/// One part of a path. Its turn is in radians to the left, and zero where it is straight.
struct PathSegment {
    Fixed length;
    Fixed turn;

    static constexpr void describeState(auto& field) {
        field(&PathSegment::length, "length");
        field(&PathSegment::turn, "turn");
    }
};

enum class TurnSide : std::uint8_t { Left, Right };

struct CurvedPath {
    PathPose start;
    Fixed radius;
    PathSegment back;
    PathSegment firstTurn;
    PathSegment run;
    PathSegment lastTurn;

    /// The path that ends at `end` after backing up by `back`, with its turns to those sides. Empty if their
    /// circles overlap.
    static std::optional<CurvedPath> between(PathPose start, PathPose end, Fixed radius, PathSegment back,
                                             TurnSide first, TurnSide last);

    Fixed forwardLength() const { return firstTurn.length + run.length + lastTurn.length; }
    /// After that many metres in reverse. Past the end of `back`, its curve goes on.
    PathPose backedBy(Fixed metres) const;
    /// After backing up, and that many metres forward. Past its end, the path goes straight on.
    PathPose forwardBy(Fixed metres) const;

    static constexpr void describeState(auto& field) {
        field(&CurvedPath::start, "start");
        field(&CurvedPath::radius, "radius");
        field(&CurvedPath::back, "back");
        field(&CurvedPath::firstTurn, "firstTurn");
        field(&CurvedPath::run, "run");
        field(&CurvedPath::lastTurn, "lastTurn");
    }
};

} // namespace muster
