// Detour: the tile set that RecastDemo loads, in the scenario's own coordinates, with that program's areas
// and flags.
#include "core/base/spelling.h"
#include "core/export/engine_space.h"
#include "core/export/targets.h"
#include "core/scenario/cosmetics.h"
#include "core/scenario/schema.h"
#include "core/world/nav_mesh.h"
#include "core/world/outline.h"
#include "core/world/wall.h"
#include "core/world/world.h"

#include <fmt/format.h>
#include <recastnavigation/DetourNavMesh.h>

#include <cstring>
#include <utility>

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

/// RecastDemo's SamplePolyAreas. Its 5 is a jump, so a map's own kinds start after that.
enum class DemoArea : std::uint8_t { Ground = 0, Water = 1, Road = 2, Door = 3, Grass = 4, FirstOwn = 6 };

/// RecastDemo's SamplePolyFlags. Its path tester takes a polygon with any flag but `disabledFlag`, so that
/// one must stand alone.
constexpr std::uint16_t walkFlag = 0x01;
constexpr std::uint16_t swimFlag = 0x02;
constexpr std::uint16_t doorFlag = 0x04;
constexpr std::uint16_t disabledFlag = 0x10;

struct PolygonKind {
    DemoArea area = DemoArea::Ground;
    std::uint16_t flags = walkFlag;
};

/// Gives a polygon of the run's navmesh the area and flags that RecastDemo knows it by.
class PolygonKinds {
public:
    explicit PolygonKinds(const Battle& battle) : world_(battle.world->data()) {
        const std::vector<AreaCost> all = battle.scenario.map.allAreaKinds();
        for (const AreaKind& kind : world_.areas) {
            const auto index = std::ranges::find(all, kind.name, &AreaCost::name) - all.begin();
            const DemoArea area = areaOfKind(index);
            const std::uint16_t flag = area == DemoArea::Water ? swimFlag : walkFlag;
            byAreaId_.push_back({area, kind.cost == 0 ? disabledFlag : flag});
        }
        for (const Solid& solid : world_.solids) {
            if (solid.gate != GateId::None) {
                gates_.push_back(&solid);
            }
        }
    }

    PolygonKind of(AreaId area) const {
        return indexOf(area) < byAreaId_.size() ? byAreaId_[indexOf(area)] : PolygonKind{};
    }

    PolygonKind of(const dtMeshTile& tile, const dtPoly& polygon) const {
        if (polygon.getArea() != NavMeshTile::gateArea || gates_.empty()) {
            return of(static_cast<AreaId>(polygon.getArea()));
        }
        Vec3d middle;
        for (const std::size_t vertex : std::span(polygon.verts, polygon.vertCount)) {
            const float* at = &tile.verts[3 * vertex];
            middle += Vec3d{at[0], -at[2], at[1]} * (1.0 / polygon.vertCount);
        }
        const Solid* gate = std::ranges::min(
            gates_, {}, [&](const Solid* solid) { return distanceTo(*solid, as<Fixed>(middle)); });
        const bool isOpen = world_.gates[indexOf(gate->gate)].startsOpen;
        return {DemoArea::Door, isOpen ? std::uint16_t{walkFlag | doorFlag} : disabledFlag};
    }

private:
    /// `index` is a place in `MapSpec::allAreaKinds`, so painting another kind changes no number.
    static DemoArea areaOfKind(std::size_t index) {
        constexpr std::array builtIn{DemoArea::Ground, DemoArea::Road, DemoArea::Grass, DemoArea::Water};
        return index < builtIn.size()
                   ? builtIn.at(index)
                   : static_cast<DemoArea>(indexOf(DemoArea::FirstOwn) + index - builtIn.size());
    }

    static Fixed distanceTo(const Solid& solid, Vec3x point) {
        Fixed level = encloses(solid.outline, point.xy()) ? Fixed{} : Fixed::largest();
        Vec2x from = solid.outline.back();
        for (const Vec2x to : solid.outline) {
            level = min(level, Wall::between(std::exchange(from, to), to).distance(point.xy()));
        }
        return level + abs(point.z - clamp(point.z, solid.bottom, solid.top));
    }

    const WorldData& world_;
    std::vector<PolygonKind> byAreaId_;
    std::vector<const Solid*> gates_;
};

