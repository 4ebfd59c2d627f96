// How a vehicle lines up for a lane.
//
// A route hugs the inside of each corner, and a vehicle that turns there runs wide by up to its turn radius.
// Where the lane leaves no room for that, it makes the turn outside: it takes the quickest curved path that
// ends on the lane's middle line and keeps its whole length off the walls.
#pragma once

#include "core/base/padding.h"
#include "core/math/ids.h"
#include "core/navigation/curved_path.h"
#include "core/navigation/mobility.h"

namespace muster {

struct Swing {
    static constexpr Tick never = -1;

    CurvedPath path;
    /// Metres along the path's part in reverse, and then along the rest.
    Fixed progress;
    /// The route's corner that was last examined, whether or not it called for a swing.
    Vec2x corner;
    /// The route is examined again at this tick, if no new corner comes first.
    Tick examineAt = 0;
    bool active = false;
    bool backing = false;
    Padding<2> padding{};

    static constexpr void describeState(auto& field) {
        field(&Swing::path, "path");
        field(&Swing::progress, "progress");
        field(&Swing::corner, "corner");
        field(&Swing::examineAt, "examineAt");
        field(&Swing::active, "active");
        field(&Swing::backing, "backing");
        field(&Swing::padding);
    }
};

struct SwingingVehicle {
    const Mobility& mobility;
    std::optional<TeamId> team;
    Vec3x feet;
    Vec2x heading;
    Fixed turnRadius;
    /// How far its nose and its tail reach past its radius.
    Fixed overhang;
    /// False in traffic, where to back up would hold up all the others.
    bool mayBack = false;
};

/// Metres ahead that a lane is looked for. A swing that starts much nearer is a sharp swerve.
inline Fixed swingHorizon(Fixed turnRadius) {
    return min(turnRadius, 20) * 10;
}

struct SwingPlan {
    /// There is a lane ahead that it could not enter as it comes.
    bool isNeeded = false;
    /// Empty also where it has no room to line up.
    std::optional<CurvedPath> path;
};

SwingPlan planSwing(const SwingingVehicle& vehicle, std::span<const Vec3x> points);

struct SwingAim {
    Vec2x point;
    /// Metres until it next has to turn.
    Fixed toTurn;
};

/// Moves the swing on to where the vehicle is. Empty once that is in the lane, or far off the path.
std::optional<SwingAim> followSwing(Swing& swing, Vec2x feet, Fixed lookAhead);

} // namespace muster
