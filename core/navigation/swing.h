// How a vehicle swings wide to enter a lane straight.
//
// A route hugs the inside of each corner, and a vehicle that turns there runs wide by up to its turn radius.
// Where the far wall leaves no room for that, it makes the turn before the lane: it follows a circle that
// ends on the lane's middle line.
#pragma once

#include "core/base/padding.h"
#include "core/navigation/mobility.h"

namespace muster {

struct Swing {
    /// The route's corner that was last examined, whether or not it called for a swing.
    Vec2x corner;
    /// Where the circle meets the middle of the lane, and the lane's unit direction.
    Vec2x mouth;
    Vec2x direction;
    bool active = false;
    bool toLeft = false;
    Padding<2> padding{};

    static constexpr void describeState(auto& field) {
        field(&Swing::corner, "corner");
        field(&Swing::mouth, "mouth");
        field(&Swing::direction, "direction");
        field(&Swing::active, "active");
        field(&Swing::toLeft, "toLeft");
        field(&Swing::padding);
    }
};

/// In turn radii: how far ahead a bend is examined. A swing that starts much nearer is a sharp swerve.
inline constexpr Fixed swingHorizon = 10;

/// For the first sharp bend of `points`. It is not active if the bend needs no swing, or has no room for one.
Swing planSwing(const Mobility& mobility, std::optional<TeamId> team, Vec3x feet,
                std::span<const Vec3x> points, Fixed turnRadius);

struct SwingAim {
    Vec2x point;
    /// Metres until the circle begins.
    Fixed toCircle;
};

/// Empty once the vehicle is in the lane.
std::optional<SwingAim> aimAlong(const Swing& swing, Vec2x feet, Fixed turnRadius);

} // namespace muster
