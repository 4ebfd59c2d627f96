// The order of a bake, and what it can keep from the last one. Each tile of cells and of the navmesh has a
// key, the hash of all that it depends on, and is baked again only if that changed.
#include "core/bake/bake.h"

#include "core/bake/bake_cache.h"
#include "core/bake/drawn_shapes.h"
#include "core/bake/map_limits.h"
#include "core/bake/masonry.h"
#include "core/bake/nav_mesh_tile.h"
#include "core/bake/sculpt.h"
#include "core/bake/walls.h"
#include "core/math/trig.h"
#include "core/world/nav_mesh.h"
#include "core/world/surfaces.h"
#include "core/world/world_check.h"

#include <fmt/core.h>
#include <tbb/parallel_for.h>

#include <atomic>
#include <chrono>
#include <mutex>

namespace muster {
namespace {

/// Hands out tiles to threads, reporting progress and watching for a stop.
class TileRunner {
public:
    explicit TileRunner(const BakeOptions& options) : options_(options) {}

    /// Keeps each of `old` whose key is unchanged. This stage runs the progress on to `until`.
    template <typename Tile, typename Bake>
    std::vector<Tile> run(const std::vector<Hash>& keys, const std::vector<Hash>& oldKeys,
                          const std::vector<Tile>& old, double until, const Bake& bake) {
        std::vector<Tile> tiles(keys.size());
        std::vector<std::size_t> changed;
        for (std::size_t i = 0; i < keys.size(); ++i) {
            if (oldKeys.size() == keys.size() && oldKeys[i] == keys[i]) {
                tiles[i] = old[i];
            } else {
                changed.push_back(i);
            }
        }
        const double start = share_;
        std::size_t done = 0;
        tbb::parallel_for(std::size_t{0}, changed.size(), [&](std::size_t i) {
            checkStop();
            tiles[changed[i]] = bake(changed[i]);
            const std::scoped_lock lock(reporting_);
            report(lerp(start, until, static_cast<double>(++done) / static_cast<double>(changed.size())));
        });
        checkStop();
        report(until);
        return tiles;
    }

    void report(double share) {
        if (options_.progress && (share >= reported_ + 0.01 || (share == 1 && reported_ < 1))) {
            options_.progress(reported_ = share);
        }
        share_ = share;
    }

    void checkStop() const {
        if (options_.stop.stop_requested()) {
            throw BakeCancelled();
        }
    }

private:
    const BakeOptions& options_;
    std::mutex reporting_;
    double share_ = 0;
    double reported_ = 0;
};

Body walkerOf(const NavMeshSpec& spec) {
    return {as<Fixed>(spec.radius), as<Fixed>(spec.height), as<Fixed>(spec.step),
            as<Fixed>(gradeAtDegrees(spec.slope))};
}

/// A traced wall is straightened over its whole tile, and so depends on the cells all round that tile.
std::vector<Hash> navMeshKeys(const World& world, const std::vector<Hash>& cellKeys) {
    const WorldData& data = world.data();
    const Body& walker = data.navMesh.walker;
    const Column tiles = navMeshTiles(data.lattice);
    std::vector<Hash> keys(static_cast<std::size_t>(tiles.x) * tiles.y);
    for (std::size_t index = 0; index < keys.size(); ++index) {
        const auto add = [&](const auto& items) {
            keys[index] = hashBytes(std::as_bytes(std::span(items)), keys[index]);
        };
        const Box2x reach = navMeshTileReach(data, index);
        add(std::array{walker.radius, walker.height, walker.step, walker.slope});
        data.lattice.forTiles(reach.grown(data.lattice.cellSize() * tileSide),
                              [&](TileId tile) { add(std::array{cellKeys[indexOf(tile)]}); });
        data.lattice.forTiles(reach, [&](TileId tile) {
            for (const Solid* solid : world.surfaces().solids(tile)) {
                add(solid->outline);
                add(std::array{solid->bottom, solid->top});
            }
        });
        world.allGates().forEachIn(reach.grown(walker.radius),
                                   [&](const SharedFootprint& gate) { add(std::array{gate->hash()}); });
    }
    return keys;
}

std::vector<Hash> cellKeysOf(const DrawnShapes& shapes, Hash baseMapKey, const WorldData& world,
                             const MapSpec& map) {
    std::vector<Hash> keys = shapes.tileKeys(baseMapKey);
    if (!map.sculpting.empty()) {
        keyByHeights(keys, world.lattice, world.scenery->terrain);
    }
    return keys;
}

/// Returns the tiles alone, and merges what they had no room for into one warning.
template <typename Tile>
std::vector<std::shared_ptr<const Tile>> unpack(const std::vector<BakedTile<Tile>>& baked,
                                                Problems& warnings) {
    const auto hasLoss = [](const BakedTile<Tile>& each) { return !each.loss.empty(); };
    if (const auto first = std::ranges::find_if(baked, hasLoss); first != baked.end()) {
        const auto others = std::ranges::count_if(baked, hasLoss) - 1;
        warnings.push_back({{},
                            "map",
                            first->loss + (others > 0 ? fmt::format(" (and in {} more places)", others) : ""),
                            Severity::Warning});
    }
    std::vector<std::shared_ptr<const Tile>> tiles(baked.size());
    std::ranges::transform(baked, tiles.begin(), &BakedTile<Tile>::tile);
    return tiles;
}

template <typename Tile>
std::vector<BakedTile<Tile>> withNoLoss(const std::vector<std::shared_ptr<const Tile>>& tiles) {
    std::vector<BakedTile<Tile>> baked(tiles.size());
    std::ranges::transform(tiles, baked.begin(), [](const auto& tile) { return BakedTile<Tile>{tile}; });
    return baked;
}

} // namespace

struct Baker::Memory {
    Hash baseMapKey{};
    std::optional<BaseMap> baseMap;
    /// The base map's ground before any sculpting.
    Heightmap bareTerrain;
    bool bareIsLevel = false;
    std::vector<Hash> cellKeys;
    std::vector<Hash> navMeshKeys;
    std::vector<BakedTile<CellTile>> cells;
    std::vector<BakedTile<NavMeshTile>> navMesh;
    Problems warnings;

