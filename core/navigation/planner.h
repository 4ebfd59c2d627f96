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

#include "core/navigation/navigator.h"

namespace muster {

enum class RouteMode : std::uint8_t { FlowField, AStar };

struct RouteRequest {
    Route* route = nullptr;
    AgentId id{};
    NavAgent agent;
    RouteMode mode{};
    /// A field to a place near the goal will do.
    bool goalMoves = false;
    Vec3x feet;
    Vec3x goal;
    /// Breaks ties of age. It must not follow the id, or the first of an army would always be served first.
    std::uint64_t lot = 0;
};

/// `requests` are the routes whose need is due. The budget grows with `population`, since the tick does.
/// Works on the threads of the caller's arena.
void planRoutes(Navigator& navigator, RouteStore& store, std::span<RouteRequest> requests, Tick now,
                std::size_t population);

/// Drops the paths and fields that no route uses. `forEachRoute(visit)` calls `visit(id, agent, route)` for
/// them all.
void dropUnusedRoutes(const Navigator& navigator, RouteStore& store, Tick now, const auto& forEachRoute) {
    // Seconds for which a field is kept for the next wave, or the next lap of a patrol.
    constexpr int keptFor = 10;

    decltype(store.paths) used;
    forEachRoute([&](AgentId id, NavAgent agent, const Route& route) {
        if (route.kind == RouteKind::Path) {
            used.insert(store.paths.extract(id));
        }
        if (route.kind == RouteKind::Field || route.need == RouteNeed::Field) {
            if (const auto field = store.fields.find(navigator.fieldKeyOf(agent, route.goal));
                field != store.fields.end()) {
                field->second.usedAt = now;
            }
        }
    });
    store.paths = std::move(used);
    std::erase_if(store.fields, [&](const auto& entry) {
        return entry.second.usedAt < now - (entry.second.workLeft > 0 ? 0 : keptFor * navigator.tickRate());
    });
}

} // namespace muster
