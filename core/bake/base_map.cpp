#include "core/bake/base_map.h"

#include "core/bake/heightmap_file.h"
#include "core/bake/map_limits.h"
#include "core/world/world_check.h"

#include <fmt/core.h>

#include <span>

namespace muster {
namespace {

void include(std::optional<Bounds>& extent, Vec2d point) {
    const Bounds before = extent.value_or(Bounds{point, point});
    extent = {{std::min(before.min.x, point.x), std::min(before.min.y, point.y)},
              {std::max(before.max.x, point.x), std::max(before.max.y, point.y)}};
}

/// Meshes need finer cells than drawn walls do, since their walls come from the cells.
int cellShiftFor(const MapSpec& map, double extent) {
    const double finest = map.meshes.empty() ? 128 : 512;
    const double wanted = map.cellSize.value_or(extent <= finest ? 0.25 : std::max(0.5, extent / 2048));
    const int shift =
        std::clamp(std::ilogb(wanted) + Fixed::fractionBits, finestCellShift, coarsestCellShift);
    constexpr int mostAcross = maxColumnsAcross - 2;
    if (const double size = std::ldexp(1, shift - Fixed::fractionBits); extent / size > mostAcross) {
        throw InputError(
            {}, "map.cellSize",
            fmt::format("a map {:g} m across has {:.0f} cells of {:g} m along it, and the limit is {}",
                        extent, std::ceil(extent / size), size, mostAcross));
    }
    return shift;
}

/// An import that is too large to bake is refused together with the hints that may say why.
InputError withHints(Problems problems, const Problems& hints) {
    for (Problem hint : hints) {
        hint.severity = Severity::Error;
        problems.push_back(hint);
    }
    return InputError(problems);
}

void frame(BaseMap& baseMap, const MapSpec& map, const Bounds& bounds) {
    const Vec2d size = bounds.size();
    const double extent = std::max(size.x, size.y);
    if (extent > limits::mapExtent || std::min(size.x, size.y) < 0.01) {
        throw withHints({{{},
                          "map",
                          fmt::format("is {:g} by {:g} m, and a side must be from 0.01 to {} m", size.x,
                                      size.y, limits::mapExtent)}},
                        baseMap.warnings);
    }
    baseMap.origin = withHeight(bounds.centre(), 0);
    const Vec2x half = as<Fixed>(size / 2.0);
    baseMap.lattice = Lattice({-half, half}, cellShiftFor(map, extent));
}

void checkOverlap(const TerrainSource& source, Vec2d size, const BaseMap& baseMap) {
    const Vec2d apart = source.position + size / 2.0 - baseMap.origin.xy();
    const Vec2d reach = size / 2.0 + as<double>(baseMap.lattice.bounds().high);
    // A map with other files may be bounded to just those, but its terrain must stay in a float's reach.
    if (std::abs(apart.x) > reach.x + farthestVertex / 2 ||
        std::abs(apart.y) > reach.y + farthestVertex / 2) {
        throw InputError(
            {}, "map.terrain.position",
            fmt::format("puts the terrain {:.0f} km from the map's bounds", length(apart) / 1000));
    }
}

Heightmap placeTerrain(const TerrainSource& source, const HeightmapFile& file, Vec2d origin) {
    const Vec2d size = terrainSize(source, file);
    Heightmap map{file.columns,
                  file.rows,
                  as<float>(source.position - origin),
                  as<float>(Vec2d{size.x / (file.columns - 1), size.y / (file.rows - 1)}),
                  {}};
    map.heights.reserve(file.samples.size());
    for (std::size_t row = file.rows; row-- > 0;) {
        for (const std::uint16_t sample : std::span(file.samples).subspan(row * file.columns, file.columns)) {
            map.heights.push_back(
                static_cast<float>(lerp(source.heights.low, source.heights.high, sample / 65535.0)));
        }
    }
    return map;
}

/// Keeps the triangles that touch the map.
void placeMesh(BaseMap& baseMap, const PlacedMesh& mesh) {
    constexpr std::uint32_t unplaced = 0xFFFFFFFF;
    TriangleMesh& placed = baseMap.scenery.mesh;
    std::vector<std::uint32_t> newIndex(mesh.vertices.size(), unplaced);
    for (std::array corners : mesh.triangles) {
        const auto local = [&](std::uint32_t corner) { return mesh.vertices[corner] - baseMap.origin; };
        const auto flat = [&](std::uint32_t corner) { return nearWorld(as<Fixed>(local(corner).xy())); };
        const Box2x box = Box2x::around(flat(corners[0]), flat(corners[1])).including(flat(corners[2]));
        if (!box.touches(baseMap.lattice.bounds())) {
            continue;
        }
        for (std::uint32_t& corner : corners) {
            if (std::abs(local(corner).z) > heightRange.high || length(local(corner)) > farthestVertex) {
                throw InputError({}, "",
                                 fmt::format("reaches a height of {:g} m, {:g} m from the map's centre; the "
                                             "limits are {} m and {:g} m",
                                             local(corner).z, length(local(corner).xy()), heightRange.high,
                                             farthestVertex));
            }
            if (newIndex[corner] == unplaced) {
                newIndex[corner] = static_cast<std::uint32_t>(placed.vertices.size());
                placed.vertices.push_back(as<float>(local(corner)));
            }
            corner = newIndex[corner];
        }
        placed.triangles.push_back(corners);
    }
}

void sortTrianglesIntoTiles(BaseMap& baseMap) {
    const TriangleMesh& mesh = baseMap.scenery.mesh;
    checkTriangleSpread(mesh, baseMap.lattice);
    baseMap.trianglesByTile.resize(baseMap.lattice.tileCount());
    for (std::uint32_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        baseMap.lattice.forTiles(boxOf(mesh, triangle), [&](TileId tile) {
            baseMap.trianglesByTile[indexOf(tile)].push_back(triangle);
        });
    }
}

/// One for each of the map's meshes. A file that is placed many times is parsed once.
std::vector<PlacedMesh> importMeshes(const MapSpec& map, const MapFiles& files, Problems& warnings) {
    std::map<std::filesystem::path, MeshScene> scenes;
    std::size_t triangles = 0;
    for (const MeshSource& source : map.meshes) {
        const std::filesystem::path& file = source.file.path;
        if (!scenes.contains(file)) {
            scenes[file] = blamingFile(file, [&] { return readMesh(file, files.bytesOf(source.file)); });
            std::ranges::move(inFile(file, scenes[file].warnings), std::back_inserter(warnings));
        }
        if (triangles += scenes[file].triangleCount(); triangles > maxMeshTriangles) {
            throw InputError(
                {}, "map.meshes",
                fmt::format("have more than the limit of {} triangles in all", maxMeshTriangles));
        }
    }
    std::vector<PlacedMesh> meshes;
    meshes.reserve(map.meshes.size());
    for (const MeshSource& source : map.meshes) {
        const std::filesystem::path& file = source.file.path;
        meshes.push_back(blamingFile(file, [&] { return positioned(scenes.at(file), source); }));
    }
    return meshes;
}

} // namespace

MapSpec baseMapSpec(const MapSpec& map) {
    MapSpec part;
    part.bounds = map.bounds;
    part.cellSize = map.cellSize;
    part.grid = map.grid;
    part.terrain = map.terrain;
    part.meshes = map.meshes;
    return part;
}

BaseMap loadBaseMap(const MapSpec& map, const MapFiles& files) {
    BaseMap baseMap;
    std::optional<Bounds> extent;
    if (map.grid) {
        baseMap.grid =
            blamingFile(map.grid->file.path, [&] { return parseGrid(files.bytesOf(map.grid->file)); });
        include(extent, {});
        include(extent,
                {baseMap.grid->columns * map.grid->cellSize, baseMap.grid->rows * map.grid->cellSize});
    }
    HeightmapFile samples;
    if (map.terrain) {
        const TerrainSource& terrain = *map.terrain;
        samples = blamingFile(terrain.file.path,
                              [&] { return parseHeightmap(files.bytesOf(terrain.file), terrain); });
        include(extent, terrain.position);
        include(extent, terrain.position + terrainSize(terrain, samples));
        baseMap.warnings = samples.warnings;
    }
    const std::vector<PlacedMesh> meshes = importMeshes(map, files, baseMap.warnings);
    for (std::size_t i = 0; i < meshes.size(); ++i) {
        const PlacedMesh& mesh = meshes[i];
        for (const auto& corners : mesh.triangles) {
            for (const std::uint32_t corner : corners) {
                include(extent, mesh.vertices[corner].xy());
            }
        }
        const bool alone = map.meshes.size() == 1 && !map.grid && !map.terrain;
        std::ranges::move(meshHints(map.meshes[i], mesh, alone), std::back_inserter(baseMap.warnings));
    }

    frame(baseMap, map, map.bounds.value_or(extent.value_or(Bounds{})));
    baseMap.scenery.groundPlane = !map.terrain && (map.grid || map.meshes.empty());
    if (map.terrain) {
        checkOverlap(*map.terrain, terrainSize(*map.terrain, samples), baseMap);
        baseMap.scenery.terrain = placeTerrain(*map.terrain, samples, baseMap.origin.xy());
    }
    for (std::size_t i = 0; i < meshes.size(); ++i) {
        const std::size_t before = baseMap.scenery.mesh.triangles.size();
        try {
            blamingFile(map.meshes[i].file.path, [&] { placeMesh(baseMap, meshes[i]); });
        } catch (const InputError& error) {
            throw withHints(error.problems(), baseMap.warnings);
        }
        if (baseMap.scenery.mesh.triangles.size() == before) {
            baseMap.warnings.push_back({{},
                                        fmt::format("map.meshes[{}]", i),
                                        "lies wholly outside the map's bounds",
                                        Severity::Warning});
        }
    }
    sortTrianglesIntoTiles(baseMap);
    return baseMap;
}

Box2x boxOf(const TriangleMesh& mesh, std::size_t triangle) {
    const auto flat = [&](std::size_t corner) {
        return nearWorld(as<Fixed>(mesh.vertices[mesh.triangles[triangle][corner]].xy()));
    };
    return Box2x::around(flat(0), flat(1)).including(flat(2)).grown(0.01);
}

} // namespace muster