/// A run's navmesh is relative to the map's centre. A tile's tree is relative to its corner, so it can stay.
std::string exportedTile(const dtMeshTile& tile, Vec3d by, const PolygonKinds& kinds) {
    std::string bytes(reinterpret_cast<const char*>(tile.data), tile.dataSize);
    const auto overwrite = [&](const void* inTile, const auto& value) {
        std::memcpy(&bytes[static_cast<const unsigned char*>(inTile) - tile.data], &value, sizeof value);
    };
    const auto shift = [&](const float* points, int count) {
        for (const float* point = points; point < points + 3 * count; point += 3) {
            overwrite(point, shifted(point, by));
        }
    };
    shift(tile.header->bmin, 1);
    shift(tile.header->bmax, 1);
    shift(tile.verts, tile.header->vertCount);
    shift(tile.detailVerts, tile.header->detailVertCount);
    for (const dtPoly& polygon : std::span(tile.polys, tile.header->polyCount)) {
        const PolygonKind kind = kinds.of(tile, polygon);
        dtPoly marked = polygon;
        marked.setArea(indexOf(kind.area));
        marked.flags = kind.flags;
        overwrite(&polygon, marked);
    }
    return bytes;
}

std::vector<std::string_view> listsWithEditorInfo() {
    std::vector<std::string_view> names;
    for (const Field& field : schemaOf<MapSpec>().fields) {
        if (field.group != nullptr && field.group->find("editor") != nullptr) {
            names.push_back(field.name);
        }
    }
    return names;
}

std::vector<std::string> omittedFromNavMesh(const Battle& battle, const PolygonKinds& kinds,
                                            int tilesWritten) {
    std::vector<std::string> lines{fmt::format("{}: this is only the ground, for the walker of map.navMesh",
                                               fmt::join(scenarioFieldsBut("map"), ", "))};
    const WorldData& world = battle.world->data();
    std::vector<std::string> costs;
    for (std::size_t index = 0; index < world.areas.size(); ++index) {
        const AreaKind& kind = world.areas[index];
        costs.push_back(fmt::format(
            "area {} is {} and {}", indexOf(kinds.of(static_cast<AreaId>(index)).area), cited(kind.name),
            kind.cost == 0 ? "is disabled" : fmt::format("costs {:.4g}", as<double>(kind.cost))));
    }
    lines.push_back(
        fmt::format("map.areaKinds.cost, map.areaKinds.speed, map.layers: set costs on your filter, where {}",
                    fmt::join(costs, "; ")));
    if (!world.gates.empty()) {
        lines.push_back(fmt::format("map.gates.health, map.gates.armor, map.gates.team, "
                                    "map.gates.admitsFriends: the ground under a gate is area {}, and is "
                                    "disabled if the gate starts shut",
                                    indexOf(DemoArea::Door)));
    }
    if (const MapSpec& map = battle.scenario.map; map != withoutCosmetics(map)) {
        lines.push_back(fmt::format("map.{}.editor: a navmesh has no names",
                                    fmt::join(listsWithEditorInfo(), ".editor, map.")));
    }
    if (!battle.scenario.map.links.empty()) {
        lines.emplace_back("map.links: add them as off-mesh connections, from the export for your engine");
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
    Export built;
    Vec3d centre = godotSpace.position(battle.world->origin());
    // Detour joins only tiles whose edges lie within 1 cm of each other.
    if (length(centre) > furthestForFloats) {
        built.warnings.push_back(
            {{},
             "map",
             fmt::format("is too far from the origin for Detour's floats, so its navmesh is "
                         "centred there: add ({}, {}, {}) to its points",
                         centre.x, centre.y, centre.z),
             Severity::Warning});
        centre = {};
    }
    const dtNavMesh& mesh = battle.world->navMesh().detour();
    const PolygonKinds kinds(battle);
    TileSetHeader header{.params = *mesh.getParams()};
    std::ranges::copy(shifted(header.params.orig, centre), header.params.orig);
    std::string tiles;
    for (int index = 0; index < mesh.getMaxTiles(); ++index) {
        if (const dtMeshTile* tile = mesh.getTile(index); tile->header != nullptr) {
            ++header.tiles;
            appendRaw(tiles, mesh.getTileRef(tile));
            appendRaw(tiles, std::int32_t{tile->dataSize});
            tiles += exportedTile(*tile, centre, kinds);
        }
    }
    ExportFile& file = built.files.emplace_back();
    appendRaw(file.bytes, header);
    file.bytes += tiles;
    file.summary = fmt::format("A Detour tile set. Tiles: {}.", header.tiles);
    built.omitted = omittedFromNavMesh(battle, kinds, header.tiles);
    return built;
}

} // namespace muster
