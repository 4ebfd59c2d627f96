// Plans routes and steers along them. It is only a cache: all that it holds is a pure function of the keys in
// a Route, so a warm one and a cold one give the same run, and several simulations may share one.
#pragma once

#include "core/navigation/route.h"
#include "core/world/world.h"

namespace muster {

enum class RouteMode : std::uint8_t { FlowField, AStar };

/// An archetype at one scale, as far as routes care.
struct NavProfile {
    Body body;
    RouteMode mode = RouteMode::FlowField;
    Tick cooldown = 30; ///< Between two searches for a goal that moves.
    /// The cost of a metre of each `AreaId`; 0 keeps out. Areas past the end have the map's cost.
    std::vector<Fixed> areaCosts;
};

/// A profile's place in the navigator's list.
enum class NavProfileId : std::uint16_t {};

/// Places with the same one are joined by some route. It holds for one profile and one set of open gates.
enum class ComponentId : std::uint32_t {};

enum class SteeringStatus : std::uint8_t {
    NoRoute, ///< No goal, or no ground near the agent that a route could start from.
    Waiting, ///< The first route is not due yet.
    Following,
};

/// Unless it is `Following`, the direction is zero and the rest describes the straight line to the goal.
struct Steering {
    SteeringStatus status = SteeringStatus::NoRoute;
    Vec2x direction; ///< Unit; zero only exactly on `end`.
    Fixed distance;  ///< Left along the route, seen from above; never less than the height still to climb.
    Vec3x target;    ///< The point steered for.
    Vec3x next;      ///< The one after it, or the same at the end.
    Vec3x end;
    bool unreachable = false;      ///< `end` is the nearest place to a goal that cannot be reached.
    bool patched = false;          ///< The goal moved, and the route has a straight tail to it.
    CellId sampled = CellId::None; ///< The field's cell that gave the direction.
};

struct PlannedPath {
    bool reached = false;
    std::vector<Vec3x> points; ///< From the start to the end; empty if there is no ground to start from.

    Fixed length() const;
};

struct FlowSample {
    Vec3x position;
    Vec2x direction;
    Fixed distance;
};

struct NavigatorOptions {
    int tickRate = 30;
    std::size_t memoryBudget = std::size_t{256} << 20U; ///< Bytes of fields and paths.
    /// The graphs of this many profiles are built at once, and the others' on first use.
    std::size_t preparedProfiles = SIZE_MAX;
};

class Planner;

class Navigator {
public:
    /// Builds each profile's region graph, on the threads of the caller's arena.
    Navigator(const World& world, std::vector<NavProfile> navProfiles, NavigatorOptions options = {});
    ~Navigator();
    Navigator(const Navigator&) = delete;
    Navigator& operator=(const Navigator&) = delete;

    /// Call serially, in a fixed order, when `route.needsPlan`. Fixes the tick at which the new route takes
    /// over, at least `reaction` ticks from now, and starts the search on the other threads of the caller's
    /// arena. `mode` takes the place of the profile's.
    void plan(Route& route, PlanningLoad& load, NavProfileId navProfile, Vec3x feet, Vec3x goal, Tick now,
              Tick reaction, GateSet open = {}, std::optional<RouteMode> mode = {}) const;

    /// Advances `route` and says where to go. Safe from any thread; builds whatever is missing.
    Steering steer(Route& route, NavProfileId navProfile, Vec3x feet, Tick now) const;

    /// Drops what was used longest ago, down to the memory budget. No `plan` or `steer` may run meanwhile.
    void trim() const;
    std::size_t memoryUsed() const;

    // These only look, and are safe at any time.

    /// The way that the profile would go from `feet`: its A* path, or the bends of its field.
    PlannedPath path(NavProfileId navProfile, Vec3x feet, Vec3x goal, GateSet open = {}) const;

    /// Whether any route leads there. It takes no search.
    bool connects(NavProfileId navProfile, Vec3x feet, Vec3x goal, GateSet open = {}) const;

    /// Empty unless the profile could start a route from that very place.
    std::optional<ComponentId> componentAt(NavProfileId navProfile, Vec3x feet, GateSet open = {}) const;

    /// The points that an agent still has ahead of it.
    std::vector<Vec3x> pointsAhead(const Route& route, NavProfileId navProfile, Vec3x feet) const;

    /// The field that leads an agent at `feet` to `goal`, sampled about `spacing` apart on every storey.
    std::vector<FlowSample> flow(NavProfileId navProfile, Vec3x feet, Vec3x goal, const Box2x& area,
                                 Fixed spacing, GateSet open = {}) const;

private:
    std::shared_ptr<Planner> planner_;
};

} // namespace muster
