// Following a route. In most ticks an agent only heads for the corner that its `Route` holds. It looks along
// its path or field for another when it reaches that corner, when it has been pushed off its line, and now
// and then.
#pragma once

#include "core/navigation/navigator.h"

namespace muster {

struct Steering {
    /// False if there is no ground near the agent that a route could start from. The direction is then zero.
    bool hasRoute = false;
    Vec2x direction; ///< Unit; zero only exactly on the end.
    Fixed distance;  ///< Left along the route, seen from above; never less than the height still to climb.
    Vec2x target;    ///< The point steered for.
    Vec2x next;      ///< The one after it, or the same at the end.
    /// The target is the route's end.
    bool endInSight = false;
};

/// One agent on its route. Safe from any thread, since it writes only to the route.
struct RouteFollower {
    const Navigator& navigator;
    const RouteStore& store;
    Route& route;
    AgentId id{};
    NavAgent agent;
    Vec3x feet;
    Tick now = 0;

    /// `goal` may have moved a little from the one that the route was planned for.
    Steering steer(Vec3x goal) const;
    /// Chooses the corner again, or asks for a new plan if the route no longer serves.
    void look() const;
    /// The first link that it takes, however far off that is.
    LinkWay linkAhead() const;

    /// The points that it still has ahead of it, up to that link. Those beyond `horizon` metres may be left
    /// out.
    std::vector<Vec3x> pointsAhead(Vec3x goal, Fixed horizon = Fixed::largest()) const;

private:
    bool shouldLook() const;
    /// With the point that it starts from. Empty unless it is on a field that leads on from here.
    std::optional<std::pair<Vec3x, Corridor>> corridorOfField(Fixed horizon) const;
    void lookAlongPath(std::span<const PathCorner> path) const;
    bool findWayBackTo(const PathCorner& corner) const;
    bool stillSees(Vec3x point) const;
    void askForPlan() const;
    const FlowField* field() const { return navigator.field(navigator.fieldKeyOf(agent, route.goal)); }
    Fixed climbLeft() const;
};

/// Where a route from `feet` starts in the face of `cell`: there, unless the agent has strayed from that
/// cell.
Vec3x startInFace(const NavGraph& graph, CellId cell, Vec3x feet);

/// Sets the route's corner from a field. False if the field does not lead from that cell.
bool lookAlongField(Route& route, const FlowField& field, std::optional<TeamId> team, CellId cell,
                    Vec3x feet);

/// Sets the route's corner, and the line to it.
void headFor(Route& route, Vec2x feet, Vec2x corner, Vec2x next, Fixed beyond);

} // namespace muster
