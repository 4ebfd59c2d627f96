// Detour: the tile set that RecastDemo loads, in the scenario's own coordinates.
#include "core/export/engine_space.h"
#include "core/export/targets.h"
#include "core/scenario/spelling.h"
#include "core/world/nav_mesh.h"
#include "core/world/world.h"

#include <fmt/format.h>
#include <recastnavigation/DetourNavMesh.h>

#include <cstring>

namespace muster {
namespace {

struct TileSetHeader {
    std::int32_t magic = 'M' << 24 | 'S' << 16 | 'E' << 8 | 'T';
    std::int32_t version = 1;
    std::int32_t tiles = 0;
    dtNavMeshParams params{};
};
static_assert(sizeof(TileSetHeader) == 40 && sizeof(dtTileRef) == 4);

void appendRaw(std::string& bytes, const auto& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

std::array<float, 3> shifted(const float* point, Vec3d by) {
    return {static_cast<float>(point[0] + by.x), static_cast<float>(point[1] + by.y),
            static_cast<float>(point[2] + by.z)};
}

/// A run's navmesh is relative to the map's centre. A tile's tree is relative to its corner, so it can stay.
std::string shiftedTile(const dtMeshTile& tile, Vec3d by) {
    std::string bytes(reinterpret_cast<const char*>(tile.data), tile.dataSize);
    const auto shift = [&](const float* points, int count) {
        for (const float* point = points; point < points + 3 * count; point += 3) {
            const std::array<float, 3> moved = shifted(point, by);
            std::memcpy(&bytes[reinterpret_cast<const unsigned char*>(point) - tile.data], moved.data(),
                        sizeof moved);
        }
    };
    shift(tile.header->bmin, 1);
    shift(tile.header->bmax, 1);
    shift(tile.verts, tile.header->vertCount);
    shift(tile.detailVerts, tile.header->detailVertCount);
    return bytes;
}

std::vector<std::string> omittedFromNavMesh(const Battle& battle, int tilesWritten) {
    std::vector<std::string> lines{
        "archetypes, agents, spawners and orders: this is only the ground, for the walker of map.navMesh"};
    const WorldData& world = battle.world->data();
    if (!battle.scenario.map.areas.empty()) {
        std::vector<std::string> kinds;
        kinds.reserve(world.areas.size());
        for (const AreaKind& kind : world.areas) {
            kinds.push_back(fmt::format("{} is {}", kinds.size(), cited(kind.name)));
        }
        lines.push_back(
            fmt::format("area costs: set them on your filter, where area {}", fmt::join(kinds, ", ")));
    }
    if (!world.gates.empty()) {
        lines.push_back(fmt::format("the state of gates: the ground under them is walkable, as area {}",
                                    NavMeshTile::gateArea));
    }
    const auto baked =
        std::ranges::count_if(world.navMesh.tiles, [](const auto& tile) { return !tile->areas.empty(); });
    if (baked > tilesWritten) {
        lines.push_back(fmt::format("{} tiles with more polygons than Detour's 32-bit references can count",
                                    baked - tilesWritten));
    }
    return lines;
}

} // namespace

Export exportToDetour(const Battle& battle, const std::filesystem::path& /*out*/) {
    const dtNavMesh& mesh = battle.world->navMesh().detour();
    const Vec3d centre = godotSpace.position(battle.world->origin());
    TileSetHeader header{.params = *mesh.getParams()};
    std::ranges::copy(shifted(header.params.orig, centre), header.params.orig);
    std::string tiles;
    for (int index = 0; index < mesh.getMaxTiles(); ++index) {
        if (const dtMeshTile* tile = mesh.getTile(index); tile->header != nullptr) {
            ++header.tiles;
            appendRaw(tiles, mesh.getTileRef(tile));
            appendRaw(tiles, std::int32_t{tile->dataSize});
            tiles += shiftedTile(*tile, centre);
        }
    }
    Export built{{{}}, omittedFromNavMesh(battle, header.tiles), {}};
    appendRaw(built.files.front().bytes, header);
    built.files.front().bytes += tiles;
    // Detour joins tiles whose edges lie within 1 cm, which is a float's step at about this distance.
    if (constexpr double furthest = 65'000; length(centre) > furthest) {
        built.warnings.push_back({{},
                                  "map",
                                  "is so far from the origin that Detour's floats may not join its tiles",
                                  Severity::Warning});
    }
    return built;
}

} // namespace muster
