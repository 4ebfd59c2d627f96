// Deciding when a route is planned, what kind it is and when it is due. steering.cpp follows it.
#include "core/navigation/navigator.h"

#include "core/navigation/planner.h"

#include <bit>

namespace muster {
namespace {

/// Work is counted in about the microseconds that it takes one core, but never by a clock.
constexpr std::int64_t workPerSecond = 800'000;
constexpr std::int64_t workOfFieldTile = 700;
constexpr std::int64_t workOfPath = 100;
constexpr std::int64_t workPerMetreOfPath = 2;
constexpr std::int64_t workPerMetreOfField = 4;
/// With this much work queued, a goal that nobody shares is not worth a field.
constexpr std::int64_t longQueue = workPerSecond / 5;

struct Request {
    RouteKind kind = RouteKind::Stranded;
    RouteKey key;
    GoalFit fit = GoalFit::Exact;
    RegionId start{};
};

std::pair<CellId, GoalFit> resolveGoal(const RegionGraph& graph, Vec3x goal) {
    const Mobility& mobility = graph.mobility();
    const Fixed radius = mobility.body().radius;
    const Vec3x feet = mobility.grounded(goal);
    const Fixed room = mobility.world().clearance(feet, mobility.body(), radius, mobility.open());
    if (const CellId cell =
            room > 0 ? graph.locate(feet, radius + graph.lattice().cellSize() * 2) : CellId::None;
        cell != CellId::None) {
        const bool allowed = mobility.lineCost(feet, mobility.surfaces().centreOf(cell)) < impassable;
        return {cell, room > radius - 0.01 && allowed ? GoalFit::Exact : GoalFit::Beside};
    }
    const CellId nearest = mobility.surfaces().nearestCell(goal);
    return {nearest != CellId::None ? nearest : cellId(graph.lattice().columnAt(goal.xy()), maxLayers),
            GoalFit::Blocked};
}

/// A crowd can push an agent out of a narrow line of sight, so the field is skipped only if the goal is in
/// wide view.
bool isPlainToSee(const Mobility& mobility, RouteMode mode, Vec3x feet, Vec3x goal) {
    const Fixed margin = mode == RouteMode::AStar ? Mobility::cornerMargin : Fixed(1.5);
    return mobility.sight(mobility.body().radius, margin).reaches(feet, goal) &&
           mobility.lineCost(feet, goal) <= costOf(distanceBetween(feet, goal), mobility.leastWeight()) + 1;
}

Request requestRoute(Planner& planner, NavProfileId navProfile, RouteMode mode, Vec3x feet, Vec3x goal,
                     GateSet open) {
    const RegionGraph& graph = planner.graph(navProfile, open);
    const Mobility& mobility = graph.mobility();
    const CellId from = graph.locate(feet, planner.strayLimit(navProfile));
    const auto [to, fit] = resolveGoal(graph, goal);
    if (from == CellId::None) {
        return {RouteKind::Stranded, {open, from, to}, fit};
    }
    if (fit == GoalFit::Exact && graph.componentOf(from) == graph.componentOf(to) &&
        isPlainToSee(mobility, mode, mobility.grounded(feet), mobility.grounded(goal))) {
        return {RouteKind::Straight, {open, from, to}, fit};
    }
    if (mode == RouteMode::AStar) {
        return {RouteKind::Path, {open, from, to}, fit};
    }
    return {RouteKind::Field,
            {open, graph.region(graph.componentOf(from)).firstCell, to},
            fit,
            graph.regionOf(from)};
}

/// Whether this work is new, and not that of an agent just before.
bool isNewWork(PlanningLoad& load, std::uint64_t hash) {
    std::uint32_t& known = load.recent[hash % load.recent.size()];
    const auto mark = static_cast<std::uint32_t>(hash >> 32U);
    return std::exchange(known, mark) != mark;
}

/// A path costs half as much as a field to start, and nothing to follow. The next agent to ask for this goal
/// gets the field.
bool isNotWorthAField(PlanningLoad& load, const Request& request, int tickRate, Tick now) {
    constexpr std::uint64_t asked = ~std::uint64_t{0};
    return request.kind == RouteKind::Field &&
           load.busyUntil - now * (workPerSecond / tickRate) > longQueue &&
           isNewWork(load, hashOf(request.key, asked));
}

/// Starts the search, and returns the tick by which all work asked for so far should be done.
Tick schedule(Planner& planner, PlanningLoad& load, NavProfileId navProfile, const Request& request,
              Fixed distance, Tick now) {
    const std::int64_t perTick = workPerSecond / planner.options().tickRate;
    const std::uint64_t who = std::uint64_t{indexOf(navProfile)} << 32U;
    load.busyUntil = std::max(load.busyUntil, now * perTick);
    if (isNewWork(load, hashOf(request.key, who))) {
        const std::int64_t perMetre =
            request.kind == RouteKind::Path ? workPerMetreOfPath : workPerMetreOfField;
        load.busyUntil += workOfPath + perMetre * distance.floor();
        if (request.kind == RouteKind::Path) {
            planner.inBackground([=](Planner& shared) { shared.path(navProfile, request.key); });
        }
    }
    if (request.kind == RouteKind::Field &&
        isNewWork(load, hashOf(request.key, who | (indexOf(request.start) + 1)))) {
        load.busyUntil += workOfFieldTile;
        planner.inBackground([=](Planner& shared) { shared.field(navProfile, request.key, request.start); });
    }
    return static_cast<Tick>(load.busyUntil / perTick) + 1;
}

/// A goal that moves too soon replaces the tail of the routes there are.
void patch(Route& route) {
    route.activePatched = route.activeFit != GoalFit::Superseded;
    route.pendingPatched = true;
    route.stale = true;
}

Route fieldRoute(const RouteKey& key, GoalFit fit, Vec3x goal) {
    Route route;
    route.active = key;
    route.activeKind = RouteKind::Field;
    route.activeFit = fit;
    route.goal = goal;
    return route;
}

/// Asks the field again at each bend. Nothing if it leads back to one, where an agent would take a path.
std::optional<PlannedPath> traceField(const Navigator& navigator, NavProfileId navProfile, const Route& route,
                                      Vec3x feet) {
    PlannedPath traced;
    traced.points = {feet};
    for (;;) {
        Route fresh = route;
        const Steering steering = navigator.steer(fresh, navProfile, traced.points.back(), 0);
        const bool ends = steering.target == steering.end;
        if (steering.status != SteeringStatus::Following ||
            (!ends && std::ranges::count(traced.points, steering.target) > 0)) {
            return std::nullopt;
        }
        traced.points.push_back(steering.target);
        if (ends) {
            traced.reached = !steering.unreachable;
            return traced;
        }
    }
}

PlannedPath tracePath(Planner& planner, NavProfileId navProfile, Vec3x feet, Vec3x goal, GateSet open) {
    const Request request = requestRoute(planner, navProfile, RouteMode::AStar, feet, goal, open);
    if (request.kind == RouteKind::Stranded) {
        return {};
    }
    PlannedPath traced{true, {feet, goal}};
    if (request.kind == RouteKind::Path) {
        const Path& found = planner.path(navProfile, request.key);
        traced.reached = !found.unreachable && request.fit != GoalFit::Blocked;
        traced.points.back() = traced.reached && request.fit == GoalFit::Exact ? goal : found.bends.back().at;
        for (std::size_t i = 1; i + 1 < found.bends.size(); ++i) {
            traced.points.insert(traced.points.end() - 1, found.bends[i].at);
        }
    }
    return traced;
}

} // namespace

Fixed PlannedPath::length() const {
    Fixed sum;
    for (std::size_t i = 1; i < points.size(); ++i) {
        sum = addLengths(sum, muster::length(points[i] - points[i - 1]));
    }
    return sum;
}

Navigator::Navigator(const World& world, std::vector<NavProfile> navProfiles, NavigatorOptions options)
    : planner_(std::make_shared<Planner>(world, std::move(navProfiles), options)) {}

Navigator::~Navigator() {
    planner_->stop();
}

void Navigator::trim() const {
    planner_->trim();
}

std::size_t Navigator::memoryUsed() const {
    return planner_->memoryUsed();
}

void Navigator::plan(Route& route, PlanningLoad& load, NavProfileId navProfile, Vec3x feet, Vec3x goal,
                     Tick now, Tick reaction, GateSet open, std::optional<RouteMode> mode) const {
    const bool moved = route.ordered && goal != route.goal;
    const bool cooling = route.ordered && now < route.replanTick && open == route.active.gates;
    route.goal = goal;
    route.ordered = true;
    if (cooling || route.pendingKind != RouteKind::None) {
        if (moved) {
            patch(route);
        }
        return;
    }
    const NavProfile& settings = planner_->navProfile(navProfile);
    const bool wavers =
        route.activeKind == RouteKind::Field && std::bit_cast<Wavering>(route.progress).isTooMuch();
    Request request = requestRoute(
        *planner_, navProfile, wavers ? RouteMode::AStar : mode.value_or(settings.mode), feet, goal, open);
    if (isNotWorthAField(load, request, planner_->options().tickRate, now)) {
        request = requestRoute(*planner_, navProfile, RouteMode::AStar, feet, goal, open);
    }
    const bool searches = request.kind == RouteKind::Path || request.kind == RouteKind::Field;
    const Tick ready =
        searches ? schedule(*planner_, load, navProfile, request, distanceBetween(feet, goal), now) : now;
    if (moved && !route.activePatched) {
        route.activeFit = GoalFit::Superseded;
    }
    route.pending = request.key;
    route.pendingKind = request.kind;
    route.pendingFit = request.fit;
    route.pendingPatched = false;
    route.dueTick = std::max(ready, now + reaction);
    route.replanTick = now + std::max(settings.cooldown, 1);
    route.stale = false;
}

PlannedPath Navigator::path(NavProfileId navProfile, Vec3x feet, Vec3x goal, GateSet open) const {
    const auto pinned = planner_->pin();
    if (planner_->navProfile(navProfile).mode == RouteMode::FlowField) {
        const Request request = requestRoute(*planner_, navProfile, RouteMode::FlowField, feet, goal, open);
        if (request.kind == RouteKind::Field) {
            if (auto traced =
                    traceField(*this, navProfile, fieldRoute(request.key, request.fit, goal), feet)) {
                return std::move(*traced);
            }
        }
    }
    return tracePath(*planner_, navProfile, feet, goal, open);
}

bool Navigator::connects(NavProfileId navProfile, Vec3x feet, Vec3x goal, GateSet open) const {
    const auto pinned = planner_->pin();
    const RegionGraph& graph = planner_->graph(navProfile, open);
    const CellId from = graph.locate(feet, planner_->strayLimit(navProfile));
    const auto [to, fit] = resolveGoal(graph, goal);
    return from != CellId::None && fit != GoalFit::Blocked &&
           graph.componentOf(from) == graph.componentOf(to);
}

std::optional<ComponentId> Navigator::componentAt(NavProfileId navProfile, Vec3x feet, GateSet open) const {
    const auto pinned = planner_->pin();
    const RegionGraph& graph = planner_->graph(navProfile, open);
    const CellId cell = graph.locate(feet, graph.mobility().body().radius + graph.lattice().cellSize() * 2);
    return cell == CellId::None ? std::nullopt : std::optional(ComponentId{indexOf(graph.componentOf(cell))});
}

std::vector<FlowSample> Navigator::flow(NavProfileId navProfile, Vec3x feet, Vec3x goal, const Box2x& area,
                                        Fixed spacing, GateSet open) const {
    const auto pinned = planner_->pin();
    const RegionGraph& graph = planner_->graph(navProfile, open);
    const CellId from = graph.locate(feet, planner_->strayLimit(navProfile));
    std::vector<FlowSample> samples;
    if (from == CellId::None) {
        return samples;
    }
    const auto [to, fit] = resolveGoal(graph, goal);
    Route route = fieldRoute({open, graph.region(graph.componentOf(from)).firstCell, to}, fit, goal);
    const int stride = std::max((spacing / graph.lattice().cellSize()).floor(), 1);
    const auto sample = [&](CellId cell, const Cell&) {
        if (graph.isOpen(cell) && graph.componentOf(cell) == graph.componentOf(from)) {
            const Vec3x centre = graph.mobility().surfaces().centreOf(cell);
            const Steering steering = steer(route, navProfile, centre, 0);
            samples.push_back({centre, steering.direction, steering.distance});
        }
    };
    graph.lattice().forColumns(area, [&](Column column) {
        if (column.x % stride == 0 && column.y % stride == 0) {
            graph.mobility().surfaces().forCells(column, sample);
        }
    });
    return samples;
}

} // namespace muster
