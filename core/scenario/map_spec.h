// The map as it is authored. Baking turns it into the world that a tick reads.
#pragma once

#include "core/scenario/link.h"
#include "core/scenario/map_shapes.h"
#include "core/scenario/map_strokes.h"
#include "core/scenario/ramparts.h"

namespace muster {

/// Walls and routes come from each archetype's own size, step and slope, and not from these. A float run asks
/// the navmesh only about a point that has no ground to stand on.
struct NavMeshSpec {
    double radius = 0.4;
    double height = 1.8;
    double step = 0.5;
    double slope = 45;

    bool operator==(const NavMeshSpec&) const = default;

    static void describe(auto& field) {
        field(&NavMeshSpec::radius, "radius", Unit::Metres, {0.05, 4}, "How far it keeps from walls.");
        field(&NavMeshSpec::height, "height", Unit::Metres, {0.5, 50}, "The least headroom.");
        field(&NavMeshSpec::step, "step", Unit::Metres, {0, 10}, "The highest step.");
        field(&NavMeshSpec::slope, "slope", Unit::Degrees, {0, 80}, "The steepest slope.");
    }
};

struct MapSpec {
    std::optional<Bounds> bounds;
    std::optional<double> cellSize;
    std::optional<GridSource> grid;
    std::optional<TerrainSource> terrain;
    std::vector<MeshSource> meshes;
    std::vector<Obstacle> obstacles;
    std::vector<BoxSpec> boxes;
    std::vector<RampSpec> ramps;
    std::vector<BridgeSpec> bridges;
    std::vector<RampartSpec> ramparts{};
    std::vector<TowerSpec> towers{};
    std::vector<StairsSpec> stairs{};
    std::vector<GatehouseSpec> gatehouses{};
    std::vector<LinkSpec> links{};
    std::vector<GateSpec> gates;
    std::vector<AreaSpec> areas;
    std::vector<SculptStroke> sculpting;
    std::vector<PaintStroke> painting;
    std::vector<AreaCost> areaKinds;
    std::vector<LayerSpec> layers;
    NavMeshSpec navMesh;

    /// Whether a file gives the map an extent, so that `bounds` may be left out.
    bool hasGroundSource() const { return grid || terrain || !meshes.empty(); }

    /// Plain, road, mud and water, as `areaKinds` leaves or changes them, and then the rest of `areaKinds`.
    std::vector<AreaCost> allAreaKinds() const;

    /// `areas`, and then a rounded strip for each leg of `painting`.
    std::vector<AreaSpec> allAreas() const;

    bool operator==(const MapSpec&) const = default;

    static void describe(auto& field) {
        field(&MapSpec::bounds, "bounds", Unit::Metres, coordinateRange,
              "The map's edge, which is a wall. Without it, the extent of the ground's files.");
        field(&MapSpec::cellSize, "cellSize", Unit::Metres, {0.25, 2},
              "The side of a baked cell, rounded down to 0.25, 0.5, 1 or 2. Smaller cells find narrower gaps "
              "and cost more. Left out: chosen by the map's size.");
        field(&MapSpec::grid, "grid", "Ground and walls from a grid of characters.");
        field(&MapSpec::terrain, "terrain", "Ground from a heightmap.");
        field(&MapSpec::meshes, "meshes", "Ground, walls and storeys from a level's triangles.");
        field(&MapSpec::obstacles, "obstacles", "Solid prisms, such as walls and houses.")
            .count(0, limits::obstacles);
        field(&MapSpec::boxes, "boxes", "Blocks that can be stood on and walked under.");
        field(&MapSpec::ramps, "ramps", "Solid slopes.");
        field(&MapSpec::bridges, "bridges", "Decks with room beneath.");
        field(&MapSpec::ramparts, "ramparts", "Walls with a walkway and a parapet, which follow the ground.");
        field(&MapSpec::towers, "towers", "Platforms on ramparts.");
        field(&MapSpec::stairs, "stairs", "Ways up from the ground to ramparts.");
        field(&MapSpec::gatehouses, "gatehouses", "Passages through ramparts.");
        field(&MapSpec::links, "links", "Ladders, jumps and teleporters.").count(0, limits::links);
        field(&MapSpec::gates, "gates", "Gates and destructible walls, by name. Commands open and shut them.")
            .keyedByName()
            .count(0, limits::gates);
        field(&MapSpec::areas, "areas", "Ground that routes seek or avoid. Later ones cover earlier ones.");
        field(&MapSpec::sculpting, "sculpting",
              "Brush strokes that shape the terrain or the level ground, in order.");
        field(&MapSpec::painting, "painting",
              "Brush strokes of a kind of area. They cover `areas`, and earlier strokes.");
        field(&MapSpec::areaKinds, "areaKinds",
              "Costs by name. Unless set here, plain is 1, road 0.7, mud 3 and water 6.")
            .keyedByName()
            .count(0, limits::areaKinds);
        field(&MapSpec::layers, "layers", "Other sets of area costs, by name, that archetypes can plan with.")
            .keyedByName();
        field(&MapSpec::navMesh, "navMesh", "The walker that the navmesh is built for.");
    }
};

} // namespace muster
