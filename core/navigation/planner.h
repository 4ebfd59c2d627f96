// Shares a tick's work among the routes that need some. The budget counts work and never time, so the same
// routes are served in the same tick on any machine. Teams take turns, and within a team the oldest request
// goes first.
//
// A request passes through up to three queues, each of which gets a share of every tick:
//
//   start    go straight, or take a look along a field that is ready; else join a field, or ask for a search
//   field    build the fields that crowds wait for
//   search   a short search first, which gives a far goal a coarse route; then the whole one
#pragma once

#include "core/navigation/link_queues.h"
#include "core/navigation/navigator.h"

#include <variant>

namespace muster {

enum class RouteMode : std::uint8_t { FlowField, AStar };

struct RouteRequest {
    Route* route = nullptr;
    AgentId id{};
    NavAgent agent{};
    RouteMode mode{};
    /// A field to a place near the goal will do.
    bool goalMoves = false;
    Vec3x feet{};
    Vec3x goal{};
    /// Breaks ties of age. It must not follow the id, or the first of an army would always be served first.
    std::uint64_t lot = 0;
    /// Copies of the route's, so that queueing thousands does not visit each route.
    RouteNeed need = route->need;
    Tick askedAt = route->askedAt;
};

/// `requests` are the routes whose need is due. The budget grows with `population`, since the tick does.
/// Works on the threads of the caller's arena.
void planRoutes(Navigator& navigator, RouteStore& store, std::span<RouteRequest> requests, Tick now,
                std::size_t population, const LinkQueues& queues = {});

/// Whether a request would be in vain, since the route waits for a field that is not ready.
bool waitsForField(const Navigator& navigator, const RouteStore& store, NavAgent agent, const Route& route);

/// A path, by its agent, or a field that some route needs.
using RouteUse = std::variant<AgentId, FieldKey>;

/// Adds what that route uses, unless `uses` has just had that field.
void noteRouteUse(const Navigator& navigator, AgentId id, NavAgent agent, const Route& route,
                  std::vector<RouteUse>& uses);

/// Drops the paths that are not among `uses`, and the fields that have not been for some time.
void dropUnusedRoutes(const Navigator& navigator, RouteStore& store, Tick now,
                      std::span<const RouteUse> uses);

} // namespace muster
