// Following a route. In most ticks an agent only heads for the corner that its `Route` holds: see
// steering-inl.h. It looks along its path or field for another when it reaches that corner, when it has been
// pushed off its line, and now and then.
#pragma once

#include "core/navigation/navigator.h"

namespace muster {

/// Metres from a corner at which an agent has reached it. With less it overshoots, and with more it cuts into
/// the wall.
inline constexpr Fixed cornerReach = 0.3;
/// Metres of a line that are checked for walls. What is further off is left to a later look.
inline constexpr Fixed lookDistance = 20;

/// Agents take turns, so that their looks are spread over the ticks.
enum class LookTurn : std::uint8_t {
    None,
    /// It looks if it has strayed.
    Check,
    /// It looks though nothing has called for that, which notices a change further along a field.
    Look,
};

inline LookTurn lookTurnOf(AgentId id, Tick now, int tickRate) {
    constexpr int checksPerSecond = 5;
    constexpr std::uint32_t checksPerLook = 10;

    const auto interval = static_cast<std::uint32_t>(std::max(tickRate / checksPerSecond, 1));
    const std::uint32_t turn = static_cast<std::uint32_t>(now) + indexOf(id);
    // Arithmetic, since no CPU can predict whose turn it is.
    return static_cast<LookTurn>(static_cast<int>(turn % interval == 0) *
                                 (1 + static_cast<int>(turn / interval % checksPerLook == 0)));
}

/// One agent on its route. Safe from any thread, since it writes only to the route.
struct RouteFollower {
    const Navigator& navigator;
    const RouteStore& store;
    Route& route;
    AgentId id{};
    NavAgent agent;
    Vec3x feet;
    Tick now = 0;

    /// Chooses the corner again, or asks for a new plan if the route no longer serves.
    void look() const;
    /// For one that has been pushed off its line.
    void lookIfStrayed() const;
    /// What counts as the least that is left, since one on the storey below its goal has not arrived.
    Fixed climbLeft() const;
    /// The first link that it takes, however far off that is.
    LinkWay linkAhead() const;

    /// The points that it still has ahead of it, up to that link. Those beyond `horizon` metres may be left
    /// out.
    std::vector<Vec3x> pointsAhead(Vec3x goal, Fixed horizon = Fixed::largest()) const;

private:
    /// With the point that it starts from. Empty unless it is on a field that leads on from here.
    std::optional<std::pair<Vec3x, Corridor>> corridorOfField(Fixed horizon) const;
    void lookAlongPath(std::span<const PathCorner> path) const;
    bool findWayBackTo(const PathCorner& corner) const;
    bool stillSees(Vec3x point) const;
    void askForPlan() const;
    const FlowField* field() const { return navigator.field(navigator.fieldKeyOf(agent, route.goal)); }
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
