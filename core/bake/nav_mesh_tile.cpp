#include "core/bake/nav_mesh_tile.h"

#include "core/bake/recast_support.h"
#include "core/world/nav_mesh.h"
#include "core/world/outline.h"
#include "core/world/wall_index.h"

#include <fmt/core.h>

#include <map>

namespace muster {
namespace {

constexpr int navBorder = 2;
constexpr int navFieldSide = navMeshTileSide + 2 * navBorder;

/// An area id as Recast has it, where 0 cannot be walked.
using RecastArea = std::uint8_t;

/// The cells of a navmesh tile and its border, in Recast's order.
struct NavCells {
    struct Span {
        int x;
        int row;
        float height;
        RecastArea area;
    };
    std::vector<Span> spans;
    float low = as<float>(skyHeight);
    float high = -as<float>(skyHeight);
};

class WalkableCells {
public:
    explicit WalkableCells(const World& world)
        : surfaces_(world.surfaces()),
          walker_(world.data().navMesh.walker),
          wallIndex_(world.wallIndex(walker_)),
          radius_(max(walker_.radius, surfaces_.lattice().cellSize() * contourTolerance)),
          gates_(&world.allGates()) {}

    NavCells gather(std::size_t tile) {
        const Lattice& lattice = surfaces_.lattice();
        const Column corner = navMeshCorner(lattice, tile) + Column{-navBorder, navBorder};
        NavCells cells;
        cells.spans.reserve(std::size_t{navFieldSide} * navFieldSide);
        for (int row = 0; row < navFieldSide; ++row) {
            for (int x = 0; x < navFieldSide; ++x) {
                const Column column = corner + Column{x, -row};
                if (!lattice.has(column) || !lattice.bounds().contains(lattice.centreOf(column))) {
                    continue;
                }
                surfaces_.forCells(column, [&](CellId id, const Cell& cell) {
                    if (const RecastArea area = areaOf(id, cell); area != RC_NULL_AREA) {
                        cells.spans.push_back({x, row, as<float>(cell.height), area});
                        cells.low = min(cells.low, cells.spans.back().height);
                        cells.high = max(cells.high, cells.spans.back().height);
                    }
                });
            }
        }
        return cells;
    }

private:
    RecastArea areaOf(CellId id, const Cell& cell) {
        if (!wallIndex_.walkLimits().standsOn(cell)) {
            return RC_NULL_AREA;
        }
        const Vec3x feet = surfaces_.centreOf(id);
        const TileId tile = surfaces_.lattice().tileOf(id);
        bool blocked = !surfaces_.solids(tile).empty() && inSolids(tile)[slotOf(id)];
        if (!blocked) {
            wallIndex_.forWallsNear(feet.xy(), radius_, [&](const Wall& wall) {
                blocked = blocked || (wall.squaredDistance(feet.xy()) < wideSquare(radius_) &&
                                      wall.blocks(feet, walker_, wallIndex_.tile(tile).storeys));
            });
        }
        return blocked ? RC_NULL_AREA
                       : static_cast<RecastArea>(
                             1 + (isAtGate(feet) ? NavMeshTile::gateArea : indexOf(cell.area)));
    }

    bool isAtGate(Vec3x feet) const {
        bool found = false;
        gates_->forEachIn(Box2x{feet.xy(), feet.xy()}.grown(radius_), [&](const SharedFootprint& gate) {
            found = found || (gate->obstructs(feet.z, walker_) && gate->distanceTo(feet.xy()) < radius_);
        });
        return found;
    }

    /// By slot.
    const std::vector<bool>& inSolids(TileId tile) {
        const std::vector<Cell>& cells = surfaces_.tile(tile).cells;
        const auto [entry, isNew] = inSolids_.try_emplace(tile, cells.size());
        for (const Solid* solid : isNew ? surfaces_.solids(tile) : std::span<const Solid* const>()) {
            const auto inside = columnsInside(solid->outline, surfaces_.lattice(), tile);
            for (std::size_t slot = 0; slot < cells.size(); ++slot) {
                if (inside[slot % tileColumns] && obstructs(*solid, cells[slot].height, walker_)) {
                    entry->second[slot] = true;
                }
            }
        }
        return entry->second;
    }

