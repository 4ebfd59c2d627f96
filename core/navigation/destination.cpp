#include "core/navigation/destination.h"

namespace muster {
namespace {

constexpr Fixed nearlyAsNear = 1;

/// Stopping a metre short of the goal costs as much as walking this many metres.
constexpr Fixed shortfallWeight = 2;

struct NearCell {
    CellId cell;
    Fixed distance;
};

/// The tiles that hold some of a component, nearest first.
std::vector<std::pair<Fixed, TileId>> tilesByDistance(const RegionGraph& graph, Vec2x goal,
                                                      RegionId component) {
    std::vector<std::pair<Fixed, TileId>> tiles;
    graph.lattice().forTiles(graph.lattice().bounds(), [&](TileId id) {
        if (std::ranges::count(graph.regions(id), component, &RegionGraph::Region::component) > 0) {
            tiles.emplace_back(length(graph.lattice().boxOf(id).nearestTo(goal) - goal), id);
        }
    });
    std::ranges::sort(tiles);
    return tiles;
}

} // namespace

std::vector<RouteEnd> findRouteEnds(const RegionGraph& graph, CellId goal, RegionId component) {
    if (graph.isOpen(goal) && graph.componentOf(goal) == component) {
        return {{goal, 0}};
    }
    const Surfaces& surfaces = graph.mobility().surfaces();
    const Vec2x point = graph.lattice().centreOf(columnOf(goal));
    std::optional<Fixed> height;
    surfaces.forCells(columnOf(goal),
                      [&](CellId id, const Cell& cell) { height = id == goal ? cell.height : height; });

    std::vector<NearCell> near;
    Fixed limit = Fixed::largest();
    for (const auto& [least, id] : tilesByDistance(graph, point, component)) {
        if (least > limit) {
            break;
        }
        for (int slot = 0; slot < std::ssize(graph.tile(id).cells); ++slot) {
            const CellId cell = cellInTile(graph.lattice().firstColumn(id), slot);
            if (graph.tile(id).isOpen(slot) && graph.componentOf(cell) == component) {
                const Vec3x centre = surfaces.centreOf(cell);
                const Fixed distance =
                    addLengths(length(centre.xy() - point), abs(centre.z - height.value_or(centre.z)));
                limit = min(limit, addLengths(distance, nearlyAsNear));
                near.push_back({cell, distance});
            }
        }
    }
    std::vector<RouteEnd> routeEnds;
    for (const auto [cell, distance] : near) {
        if (distance <= limit) {
            const Fixed weight = graph.mobility().weight(surfaces.cell(cell).area);
            routeEnds.push_back({cell, costOf((distance - limit + nearlyAsNear) * shortfallWeight, weight)});
        }
    }
    std::ranges::sort(routeEnds, {}, [&](RouteEnd routeEnd) {
        return std::pair(graph.regionOf(routeEnd.cell), routeEnd.cell);
    });
    return routeEnds;
}

} // namespace muster
