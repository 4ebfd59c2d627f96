// What a run saves of navigation: where each agent is heading, the paths of those who have their own, and
// which fields are in use. Graphs and fields are not saved, since they follow from the footprints.
#pragma once

#include "core/base/enums.h"
#include "core/base/padding.h"
#include "core/navigation/path_search.h"

namespace muster {

/// A profile's place in the navigator's list.
enum class NavProfileId : std::uint16_t {};

/// Who a route is for.
struct NavAgent {
    NavProfileId profile{};
    std::optional<TeamId> team = std::nullopt;
    /// It breaks through what is quicker to break than to go round.
    bool breaches = false;

    auto operator<=>(const NavAgent&) const = default;

    static constexpr void describeState(auto& field) {
        field(&NavAgent::profile, "profile");
        field(&NavAgent::team, "team");
        field(&NavAgent::breaches, "breaches");
    }
};

enum class RouteKind : std::uint8_t {
    /// Nothing is planned yet, and the agent heads straight for its goal.
    None,
    /// There was no ground to start from.
    Stranded,
    /// The goal was in plain sight.
    Straight,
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

/// What a route is waiting for. The agent follows what it has meanwhile.
enum class RouteNeed : std::uint8_t { None, Plan, Field, ShortSearch, LongSearch };

constexpr std::string_view enumName(RouteNeed need) {
    switch (need) {
    case RouteNeed::None:
        return "none";
    case RouteNeed::Plan:
        return "plan";
    case RouteNeed::Field:
        return "field";
    case RouteNeed::ShortSearch:
        return "shortSearch";
    case RouteNeed::LongSearch:
        return "longSearch";
    }
    return {};
}

/// One agent's route. Between two looks along it, the agent needs nothing but this.
struct Route {
    /// What it was planned for.
    Vec3x goal;
    /// Where it ends. Until a look has come that far, this is the goal.
    Vec3x end;
    /// The point that it makes for, and the one after.
    Vec2x corner;
    Vec2x next;
    /// The unit direction to the corner at the last look, which tells how far the agent has strayed since.
    Vec2x line;
    /// The length that is left after the corner.
    Fixed beyond;
    Breach breach;
    /// On a path, the place of the corner.
    std::uint32_t progress = 0;
    Tick plannedAt = 0;
    /// From this tick its need may be served. The oldest is served first.
    Tick askedAt = 0;
    /// The first link that it takes, once a look has come that far. Its corners lead only to the entrance.
    LinkWay link = LinkWay::None;
    RouteKind kind = RouteKind::None;
    RouteNeed need = RouteNeed::None;
    /// Whether it was planned for an agent that breaches.
    bool breaches = false;
    /// It ends at the nearest place to a goal that cannot be reached.
    bool unreachable = false;
    /// The corner is its end, its breach, or the entrance of its link.
    bool cornerIsLast = false;
    /// Its path goes round a jam, so a short cut would lead back into that.
    bool avoidsJam = false;
    /// The corner is a wall's, and not a bend in the open or the end of a look.
    bool cornerAtWall = false;
    /// It stands in the queue for its link.
    bool waitsTurn = false;
    /// It has had long to wait at a link. So it takes a path, which knows of queues as a field cannot.
    bool weighsQueues = false;
    Padding<1> padding{};

    bool endsShort() const { return unreachable || kind == RouteKind::Stranded; }

    /// Asks for a new plan from that tick on, unless something is under way.
    void askFrom(Tick tick) {
        askedAt = need == RouteNeed::None ? tick : std::min(askedAt, tick);
        need = need == RouteNeed::None ? RouteNeed::Plan : need;
    }

    /// Whether `noteGoal` has anything to do.
    bool isOutdated(Vec3x wanted, bool wantsToBreach) const {
        return wanted != goal || wantsToBreach != breaches ||
               (kind == RouteKind::None && need == RouteNeed::None);
    }

    /// A goal far from the old one replaces the route at once. After a small move the old route serves until
    /// the new one is ready. `cooldown` is the least ticks between two plans for a goal that keeps moving.
    void noteGoal(Vec3x wanted, bool wantsToBreach, bool goalMoves, Vec2x feet, Tick now, Tick cooldown);

    /// Whether, seen from `feet`, a field to `planned` is as good as one to a goal that has moved on to
    /// `wanted`.
    static bool isCloseEnough(Vec3x planned, Vec3x wanted, Vec2x feet);

    static constexpr void describeState(auto& field) {
        field(&Route::goal, "goal");
        field(&Route::end, "end");
        field(&Route::corner, "corner");
        field(&Route::next, "next");
        field(&Route::line, "line");
        field(&Route::beyond, "beyond");
        field(&Route::breach, "breach");
        field(&Route::progress, "progress");
        field(&Route::plannedAt, "plannedAt");
        field(&Route::askedAt, "askedAt");
        field(&Route::link, "link");
        field(&Route::kind, "kind");
        field(&Route::need, "need");
        field(&Route::breaches, "breaches");
        field(&Route::unreachable, "unreachable");
        field(&Route::cornerIsLast, "cornerIsLast");
        field(&Route::avoidsJam, "avoidsJam");
        field(&Route::cornerAtWall, "cornerAtWall");
        field(&Route::waitsTurn, "waitsTurn");
        field(&Route::weighsQueues, "weighsQueues");
        field(&Route::padding);
    }
};

struct PathCorner {
    Vec3x at;
    Fixed lengthLeft;

    static constexpr void describeState(auto& field) {
        field(&PathCorner::at, "at");
        field(&PathCorner::lengthLeft, "lengthLeft");
    }
};

/// `beyond` is the length that is left after the last point.
std::vector<PathCorner> pathThrough(std::span<const Vec3x> points, Fixed beyond);

struct FieldKey {
    /// The first of all the agents that would get the same field.
    NavAgent agent;
    Vec3x goal;

    bool operator==(const FieldKey&) const = default;
    bool operator<(const FieldKey& other) const {
        return std::tie(goal.x, goal.y, goal.z, agent) <
               std::tie(other.goal.x, other.goal.y, other.goal.z, other.agent);
    }

    static constexpr void describeState(auto& field) {
        field(&FieldKey::agent, "agent");
        field(&FieldKey::goal, "goal");
    }
};

struct FieldProgress {
    Tick askedAt = 0;
    Tick usedAt = 0;
    /// It may be followed once this is zero.
    Work workLeft = 0;

    static constexpr void describeState(auto& field) {
        field(&FieldProgress::askedAt, "askedAt");
        field(&FieldProgress::usedAt, "usedAt");
        field(&FieldProgress::workLeft, "workLeft");
    }
};

/// Longer than the time between an agent's regular looks along its field.
inline constexpr int secondsToNoticeChange = 3;

struct RouteStore {
    /// Past this many, new goals get paths.
    static constexpr std::size_t mostFields = 256;

    /// None is empty.
    std::map<AgentId, std::vector<PathCorner>> paths;
    std::map<FieldKey, FieldProgress> fields;
    /// What earlier ticks spent beyond their budgets.
    Work debt = 0;
    /// Until this tick, a field may lead otherwise than at an agent's last look, since the map has changed.
    Tick changingUntil = 0;

    static constexpr void describeState(auto& field) {
        field(&RouteStore::paths, "paths");
        field(&RouteStore::fields, "fields");
        field(&RouteStore::debt, "debt");
        field(&RouteStore::changingUntil, "changingUntil");
    }
};

} // namespace muster