    World build(const MapSpec& map, const MapFiles& files, Hash key, TileRunner& runner) {
        const bool isNewBase = !baseMap || key != baseMapKey;
        if (isNewBase) {
            baseMap = loadBaseMap(map, files);
            baseMapKey = key;
            bareTerrain = baseMap->scenery.terrain;
            bareIsLevel = baseMap->scenery.groundPlane;
        }
        BaseMap& base = *baseMap;
        const bool liftsPlane = bareIsLevel && !map.sculpting.empty();
        base.scenery.groundPlane = bareIsLevel && !liftsPlane;
        base.scenery.terrain = liftsPlane ? levelHeightmap(base.lattice.bounds()) : bareTerrain;
        if (!base.scenery.terrain.empty()) {
            checkSculpting(map, base.origin, base.scenery.terrain);
            for (const SculptStroke& stroke : map.sculpting) {
                runner.checkStop();
                sculpt(base.scenery.terrain, stroke, base.origin.xy());
            }
        }
        checkDrawnShapes(map, base.origin, base.lattice);
        Masonry masonry = masonryOf(map, base);
        const DrawnShapes shapes(map, base.origin, base.lattice, std::move(masonry.blocks));
        WorldData data;
        data.origin = base.origin;
        data.lattice = base.lattice;
        data.areas = shapes.areaKinds();
        data.navMesh.walker = walkerOf(map.navMesh);
        const auto scenery = std::make_shared<Scenery>(base.scenery);
        for (const SolidBlock& block : shapes.blocks()) {
            block.addTo(scenery->mesh);
        }
        data.scenery = scenery;

        std::vector<Hash> newCellKeys = cellKeysOf(shapes, key, data, map);
        const auto bakeTile = [&](TileId tile) { return bakeCells(base, shapes.in(tile), tile); };
        if (isNewBase) {
            checkLikelyCellCount(base.lattice,
                                 [&](TileId tile) { return bakeTile(tile).tile->cells.size(); });
        }
        std::atomic<std::size_t> cellsBaked = 0;
        std::vector newCells =
            runner.run(newCellKeys, cellKeys, cells, map.meshes.empty() ? 0.2 : 0.6, [&](std::size_t tile) {
                auto baked = bakeTile(static_cast<TileId>(tile));
                checkCellCount(cellsBaked += baked.tile->cells.size());
                return baked;
            });
        Problems found = base.warnings;
        std::ranges::move(masonry.warnings, std::back_inserter(found));
        data.tiles = unpack(newCells, found);
        // Tiles that were kept count too.
        checkCellCount(cellCountOf(data));
        std::ranges::move(standWalls(data, map, base, shapes), std::back_inserter(found));

        const World withoutNavMesh(data);
        std::vector<Hash> newNavMeshKeys = muster::navMeshKeys(withoutNavMesh, newCellKeys);
        navMesh = runner.run(newNavMeshKeys, navMeshKeys, navMesh, 1,
                             [&](std::size_t tile) { return bakeNavMeshTile(withoutNavMesh, tile); });
        navMeshKeys = std::move(newNavMeshKeys);
        cells = std::move(newCells);
        cellKeys = std::move(newCellKeys);
        data.navMesh.tiles = unpack(navMesh, found);
        warnings = std::move(found);
        return World(std::move(data));
    }

    /// For a world from the cache. A world with warnings is never cached, so its tiles have none.
    void remember(const World& world, std::vector<Hash> keys) {
        navMeshKeys = muster::navMeshKeys(world, keys);
        cellKeys = std::move(keys);
        cells = withNoLoss(world.data().tiles);
        navMesh = withNoLoss(world.data().navMesh.tiles);
    }
};

Baker::Baker() : memory_(std::make_unique<Memory>()) {}
Baker::~Baker() = default;

const Problems& Baker::warnings() const {
    return memory_->warnings;
}

World Baker::bake(const MapSpec& map, const BakeOptions& options) {
    const MapFiles files(map);
    const Hash baseMapKey = files.hashByContent(baseMapSpec(map));
    TileRunner runner(options);
    memory_->warnings.clear();
    // After a bake on the same base map, redoing a few tiles is quicker than the disk.
    const bool usesCache =
        !options.cacheFolder.empty() && (!memory_->baseMap || baseMapKey != memory_->baseMapKey);
    const Hash key = usesCache ? files.hashByContent(map) : Hash{};
    if (const std::optional<World> cached =
            usesCache ? readCachedWorld(options.cacheFolder, key) : std::nullopt) {
        // The keys of tiles with masonry need the base map, which has not been read.
        if (map.ramparts.empty()) {
            const DrawnShapes shapes(map, cached->origin(), cached->data().lattice);
            memory_->remember(*cached, cellKeysOf(shapes, baseMapKey, cached->data(), map));
        }
        runner.report(1);
        return *cached;
    }
    const auto start = std::chrono::steady_clock::now();
    World world = memory_->build(map, files, baseMapKey, runner);
    // A map with warnings is baked each time, so that they are given each time.
    if (usesCache && memory_->warnings.empty() &&
        std::chrono::steady_clock::now() - start >= options.leastCachedTime) {
        cacheWorld(options.cacheFolder, key, world);
    }
    return world;
}

World bakeWorld(const MapSpec& map, const BakeOptions& options) {
    return Baker().bake(map, options);
}

} // namespace muster
