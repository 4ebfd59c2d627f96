// What a simulation saves of navigation: keys and progress. Fields and paths are rebuilt from the keys.
#pragma once

#include "core/base/enums.h"
#include "core/base/padding.h"
#include "core/world/body.h"
#include "core/world/lattice.h"

namespace muster {

/// With a profile, all that a field or a path depends on.
struct RouteKey {
    GateSet gates;
    CellId from = CellId::None; ///< A path's start; for a field, a cell that stands for all connected to it.
    CellId to = CellId::None;

    friend bool operator==(const RouteKey&, const RouteKey&) = default;

    static constexpr void describeState(auto& field) {
        field(&RouteKey::gates, "gates");
        field(&RouteKey::from, "from");
        field(&RouteKey::to, "to");
    }
};

enum class RouteKind : std::uint8_t {
    None,     ///< Nothing was planned.
    Stranded, ///< There was no ground to start from.
    Straight, ///< The goal was in plain sight.
    Path,
    Field,
};

constexpr std::string_view enumName(RouteKind kind) {
    switch (kind) {
    case RouteKind::None:
        return "none";
    case RouteKind::Stranded:
        return "stranded";
    case RouteKind::Straight:
        return "straight";
    case RouteKind::Path:
        return "path";
    case RouteKind::Field:
        return "field";
    }
    return {};
}

/// How a route stands to the goal that was ordered.
enum class GoalFit : std::uint8_t {
    Exact,      ///< The route ends on the goal.
    Beside,     ///< The goal is too near a wall to stand on: the route ends in the nearest cell.
    Blocked,    ///< The goal is in a wall or off the map.
    Superseded, ///< The route leads to an earlier goal, and the next one is not due yet.
};

constexpr std::string_view enumName(GoalFit fit) {
    switch (fit) {
    case GoalFit::Exact:
        return "exact";
    case GoalFit::Beside:
        return "beside";
    case GoalFit::Blocked:
        return "blocked";
    case GoalFit::Superseded:
        return "superseded";
    }
    return {};
}

/// How often a field has lately turned an agent right round. Neighbouring tiles can disagree along a ridge,
/// and a crowd can jostle an agent to and fro across one; either way it is better off committed to a path.
struct Wavering {
    std::uint8_t heading = 0; ///< The last direction, with four bits for each axis.
    std::uint8_t level = 0;

    void note(Vec2x direction) {
        const int x = (direction.x * 6 + 0.5).floor();
        const int y = (direction.y * 6 + 0.5).floor();
        const bool reversed = heading != 0 && x * (heading / 16 - 8) + y * (heading % 16 - 8) < -12;
        level = static_cast<std::uint8_t>(std::clamp(level + (reversed ? 16 : -1), 0, 255));
        heading = static_cast<std::uint8_t>((x + 8) * 16 + y + 8);
    }
    bool isTooMuch() const { return level > 64; }
};

/// One agent's route. Assign `Route{}` when it has no goal any more.
struct Route {
    RouteKey active;
    RouteKey pending;
    Vec3x goal;
    Tick dueTick = 0;           ///< When `pending` replaces `active`.
    Tick replanTick = 0;        ///< The earliest tick of the next search.
    std::uint16_t progress = 0; ///< On a path, the bend made for. On a field, a `Wavering`.
    RouteKind activeKind = RouteKind::None;
    RouteKind pendingKind = RouteKind::None;
    GoalFit activeFit = GoalFit::Exact;
    GoalFit pendingFit = GoalFit::Exact;
    bool activePatched = false;  ///< The goal has moved since `active` was planned.
    bool pendingPatched = false; ///< The same for `pending`.
    bool stale = false;          ///< The route no longer serves: search again when the cooldown allows.
    bool ordered = false;        ///< `goal` is set.
    Padding<2> padding{};

    /// Whether `Navigator::plan` has anything to do.
    bool needsPlan(Vec3x wanted, Tick now, GateSet open = {}) const {
        if (!ordered || wanted != goal) {
            return true;
        }
        return pendingKind == RouteKind::None && (open != active.gates || (stale && now >= replanTick));
    }

    static constexpr void describeState(auto& field) {
        field(&Route::active, "active");
        field(&Route::pending, "pending");
        field(&Route::goal, "goal");
        field(&Route::dueTick, "dueTick");
        field(&Route::replanTick, "replanTick");
        field(&Route::progress, "progress");
        field(&Route::activeKind, "activeKind");
        field(&Route::pendingKind, "pendingKind");
        field(&Route::activeFit, "activeFit");
        field(&Route::pendingFit, "pendingFit");
        field(&Route::activePatched, "activePatched");
        field(&Route::pendingPatched, "pendingPatched");
        field(&Route::stale, "stale");
        field(&Route::ordered, "ordered");
        field(&Route::padding);
    }
};

/// The searches that a team has asked for lately, from which their due ticks follow.
struct PlanningLoad {
    std::int64_t busyUntil = 0;             ///< In units of work since tick 0.
    std::array<std::uint32_t, 64> recent{}; ///< Hashes of work already counted, so that a crowd pays once.

    static constexpr void describeState(auto& field) {
        field(&PlanningLoad::busyUntil, "busyUntil");
        field(&PlanningLoad::recent, "recent");
    }
};

} // namespace muster
