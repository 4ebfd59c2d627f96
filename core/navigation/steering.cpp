// Following a route: which bend an agent makes for this tick, and what is left after it.
#include "core/navigation/planner.h"

#include <bit>

namespace muster {
namespace {

/// Sight lines are checked on one tick in this many, and this far ahead.
constexpr int lookInterval = 6;
constexpr Fixed lookDistance = 20;

/// Within this of a bend, an agent begins to turn toward the next.
constexpr Fixed turnIn = 0.6;

/// A route that winds for longer counts as this long, which leaves a Fixed room for margins.
constexpr Fixed longestRoute = 30'000;

class Follower {
public:
    Follower(Planner& planner, Route& route, NavProfileId navProfile, Vec3x feet, Tick now)
        : planner_(planner),
          route_(route),
          navProfile_(navProfile),
          graph_(planner.graph(navProfile, route.active.gates)),
          mobility_(graph_.mobility()),
          feet_(feet),
          looks_((static_cast<std::uint32_t>(now) + indexOf(route.active.from) % 61) % lookInterval == 0) {}

    std::optional<Steering> straight() {
        const Vec3x end = endsOnGoal(false) ? route_.goal : mobility_.surfaces().centreOf(route_.active.to);
        if (looks_ && !route_.activePatched && !stillSees(mobility_.grounded(end))) {
            askForPlan();
        }
        return toward(std::array{Bend{end, 0, end, 0, true}}, 0, false);
    }

    std::optional<Steering> alongPath() {
        const Path& path = planner_.path(navProfile_, route_.active);
        if (path.bends.empty()) {
            askForPlan();
            return std::nullopt;
        }
        const auto last = static_cast<BendIndex>(path.bends.size() - 1);
        BendIndex index = std::min(std::max<BendIndex>(route_.progress, 1), last);
        while (index < last && canMoveOn(path, index)) {
            ++index;
        }
        route_.progress = index;
        if (looks_ && (!stillSees(path.bends[index].at) || (index == last && !path.bends[last].isEnd))) {
            askForPlan();
        }
        return toward(path.bends, index, path.unreachable);
    }

    std::optional<Steering> alongField() {
        const CellId cell = graph_.locate(feet_, planner_.strayLimit(navProfile_));
        const FieldTile* field = cell == CellId::None
                                     ? nullptr
                                     : &planner_.field(navProfile_, route_.active, graph_.regionOf(cell));
        if (field == nullptr || field->bendOf.empty() || field->bendOf[slotOf(cell)] == FieldTile::none) {
            askForPlan();
            return std::nullopt;
        }
        BendIndex index = field->bendOf[slotOf(cell)];
        while (field->bends[index].next != index && isJustPast(field->bends, index)) {
            index = field->bends[index].next;
        }
        Steering steering = toward(field->bends, index, field->unreachable);
        steering.sampled = cell;
        // An agent that was pushed where it does not fit goes back the way that is open.
        const Vec3x centre = mobility_.surfaces().centreOf(cell);
        if (wideSquare(centre.xy() - feet_.xy()) > wideSquare(graph_.lattice().cellSize() * 1.5) &&
            !stillSees(steering.target)) {
            steering.next = steering.target;
            steering.target = centre;
            steering.direction = unit(centre.xy() - feet_.xy());
        }
        auto wavering = std::bit_cast<Wavering>(route_.progress);
        wavering.note(steering.distance > 3 ? steering.direction : Vec2x{});
        route_.progress = std::bit_cast<std::uint16_t>(wavering);
        if (wavering.isTooMuch()) {
            askForPlan();
        }
        return steering;
    }

private:
    bool endsOnGoal(bool unreachable) const {
        return route_.activeFit == GoalFit::Exact && !route_.activePatched && !unreachable;
    }

    /// A little slimmer than the body, since an agent slides past a corner that it only brushes.
    bool seesLoosely(Vec3x point) const {
        return mobility_.sight(mobility_.body().radius * 0.75, 0).reaches(mobility_.grounded(feet_), point);
    }

    bool stillSees(Vec3x point) const {
        if (wideSquare(point.xy() - feet_.xy()) <= wideSquare(lookDistance)) {
            return seesLoosely(point);
        }
        const Vec2x ahead = feet_.xy() + unit(point.xy() - feet_.xy()) * lookDistance;
        return mobility_.sight(mobility_.body().radius * 0.75, 0)
            .walk(mobility_.grounded(feet_), ahead)
            .has_value();
    }

    /// An agent that has lost its way need not sit out the whole cooldown.
    void askForPlan() {
        if (!route_.stale && route_.pendingKind == RouteKind::None) {
            route_.stale = true;
            route_.replanTick -= planner_.navProfile(navProfile_).cooldown * 2 / 3;
        }
    }

    /// A cell that makes for a bend may reach past it.
    bool isJustPast(std::span<const Bend> bends, BendIndex index) const {
        const Vec2x offset = feet_.xy() - bends[index].at.xy();
        return wideSquare(offset) < wideSquare(max(turnIn * 0.5, graph_.lattice().cellSize() * 0.75)) &&
               wideDot(offset, bends[bends[index].next].at.xy() - bends[index].at.xy()) >= 0;
    }

