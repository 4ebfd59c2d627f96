#include "core/world/world_check.h"

#include "core/base/input_error.h"
#include "core/base/limits.h"
#include "core/world/nav_mesh.h"
#include "core/world/outline.h"

#include <cmath>
#include <span>
#include <utility>

namespace muster {
namespace {

void requireSound(bool holds, const char* part) {
    if (!holds) {
        throw InputError({}, "world", std::string("has damaged ") + part);
    }
}

bool inReach(Fixed value) {
    return value >= -worldReach && value <= worldReach;
}

bool inReach(Vec2x point) {
    return inReach(point.x) && inReach(point.y);
}

bool inReach(Vec3<float> point) {
    const auto isInRange = [](float value) { return std::abs(value) <= as<float>(farthestVertex); };
    return isInRange(point.x) && isInRange(point.y) && isInRange(point.z);
}

bool isSound(const CellTile& tile, std::size_t areas) {
    constexpr int steepestGradient = 8 << 10;
    return tile.cells.size() % tileColumns == 0 && tile.layers() <= maxLayers &&
           std::ranges::all_of(tile.cells, [&](const Cell& cell) {
               return (!cell.exists() || inReach(cell.height)) && indexOf(cell.area) < areas &&
                      std::abs(cell.gradientX) <= steepestGradient &&
                      std::abs(cell.gradientY) <= steepestGradient;
           });
}

bool isSound(const Heightmap& map) {
    return map.empty() || (map.columns > 1 && map.rows > 1 &&
                           std::int64_t{map.columns} * map.rows == std::ssize(map.heights) &&
                           map.spacing.x > 0 && map.spacing.y > 0 && inReach(map.vertex(0, 0)) &&
                           inReach(map.vertex(map.columns - 1, map.rows - 1)) &&
                           std::ranges::all_of(
                               map.heights, [](float height) { return inReach(Vec3<float>{0, 0, height}); }));
}

bool isSound(const TriangleMesh& mesh) {
    return std::ranges::all_of(mesh.vertices, [](Vec3<float> vertex) { return inReach(vertex); }) &&
           std::ranges::all_of(mesh.triangles, [&](const auto& corners) {
               return std::ranges::max(corners) < mesh.vertices.size();
           });
}

bool isSoundPolygon(const NavMeshTile& tile, std::size_t index) {
    constexpr std::size_t corners = NavMeshTile::corners;
    const auto polygon = std::span(tile.polygons).subspan(index * 2 * corners, 2 * corners);
    const auto used = static_cast<std::size_t>(
        std::ranges::find(polygon.first(corners), NavMeshTile::unused) - polygon.begin());
    const auto detail = std::span(tile.detailMeshes).subspan(index * 4, 4);
    const auto previous = index == 0 ? std::span<const std::uint32_t>()
                                     : std::span(tile.detailMeshes).subspan(index * 4 - 4, 4);
    // Recast marks the sides of a tile with the top bit and a direction.
    const auto isNeighbour = [&](std::uint16_t other) {
        return other < tile.areas.size() || other == NavMeshTile::unused || (other & 0xFFFCU) == 0x8000;
    };
    if (used < 3 || std::ranges::max(polygon.first(used)) >= tile.vertices.size() / 3 ||
        !std::ranges::all_of(polygon.subspan(corners), isNeighbour) ||
        tile.areas[index] > NavMeshTile::gateArea ||
        detail[0] != (index == 0 ? 0 : previous[0] + previous[1]) || detail[1] < used || detail[1] > 255 ||
        detail[3] == 0 || detail[3] > 255 ||
        std::size_t{detail[0]} + detail[1] > tile.detailVertices.size() / 3 ||
        std::size_t{detail[2]} + detail[3] > tile.detailTriangles.size() / 4) {
        return false;
    }
    // Detour reads a null pointer when no side of a polygon's triangles is flagged as on its outline.
    constexpr unsigned anySideOnOutline = 0b010101;
    bool hasOutline = false;
    for (std::size_t nth = detail[2]; nth < detail[2] + detail[3]; ++nth) {
        const auto triangle = std::span(tile.detailTriangles).subspan(nth * 4, 4);
        if (std::ranges::max(triangle.first(3)) >= detail[1]) {
            return false;
        }
        hasOutline = hasOutline || (triangle[3] & anySideOnOutline) != 0;
    }
    return hasOutline;
}

bool isSound(const NavMeshTile& tile) {
    const std::size_t polygons = tile.areas.size();
    bool sound = tile.polygons.size() == polygons * 2 * NavMeshTile::corners &&
                 tile.detailMeshes.size() == polygons * 4 &&
                 inReach(Vec3<float>{tile.floor, tile.heightStep, 0}) &&
                 std::ranges::all_of(tile.detailVertices,
                                     [](float value) { return inReach(Vec3<float>{value, 0, 0}); });
    for (std::size_t index = 0; sound && index < polygons; ++index) {
        sound = isSoundPolygon(tile, index);
    }
    return sound;
}

/// Walls and solids are listed again in each tile that they reach, so a few bytes could ask for any amount of
/// memory. These bounds are above what the bake's own limits let through.
void checkSpreadOverTiles(const WorldData& data) {
    constexpr double mostWallMetres = 200e6;
    constexpr std::size_t mostSolidTiles = 32'000'000;
    double metres = 0;
    for (const Edge& edge : data.edges) {
        metres += length(as<double>(edge.to - edge.from));
    }
    requireSound(metres <= mostWallMetres, "edges");
    std::size_t tiles = 0;
    for (const Solid& solid : data.solids) {
        tiles += data.lattice.tilesUnder(boxAround(solid.outline));
    }
    requireSound(tiles <= mostSolidTiles, "solids");
}

} // namespace

std::size_t cellCountOf(const WorldData& data) {
    std::size_t cells = 0;
    for (const auto& tile : data.tiles) {
        cells += tile->cells.size();
    }
    return cells;
}

void checkLattice(const Box2x& bounds, int cellShift) {
    requireSound(cellShift >= finestCellShift && cellShift <= coarsestCellShift && inReach(bounds.low) &&
                     inReach(bounds.high) && bounds.low.x < bounds.high.x && bounds.low.y < bounds.high.y,
                 "bounds");
    const Column columns = Lattice(bounds, cellShift).columns();
    requireSound(std::max(columns.x, columns.y) <= maxColumnsAcross, "bounds");
}

void checkWorld(const WorldData& data) {
    // Farther out, the floats of a mesh's file are more than a map apart.
    constexpr double farthestOrigin = 1e12;
    constexpr std::size_t builtInAreas = 4;
    requireSound(length(data.origin) <= farthestOrigin, "bounds");
    requireSound(data.gates.size() <= limits::gates, "gates");
    requireSound(!data.areas.empty() && data.areas.size() <= limits::areaKinds + builtInAreas &&
                     std::ranges::all_of(data.areas, [](const AreaKind& area) { return area.cost >= 0; }),
                 "areas");
    requireSound(data.tiles.size() == data.lattice.tileCount() && cellCountOf(data) <= maxCells, "cells");
    const CellTile* checked = nullptr;
    for (const auto& tile : data.tiles) {
        requireSound(std::exchange(checked, tile.get()) == tile.get() || isSound(*tile, data.areas.size()),
                     "cells");
    }
    const auto standsSoundly = [&](const auto& thing) {
        return inReach(thing.bottom) && inReach(thing.top) &&
               (thing.gate == GateId::None || indexOf(thing.gate) < data.gates.size());
    };
    for (const Solid& solid : data.solids) {
        requireSound(standsSoundly(solid) && !solid.outline.empty() &&
                         std::ranges::all_of(solid.outline, [](Vec2x corner) { return inReach(corner); }),
                     "solids");
    }
    for (const Edge& edge : data.edges) {
        requireSound(standsSoundly(edge) && inReach(edge.from) && inReach(edge.to), "edges");
    }
    checkSpreadOverTiles(data);
    requireSound(isSound(data.scenery->terrain) && isSound(data.scenery->mesh), "scenery");
    const Column across = navMeshTiles(data.lattice);
    requireSound(std::ssize(data.navMesh.tiles) == std::int64_t{across.x} * across.y &&
                     std::ranges::all_of(data.navMesh.tiles, [](const auto& tile) { return isSound(*tile); }),
                 "navmesh");
}

} // namespace muster
