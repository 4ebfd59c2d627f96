#include "core/navigation/destination.h"

namespace muster {
namespace {

constexpr Fixed nearlyAsNear = 1;

/// A metre short of the goal is worth this many metres of walking.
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

std::vector<Arrival> findArrivals(const RegionGraph& graph, CellId goal, RegionId component) {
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
    std::vector<Arrival> arrivals;
    for (const auto [cell, distance] : near) {
        if (distance <= limit) {
            const Fixed weight = graph.mobility().weight(surfaces.cell(cell).area);
            arrivals.push_back({cell, costOf((distance - limit + nearlyAsNear) * shortfallWeight, weight)});
        }
    }
    std::ranges::sort(arrivals, {},
                      [&](Arrival arrival) { return std::pair(graph.regionOf(arrival.cell), arrival.cell); });
    return arrivals;
}

} // namespace muster
