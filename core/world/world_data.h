// What a bake produces and a pack holds. Positions are relative to the map's centre.
#pragma once

#include "core/world/body.h"
#include "core/world/gate_set.h"
#include "core/world/lattice.h"

#include <memory>
#include <string>
#include <vector>

namespace muster {

/// Above and below everything on any map.
constexpr Fixed skyHeight = 16000;

/// A kind of ground's place in `WorldData::areas`.
enum class AreaId : std::uint8_t { Plain = 0 };

struct AreaKind {
    std::string name;
    Fixed cost = 1; ///< For each metre, where an archetype has no weight of its own. 0 keeps out.
};

/// The top of something solid, in one column.
struct Cell {
    static constexpr int gradientShift = 6;   ///< A gradient counts 1/1024ths.
    static constexpr int headroomShift = 9;   ///< Headroom counts 1/128ths of a metre.
    static constexpr int steepnessShift = 11; ///< Steepness counts 1/32nds.
    static constexpr std::uint16_t openSky = 0xFFFF;
    static constexpr std::uint8_t sheer = 0xFF;

    Fixed height = skyHeight; ///< At the column's centre.
    std::int16_t gradientX = 0;
    std::int16_t gradientY = 0;
    std::uint16_t headroom = openSky;
    std::uint8_t steepness = 0;
    AreaId area = AreaId::Plain;

    bool exists() const { return height != skyHeight; }
    Vec2x gradient() const {
        return {Fixed::fromRaw(gradientX << gradientShift), Fixed::fromRaw(gradientY << gradientShift)};
    }
    Fixed ceiling() const {
        return headroom == openSky ? skyHeight : height + Fixed::fromRaw(headroom << headroomShift);
    }
    Fixed slope() const {
        return steepness == sheer ? Fixed::largest() : Fixed::fromRaw(steepness << steepnessShift);
    }
    friend bool operator==(const Cell&, const Cell&) = default;
};

/// Whole layers of cells, indexed by `TileSlot`. A column's cells rise from layer 0, and the missing ones
/// come last.
struct CellTile {
    std::vector<Cell> cells;
    bool bedrock = false; ///< The lowest layer is the ground itself, with no way beneath it.
    bool meshed = false;  ///< Triangles lie in it, which the cells only approximate.

    int layers() const { return static_cast<int>(cells.size()) / tileColumns; }
    friend bool operator==(const CellTile&, const CellTile&) = default;
};

/// A drawn obstacle, a gate or a block of a grid: a prism that nobody is meant to stand on.
struct Solid {
    std::vector<Vec2x> outline; ///< Counter-clockwise.
    Fixed bottom;
    Fixed top;
    GateId gate = GateId::None;
};

/// An exact face of a solid, open to the left of the way from `from` to `to`.
struct Edge {
    Vec2x from;
    Vec2x to;
    Fixed bottom;
    Fixed top;
    GateId gate = GateId::None;
    bool startsAtCorner = true; ///< The outline turns away from the open side at `from`.
};

struct Gate {
    std::string name;
    bool startsOpen = false;
};

/// Meshes, boxes, ramps and bridges, counter-clockwise seen from outside.
struct TriangleMesh {
    std::vector<Vec3<float>> vertices;
    std::vector<std::array<std::uint32_t, 3>> triangles;
};

/// Terrain samples in rows from the south-west corner. Each square is split from its south-east corner to its
/// north-west one.
struct Heightmap {
    int columns = 0;
    int rows = 0;
    Vec2<float> corner;
    Vec2<float> spacing;
    std::vector<float> heights;

    bool empty() const { return heights.empty(); }
    /// On its triangles, at a point that is clamped to its edge.
    float heightAt(Vec2<float> point) const {
        const float x = clamp((point.x - corner.x) / spacing.x, 0, static_cast<float>(columns - 1));
        const float y = clamp((point.y - corner.y) / spacing.y, 0, static_cast<float>(rows - 1));
        const int column = std::min(static_cast<int>(x), columns - 2);
        const int row = std::min(static_cast<int>(y), rows - 2);
        const float east = x - static_cast<float>(column);
        const float north = y - static_cast<float>(row);
        const float* south = &heights[static_cast<std::size_t>(row) * columns + column];
        const float* above = south + columns;
        return east + north <= 1
                   ? south[0] + (south[1] - south[0]) * east + (above[0] - south[0]) * north
                   : above[1] + (above[0] - above[1]) * (1 - east) + (south[1] - above[1]) * (1 - north);
    }
    Vec3<float> vertex(int column, int row) const {
        return {corner.x + spacing.x * static_cast<float>(column),
                corner.y + spacing.y * static_cast<float>(row),
                heights[static_cast<std::size_t>(row) * columns + column]};
    }
};

/// What is drawn, and what rays and sweeps meet besides the solids.
struct Scenery {
    bool groundPlane = false; ///< The bounds are floored at z = 0.
    Heightmap terrain;
    TriangleMesh mesh;
};

/// Recast's polygon and detail meshes for a square of the map, in its axes: (x, y, z) here is (x, z, -y)
/// there.
struct NavMeshTile {
    static constexpr int corners = 6; ///< The most that a polygon has.
    static constexpr std::uint16_t unused = 0xFFFF;
    static constexpr std::uint8_t gateArea = 62; ///< Other polygons have their `AreaId`.

    float floor = 0;      ///< The height that `vertices` count from,
    float heightStep = 0; ///< and in what steps.
    std::vector<std::uint16_t> vertices;
    std::vector<std::uint16_t> polygons; ///< For each, `corners` vertices and then as many neighbours.
    std::vector<std::uint8_t> areas;
    std::vector<std::uint32_t>
        detailMeshes; ///< For each polygon: first vertex, vertices, first triangle, triangles.
    std::vector<float> detailVertices;
    std::vector<std::uint8_t> detailTriangles; ///< Three vertices and Recast's edge flags.

    friend bool operator==(const NavMeshTile&, const NavMeshTile&) = default;
};

struct NavMeshData {
    static constexpr int tilesAcross = 4; ///< Of the lattice, in one tile of the navmesh.

    Body walker;
    std::vector<std::shared_ptr<const NavMeshTile>> tiles; ///< In rows from the north-west corner.
};

/// Large parts are shared, between equal tiles and between one bake and the next.
struct WorldData {
    Vec3d origin;
    Lattice lattice;
    std::vector<std::shared_ptr<const CellTile>> tiles;
    std::vector<Solid> solids;
    std::vector<Edge> edges;
    std::vector<Gate> gates;
    std::vector<AreaKind> areas{{"plain", 1}};
    std::shared_ptr<const Scenery> scenery = std::make_shared<Scenery>();
    NavMeshData navMesh;
};

} // namespace muster
