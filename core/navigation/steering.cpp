#include "core/navigation/steering.h"
#include <ranges>

namespace muster {
namespace {

bool hasReached(Vec2x feet, Vec2x corner) {
    return wideSquare(corner - feet) < wideSquare(cornerReach);
}

/// An agent counts as at a corner a little before it is, so it is still on the wall's side of the next leg,
/// and a straight line from there would scrape the wall. It first heads for this point, just across the leg.
/// Empty if it is on the leg already, or if there is no room, as in a door.
std::optional<Vec2x> entryPointOfLeg(const Mobility& mobility, Vec2x feet, Vec3x corner, Vec2x next) {
    // Metres along the leg.
    constexpr Fixed furthest = 0.5;
    // Metres off the leg within which it is on it.
    constexpr Fixed onLeg = Mobility::cornerMargin * 0.4;
    const Wall leg = Wall::between(corner.xy(), next);
    const Fixed inside = leg.side(feet);
    const Vec2x across = leg.from + leg.along * min(leg.span * 0.5, furthest) - leg.normal() * inside;
    const Body& body = mobility.body();
    const auto hasRoom = [&] {
        return mobility.world()
                   .nearbyWalls(withHeight(across, corner.z), body, body.radius + Mobility::cornerMargin)
                   .count == 0;
    };
    return abs(inside) > onLeg && !hasReached(feet, across) && hasRoom() ? std::optional(across)
                                                                         : std::nullopt;
}

/// Heads for the best of the first corners of a corridor.
void enterCorridor(Route& route, const NavGraph& graph, std::optional<TeamId> team, Vec3x feet, Vec3x start,
                   const Corridor& corridor) {
    CornerList all = pullTaut(graph, start, corridor);
    // An agent that was pushed where it does not fit goes back the way that is open.
    if (wideSquare(start.xy() - feet.xy()) > wideSquare(graph.lattice().cellSize())) {
        all.insert(all.begin(), {start});
    }
    std::span<Corner> corners(all.data(), all.size());
    while (corners.size() > 1 && hasReached(feet.xy(), corners.front().at.xy())) {
        const std::optional<Vec2x> entry =
            corners[0].atWall
                ? entryPointOfLeg(graph.mobility(), feet.xy(), corners[0].at, corners[1].at.xy())
                : std::nullopt;
        if (entry) {
            corners[0] = {withHeight(*entry, corners[0].at.z), true};
        } else {
            corners = corners.subspan(1);
        }
    }
    corners =
        corners.subspan(cornerToMakeFor(graph.mobility(), team, withHeight(feet.xy(), start.z), corners));
    Fixed beyond = corridor.beyond;
    for (std::size_t index = 1; index < corners.size(); ++index) {
        beyond = addLengths(beyond, distanceBetween(corners[index - 1].at, corners[index].at));
    }
    headFor(route, feet.xy(), corners[0].at.xy(), corners[corners.size() > 1 ? 1 : 0].at.xy(), beyond);
    route.cornerIsLast = corners.size() == 1;
    route.cornerAtWall = corners[0].atWall;
}

} // namespace

Vec3x startInFace(const NavGraph& graph, CellId cell, Vec3x feet) {
    const Vec3x centre = graph.mobility().surfaces().centreOf(cell);
    const bool isOnCell =
        Box2x{centre.xy(), centre.xy()}.grown(graph.lattice().cellSize() * 0.5).contains(feet.xy());
    return isOnCell ? withHeight(feet.xy(), centre.z) : graph.nearestIn(graph.faceAt(cell), feet.xy());
}

void headFor(Route& route, Vec2x feet, Vec2x corner, Vec2x next, Fixed beyond) {
    route.corner = corner;
    route.next = next;
    route.line = unit(corner - feet);
    route.beyond = beyond;
}

bool lookAlongField(Route& route, const FlowField& field, std::optional<TeamId> team, CellId cell,
                    Vec3x feet) {
    // How far a look goes. A shorter one follows the zigzag of the nodes, and a longer one costs more.
    constexpr std::size_t horizonHops = 16;
    constexpr Fixed horizon = 80;

    const NavGraph& graph = field.graph();
    const Vec3x start = startInFace(graph, cell, feet);
    const std::optional<Corridor> corridor =
        field.corridorFrom(start, graph.faceAt(cell), horizonHops, horizon);
    if (!corridor) {
        return false;
    }
    enterCorridor(route, graph, team, feet, start, *corridor);
    const bool seesEnd = corridor->beyond == 0 && !corridor->breach;
    route.cornerIsLast =
        route.cornerIsLast && (seesEnd || corridor->breach || corridor->link != LinkWay::None);
    route.end = seesEnd ? corridor->end : route.goal;
    route.breach = corridor->breach;
    route.link = corridor->link;
    route.unreachable = !field.reachesGoalFrom(graph.faceAt(cell));
    return true;
}

/// An agent that has lost its way need not sit out the whole cooldown.
void RouteFollower::askForPlan() const {
    route.askFrom(std::max(now + 1, route.plannedAt + navigator.profile(agent.profile).cooldown / 3));
}

/// A little slimmer than the body, since an agent slides past a corner that it only brushes.
bool RouteFollower::stillSees(Vec3x point) const {
    const Mobility& mobility = navigator.graph(agent.profile).mobility();
    const Sight sight = mobility.sight(mobility.body().radius * 0.75, 0, agent.team);
    const Vec2x line = point.xy() - feet.xy();
    return wideSquare(line) <= wideSquare(lookDistance)
               ? sight.reaches(mobility.grounded(feet), mobility.grounded(point))
               : sight.walk(mobility.grounded(feet), feet.xy() + unit(line) * lookDistance).has_value();
}

bool RouteFollower::findWayBackTo(const PathCorner& corner) const {
    // Enough to get round what a crowd has pushed it behind. A longer way is the planner's to find.
    constexpr Work mostWork = 64;

    const NavGraph& graph = navigator.graph(agent.profile);
    const CellId cell = navigator.startCell(agent, feet);
    if (cell == CellId::None || !navigator.connects({agent.profile, agent.team}, feet, corner.at)) {
        return false;
    }
    const Vec3x start = startInFace(graph, cell, feet);
    FoundPath found = findPath(graph, Party{agent.team}, start, graph.faceAt(cell), corner.at, {mostWork});
    // Only a link may lead back, as after a fall.
    found.complete = found.complete && found.reachesGoal;
    if (found.complete) {
        const bool endsOnCorner = route.cornerIsLast;
        found.corridor.beyond = corner.lengthLeft;
        enterCorridor(route, graph, agent.team, feet, start, found.corridor);
        route.cornerIsLast = route.cornerIsLast && endsOnCorner;
    }
    return found.complete;
}

void RouteFollower::lookAlongPath(std::span<const PathCorner> path) const {
    const Mobility& mobility = navigator.graph(agent.profile).mobility();
    const auto canMoveOn = [&](const PathCorner& corner, const PathCorner& next) {
        const Vec2x offset = feet.xy() - corner.at.xy();
        if (hasReached(feet.xy(), corner.at.xy()) && abs(corner.at.z - feet.z) < mobility.body().height) {
            return true;
        }
        if (wideSquare(offset) > wideSquare(lookDistance)) {
            return false;
        }
        const bool isPast = corner.at.xy() == route.corner && wideDot(offset, route.line) > 0;
        return isPast ? stillSees(next.at)
                      : !route.avoidsJam && isShortcut(mobility, agent.team, mobility.grounded(feet),
                                                       std::array<Corner, 2>{{{corner.at}, {next.at}}});
    };
    std::size_t index = std::min<std::size_t>(route.progress, path.size() - 1);
    while (index + 1 < path.size() && canMoveOn(path[index], path[index + 1])) {
        ++index;
    }
    route.progress = static_cast<std::uint32_t>(index);
    route.cornerIsLast = index + 1 == path.size();
    headFor(route, feet.xy(), path[index].at.xy(), path[route.cornerIsLast ? index : index + 1].at.xy(),
            path[index].lengthLeft);
    if (!stillSees(path[index].at)) {
        if (!findWayBackTo(path[index])) {
            askForPlan();
        }
    } else if (index > 0 && hasReached(feet.xy(), path[index - 1].at.xy())) {
        const Vec2x corner = route.corner;
        if (const std::optional<Vec2x> entry =
                entryPointOfLeg(mobility, feet.xy(), path[index - 1].at, corner)) {
            headFor(route, feet.xy(), *entry, corner, addLengths(route.beyond, length(corner - *entry)));
            route.cornerIsLast = false;
        }
    }
}

void RouteFollower::look() const {
    switch (route.kind) {
    case RouteKind::Straight:
        route.line = unit(route.corner - feet.xy());
        if (!stillSees(route.goal)) {
            askForPlan();
        }
        break;
    case RouteKind::Path:
        if (const auto path = store.paths.find(id); path != store.paths.end()) {
            lookAlongPath(path->second);
        } else {
            askForPlan();
        }
        break;
    case RouteKind::Field:
        if (const CellId cell = navigator.startCell(agent, feet);
            cell == CellId::None || field() == nullptr ||
            !lookAlongField(route, *field(), agent.team, cell, feet)) {
            askForPlan();
        }
        break;
    case RouteKind::None:
    case RouteKind::Stranded:
        break;
    }
}

void RouteFollower::lookIfStrayed() const {
    // Metres from a wall, and off its line, at which straying matters. Otherwise it only heads for the same
    // corner from a little aside, and a later check finds any wall that this brings into its way.
    constexpr Fixed nearWall = 2.5;
    constexpr Fixed farAside = 3;

    const Mobility& mobility = navigator.graph(agent.profile).mobility();
    const Fixed reach = mobility.body().radius + nearWall;
    const WallIndex& walls = mobility.wallIndex();
    if (abs(narrowed(wideCross(route.line, feet.xy() - route.corner))) > farAside ||
        !mobility.weighsAllAlike() || walls.leastClearance(walls.tileAt(feet.xy()), feet.xy()) <= reach ||
        mobility.world().footprints().hasAnyIn(Box2x{feet.xy(), feet.xy()}.grown(reach))) {
        look();
    }
}

Fixed RouteFollower::climbLeft() const {
    const Fixed climb = abs(route.end.z - feet.z);
    if (climb == 0) {
        return 0;
    }
    const Body& body = navigator.profile(agent.profile).body;
    const bool counts = climb > body.height && body.stance != Stance::Airborne &&
                        navigator.graph(agent.profile).mobility().wallIndex().tileAt(route.end.xy()).storeys;
    return counts ? climb : Fixed{};
}

std::optional<std::pair<Vec3x, Corridor>> RouteFollower::corridorOfField(Fixed horizon) const {
    const CellId cell = navigator.startCell(agent, feet);
    if (route.kind != RouteKind::Field || cell == CellId::None || field() == nullptr) {
        return std::nullopt;
    }
    const NavGraph& graph = field()->graph();
    const Vec3x start = startInFace(graph, cell, feet);
    std::optional<Corridor> corridor = field()->corridorFrom(start, graph.faceAt(cell), SIZE_MAX, horizon);
    return corridor ? std::optional(std::pair(start, std::move(*corridor))) : std::nullopt;
}

LinkWay RouteFollower::linkAhead() const {
    const auto whole = navigator.links(agent).empty() ? std::nullopt : corridorOfField(Fixed::largest());
    return whole ? whole->second.link : route.link;
}

std::vector<Vec3x> RouteFollower::pointsAhead(Vec3x goal, Fixed horizon) const {
    std::vector<Vec3x> points;
    if (const auto path = store.paths.find(id); route.kind == RouteKind::Path && path != store.paths.end()) {
        std::ranges::transform(path->second | std::views::drop(route.progress), std::back_inserter(points),
                               &PathCorner::at);
    } else if (const auto ahead = corridorOfField(horizon)) {
        points = straighten(field()->graph(), agent.team, ahead->first, ahead->second);
    } else if (route.kind != RouteKind::Stranded) {
        points.push_back(goal);
    }
    return points;
}

} // namespace muster