    const Surfaces& surfaces_;
    Body walker_;
    const WallIndex& wallIndex_;
    Fixed radius_;
    const FootprintLayer* gates_;
    std::map<TileId, std::vector<bool>> inSolids_;
};

NavMeshTile copyOut(const rcPolyMesh& mesh, const rcPolyMeshDetail& detail) {
    const auto copy = []<typename T>(const T* items, int count) {
        return std::vector<T>(items, items + count);
    };
    NavMeshTile tile{mesh.bmin[1],
                     mesh.ch,
                     copy(mesh.verts, 3 * mesh.nverts),
                     copy(mesh.polys, 2 * NavMeshTile::corners * mesh.npolys),
                     copy(mesh.areas, mesh.npolys),
                     copy(detail.meshes, 4 * detail.nmeshes),
                     copy(detail.verts, 3 * detail.nverts),
                     copy(detail.tris, 4 * detail.ntris)};
    for (std::uint8_t& area : tile.areas) {
        --area;
    }
    // Recast lifts detail vertices by a step, to lie above its voxels. These spans are the surface itself.
    for (std::size_t i = 1; i < tile.detailVertices.size(); i += 3) {
        tile.detailVertices[i] -= mesh.ch;
    }
    return tile;
}

/// The most runs of joined spans, each of one area, that lie along any one row.
int mostRunsInARow(const rcCompactHeightfield& field) {
    constexpr int west = 0;
    int most = 0;
    for (int row = 0; row < field.height; ++row) {
        int runs = 0;
        for (int x = navBorder; x < field.width - navBorder; ++x) {
            const rcCompactCell* cell = &field.cells[row * field.width + x];
            for (unsigned span = cell->index; span < cell->index + unsigned{cell->count}; ++span) {
                const int link = rcGetCon(field.spans[span], west);
                runs += static_cast<int>(x == navBorder || link == RC_NOT_CONNECTED ||
                                         field.areas[cell[-1].index + link] != field.areas[span]);
            }
        }
        most = std::max(most, runs);
    }
    return most;
}

/// The quick, monotone way has room for only as many runs in a row as the field has columns, and writes past
/// its buffer when storeys give more.
bool buildRegions(rcContext& context, rcCompactHeightfield& field) {
    constexpr int leastRegion = 4;
    constexpr int mergedRegion = 400;
    if (mostRunsInARow(field) < navFieldSide) {
        return rcBuildRegionsMonotone(&context, field, navBorder, leastRegion, mergedRegion);
    }
    return rcBuildDistanceField(&context, field) &&
           rcBuildRegions(&context, field, navBorder, leastRegion, mergedRegion);
}

/// Recast only logs a polygon that it could not cut up, and Detour then reads a triangle that is not there.
bool coversEveryPolygon(const rcPolyMeshDetail& detail) {
    for (int polygon = 0; polygon < detail.nmeshes; ++polygon) {
        if (detail.meshes[4 * polygon + 3] == 0) {
            return false;
        }
    }
    return true;
}

/// Empty if the cells are too intricate for Recast's 16-bit indices.
std::optional<NavMeshTile> buildPolygons(const NavCells& cells, const Body& walker, float cellSize) {
    const float step = heightStepFor(cells.low, cells.high, 0.05F);
    const float floor = cells.low - 2 * step;
    const std::array from{-navBorder * cellSize, floor, -navBorder * cellSize};
    const std::array to{(navMeshTileSide + navBorder) * cellSize, cells.high + 1,
                        (navMeshTileSide + navBorder) * cellSize};
    rcContext context(false);
    rcHeightfield field;
    requireMemory(rcCreateHeightfield(&context, field, navFieldSide, navFieldSide, from.data(), to.data(),
                                      cellSize, step));
    for (const NavCells::Span& span : cells.spans) {
        const auto top = static_cast<std::uint16_t>(std::lround((span.height - floor) / step));
        requireMemory(rcAddSpan(&context, field, span.x, span.row, static_cast<std::uint16_t>(top - 1), top,
                                span.area, 0));
    }
    // Neighbours that the walker cannot step between have a wall between them, and so are gone already.
    const int climb = static_cast<int>(std::ceil(
        min(as<float>(walker.step) + as<float>(walker.slope) * cellSize, as<float>(walker.height) / 2) /
        step));
    constexpr int leastHeadroom = 3;
    rcCompactHeightfield compact;
    rcContourSet contours;
    rcPolyMesh mesh;
    const std::unique_ptr<rcPolyMeshDetail, void (*)(rcPolyMeshDetail*)> detail(rcAllocPolyMeshDetail(),
                                                                                rcFreePolyMeshDetail);
    requireMemory(detail && rcBuildCompactHeightfield(&context, leastHeadroom, climb, field, compact));
    const bool built = buildRegions(context, compact) &&
                       rcBuildContours(&context, compact, 0.9F, 0, contours) &&
                       rcBuildPolyMesh(&context, contours, NavMeshTile::corners, mesh) &&
                       rcBuildPolyMeshDetail(&context, mesh, compact, 8 * cellSize, 0.25F, *detail) &&
                       coversEveryPolygon(*detail);
    return built ? std::optional(copyOut(mesh, *detail)) : std::nullopt;
}

bool isEmptyPlain(const World& world, const Box2x& reach) {
    bool empty = world.data().scenery->groundPlane && !world.allGates().hasAnyIn(reach);
    world.surfaces().lattice().forTiles(reach, [&](TileId tile) {
        const CellTile& cells = world.surfaces().tile(tile);
        empty = empty && !cells.meshed && world.surfaces().isOneArea(tile) &&
                cells.cells.front().area == AreaId::Plain && world.surfaces().solids(tile).empty();
    });
    return empty && world.bounds().contains(reach.low) && world.bounds().contains(reach.high);
}

/// One square, with a neighbour across each side.
std::shared_ptr<const NavMeshTile> plainTile(float cellSize) {
    constexpr std::uint16_t side = navMeshTileSide;
    constexpr std::uint16_t none = NavMeshTile::unused;
    const float metres = side * cellSize;
    return std::make_shared<NavMeshTile>(
        NavMeshTile{0,
                    0.05F,
                    {0, 0, 0, 0, 0, side, side, 0, side, side, 0, 0},
                    {0, 1, 2, 3, none, none, 0x8000, 0x8001, 0x8002, 0x8003, none, none},
                    {0},
                    {0, 4, 0, 2},
                    {0, 0, 0, 0, 0, metres, metres, 0, metres, metres, 0, 0},
                    {0, 1, 2, 0x05, 0, 2, 3, 0x14}});
}

} // namespace

Box2x navMeshTileReach(const WorldData& world, std::size_t tile) {
    const Lattice& lattice = world.lattice;
    const Column corner = navMeshCorner(lattice, tile);
    const Box2x box =
        Box2x::around(lattice.centreOf(corner),
                      lattice.centreOf(corner + Column{navMeshTileSide - 1, 1 - navMeshTileSide}));
    return box.grown(lattice.cellSize() * (navBorder + 3) + world.navMesh.walker.radius);
}

BakedTile<NavMeshTile> bakeNavMeshTile(const World& world, std::size_t tile) {
    const auto cellSize = as<float>(world.data().lattice.cellSize());
    if (isEmptyPlain(world, navMeshTileReach(world.data(), tile))) {
        return {plainTile(cellSize)};
    }
    const NavCells cells = WalkableCells(world).gather(tile);
    const std::optional<NavMeshTile> built =
        cells.spans.empty() ? NavMeshTile{} : buildPolygons(cells, world.data().navMesh.walker, cellSize);
    BakedTile<NavMeshTile> baked{std::make_shared<NavMeshTile>(built.value_or(NavMeshTile{}))};
    if (!built || std::ssize(built->areas) > mostNavPolygonsPerTile(world.data().lattice)) {
        const auto [low, high] = navMeshTileReach(world.data(), tile);
        const Vec2d middle = (as<double>(low) + as<double>(high)) / 2.0 + world.origin().xy();
        baked.loss =
            fmt::format("is too intricate for Detour in the {:g} m square around ({:.0f}, {:.0f}), which "
                        "is left out of the navmesh and its export; routes do not use that",
                        cellSize * navMeshTileSide, middle.x, middle.y);
    }
    return baked;
}

} // namespace muster