    bool canMoveOn(const Path& path, BendIndex index) const {
        const Vec3x bend = path.bends[index].at;
        const Vec3x next = path.bends[index + 1].at;
        const Vec2x offset = feet_.xy() - bend.xy();
        if (isJustPast(path.bends, index)) {
            return true;
        }
        if (wideDot(offset, bend.xy() - path.bends[index - 1].at.xy()) > 0 && stillSees(next)) {
            return true;
        }
        if (!looks_ || wideSquare(offset) > wideSquare(lookDistance)) {
            return false;
        }
        const Vec3x feet = mobility_.grounded(feet_);
        const Cost direct = mobility_.shortcutCost(feet, next);
        return direct < impassable &&
               direct <= addCosts(mobility_.lineCost(feet, bend), mobility_.lineCost(bend, next));
    }

    Steering toward(std::span<const Bend> bends, BendIndex index, bool unreachable) const {
        const Bend& bend = bends[index];
        const Bend& after = bends[bend.next];
        Steering steering;
        steering.status = SteeringStatus::Following;
        steering.patched = route_.activePatched;
        steering.end = endsOnGoal(unreachable) ? route_.goal : bend.end;
        steering.target = bend.isEnd ? steering.end : bend.at;
        steering.next = after.isEnd ? steering.end : after.at;
        Fixed beyond = bend.distanceLeft;
        if (route_.activePatched || route_.activeFit == GoalFit::Superseded) {
            beyond = addLengths(beyond, distanceBetween(steering.end, route_.goal));
            steering.end = route_.goal;
            if (route_.activePatched && bend.isEnd) {
                steering.next = route_.goal;
                if (stillSees(mobility_.grounded(route_.goal))) {
                    steering.target = route_.goal;
                    beyond = 0;
                }
            }
        } else {
            steering.unreachable = unreachable || route_.activeFit == GoalFit::Blocked;
        }

        Vec2x line = steering.target.xy() - feet_.xy();
        Fixed distance = length(line);
        steering.distance = min(max(addLengths(distance, beyond), climbLeft(steering.end)), longestRoute);
        if (distance < turnIn && bend.next != index) {
            line += limitLength(steering.next.xy() - steering.target.xy(), (turnIn - distance) * 0.5);
            distance = length(line);
        }
        steering.direction = distance > 0 ? line / distance : Vec2x{};
        return steering;
    }

    /// An agent on the storey below its goal must not count as having arrived.
    Fixed climbLeft(Vec3x end) const {
        const Body& body = planner_.navProfile(navProfile_).body;
        const Fixed climb = abs(end.z - feet_.z);
        return climb > body.height && body.stance != Stance::Airborne &&
                       mobility_.wallIndex().tileAt(end.xy()).storeys
                   ? climb
                   : Fixed{};
    }

    Planner& planner_;
    Route& route_;
    NavProfileId navProfile_;
    const RegionGraph& graph_;
    const Mobility& mobility_;
    Vec3x feet_;
    bool looks_;
};

void takeOverPending(Route& route) {
    route.active = route.pending;
    route.activeKind = route.pendingKind;
    route.activeFit = route.pendingFit;
    route.activePatched = route.pendingPatched;
    route.pending = {};
    route.pendingKind = RouteKind::None;
    route.progress = 0;
    route.stale = route.stale || route.activeKind == RouteKind::Stranded;
}

std::optional<Steering> followActive(Planner& planner, Route& route, NavProfileId navProfile, Vec3x feet,
                                     Tick now) {
    switch (route.activeKind) {
    case RouteKind::Straight:
        return Follower(planner, route, navProfile, feet, now).straight();
    case RouteKind::Path:
        return Follower(planner, route, navProfile, feet, now).alongPath();
    case RouteKind::Field:
        return Follower(planner, route, navProfile, feet, now).alongField();
    case RouteKind::None:
    case RouteKind::Stranded:
        break;
    }
    return std::nullopt;
}

} // namespace

Steering Navigator::steer(Route& route, NavProfileId navProfile, Vec3x feet, Tick now) const {
    if (route.pendingKind != RouteKind::None && now >= route.dueTick) {
        takeOverPending(route);
    }
    if (const std::optional<Steering> steering = followActive(*planner_, route, navProfile, feet, now)) {
        return *steering;
    }
    Steering idle;
    const bool coming = route.pendingKind != RouteKind::None && route.pendingKind != RouteKind::Stranded;
    idle.status = coming ? SteeringStatus::Waiting : SteeringStatus::NoRoute;
    idle.target = idle.next = idle.end = route.ordered ? route.goal : feet;
    idle.distance = length(idle.end - feet);
    return idle;
}

std::vector<Vec3x> Navigator::pointsAhead(const Route& route, NavProfileId navProfile, Vec3x feet) const {
    const auto pinned = planner_->pin();
    Route copy = route;
    std::vector<Vec3x> points;
    std::optional<Steering> steering = followActive(*planner_, copy, navProfile, feet, 0);
    if (!steering) {
        return points;
    }
    const Vec3x end = steering->end;
    if (route.activeKind == RouteKind::Path) {
        const Path& path = planner_->path(navProfile, route.active);
        for (std::size_t index = copy.progress; index + 1 < path.bends.size(); ++index) {
            points.push_back(path.bends[index].at);
        }
    } else {
        // A field is asked again at each bend.
        constexpr std::size_t mostBends = 2000;
        while (steering && steering->target != end && points.size() < mostBends &&
               (points.empty() || steering->target != points.back())) {
            points.push_back(steering->target);
            steering = followActive(*planner_, copy, navProfile, points.back(), 0);
        }
    }
    points.push_back(end);
    return points;
}

} // namespace muster
