#include "core/bake/map_limits.h"

#include "core/bake/base_map.h"
#include "core/bake/blocks.h"
#include "core/bake/sculpt.h"
#include "core/base/input_error.h"
#include "core/math/random.h"
#include "core/world/world_check.h"

#include <fmt/core.h>

namespace muster {
namespace {

constexpr double maxWallKilometres = 20'000;
constexpr std::size_t maxShapeTiles = 4'000'000;
constexpr std::size_t maxTriangleTiles = 32'000'000;
/// Version 1 of the scenario had neither of these, so both lie past what anyone would have waited for.
constexpr std::size_t maxPaintTiles = 100'000'000;
constexpr std::size_t maxSculptedSamples = 100'000'000'000;

void checkSpread(const char* place, const char* what, std::size_t tiles, std::size_t limit) {
    if (tiles > limit) {
        throw InputError(
            {}, place,
            fmt::format(R"(its {} lie over {} tiles in all, and the limit is {}; use fewer large )"
                        R"(ones, or a larger "cellSize")",
                        what, tiles, limit));
    }
}

} // namespace

void checkDrawnShapes(const MapSpec& map, Vec3d origin, const Lattice& lattice) {
    std::size_t tiles = 0;
    // What lies beyond the map is clamped to the edge.
    const auto onMap = [&](Vec2d corner) {
        return lattice.bounds().nearestTo(as<Fixed>(corner - origin.xy()));
    };
    // Returns its length.
    const auto measure = [&](const Polygon& polygon) {
        double metres = 0;
        Vec2x last = onMap(polygon.empty() ? Vec2d{} : polygon.back());
        Box2x box{last, last};
        for (const Vec2d corner : polygon) {
            metres += length(as<double>(onMap(corner) - last));
            last = onMap(corner);
            box = box.including(last);
        }
        tiles += lattice.tilesUnder(box);
        return metres;
    };
    double wallMetres = 0;
    for (const Obstacle& obstacle : map.obstacles) {
        wallMetres += measure(obstacle.polygon);
    }
    for (const GateSpec& gate : map.gates) {
        wallMetres += measure(gate.polygon);
    }
    if (wallMetres / 1000 > maxWallKilometres) {
        throw InputError(
            {}, "map",
            fmt::format("its obstacles and gates have {:.0f} km of wall, and the limit is {:.0f} km",
                        wallMetres / 1000, maxWallKilometres));
    }
    for (const AreaSpec& area : map.areas) {
        measure(area.polygon);
    }
    for (const SolidBlock& block : blocksOf(map, origin, lattice.bounds())) {
        tiles += lattice.tilesUnder(boxOf(block));
    }
    checkSpread("map", "drawn shapes", tiles, maxShapeTiles);

    std::size_t paintTiles = 0;
    for (const PaintStroke& stroke : map.painting) {
        stroke.forEachLeg([&](Vec2d from, Vec2d to) {
            const Box2x leg = Box2x::around(onMap(from), onMap(to));
            paintTiles += lattice.tilesUnder(leg.grown(as<Fixed>(stroke.radius)));
        });
    }
    checkSpread("map.painting", "strokes", paintTiles, maxPaintTiles);
}

void checkSculpting(const MapSpec& map, Vec3d origin, const Heightmap& terrain) {
    std::size_t samples = 0;
    for (std::size_t index = 0; index < map.sculpting.size(); ++index) {
        samples += samplesVisited(terrain, map.sculpting[index], origin.xy());
        if (samples > maxSculptedSamples) {
            throw InputError(
                {}, fmt::format("map.sculpting[{}]", index),
                fmt::format("takes the strokes past their limit of {} samples of terrain in all; use "
                            "smaller brushes, or shape the ground in a heightmap",
                            maxSculptedSamples));
        }
    }
}

void checkTriangleSpread(const TriangleMesh& mesh, const Lattice& lattice) {
    std::size_t tiles = 0;
    for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        tiles += lattice.tilesUnder(boxOf(mesh, triangle));
    }
    checkSpread("map.meshes", "triangles", tiles, maxTriangleTiles);
}

void checkCellCount(std::size_t cells) {
    if (cells > maxCells) {
        throw InputError(
            {}, "map",
            fmt::format(R"(its storeys have more than the limit of {} cells; set a larger "cellSize")",
                        maxCells));
    }
}

void checkLikelyCellCount(const Lattice& lattice, const std::function<std::size_t(TileId)>& cellsIn) {
    if (lattice.tileCount() * tileColumns * maxLayers <= maxCells) {
        return;
    }
    constexpr int samples = 128;
    RandomStream random(0, 0);
    const auto tiles = static_cast<std::int32_t>(lattice.tileCount());
    double sum = 0;
    double squares = 0;
    for (int sample = 0; sample < samples; ++sample) {
        const auto tile = static_cast<std::uint32_t>(random.between(0, tiles - 1));
        const auto cells = static_cast<double>(cellsIn(TileId{tile}));
        sum += cells;
        squares += cells * cells;
    }
    const double mean = sum / samples;
    const double standardError = std::sqrt(((squares / samples) - (mean * mean)) / samples);
    checkCellCount(static_cast<std::size_t>(std::max(mean - (5 * standardError), 0.0) * tiles));
}

} // namespace muster
