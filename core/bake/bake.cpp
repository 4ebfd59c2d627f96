#include "core/bake/bake.h"

#include "core/bake/solids.h"
#include "core/scenario/files.h"
#include "core/world/world_check.h"

namespace muster {

struct Baker::Memory {
    Problems warnings;
};

Baker::Baker() : memory_(std::make_unique<Memory>()) {}
Baker::~Baker() = default;

const Problems& Baker::warnings() const {
    return memory_->warnings;
}

World Baker::bake(const MapSpec& map, const BakeOptions& options) {
    memory_->warnings.clear();
    std::optional<GridFile> grid;
    Bounds bounds = map.bounds.value_or(Bounds{});
    if (map.grid) {
        const std::filesystem::path& file = map.grid->file.path;
        grid = blamingFile(file, [&] { return parseGrid(readFile(file, std::size_t{128} << 20U)); });
        bounds = map.bounds.value_or(
            Bounds{{}, {grid->columns * map.grid->cellSize, grid->rows * map.grid->cellSize}});
    }
    const double extent = std::max(bounds.size().x, bounds.size().y);
    if (extent > limits::mapExtent) {
        throw InputError({}, "map", "is wider than the limit of 16000 m");
    }
    int cellShift = extent <= 128 ? finestCellShift : finestCellShift + 1;
    while (std::ldexp(maxColumnsAcross - 2, cellShift - Fixed::fractionBits) < extent) {
        ++cellShift;
    }
    WorldData world;
    world.origin = withHeight(bounds.centre(), 0);
    const Vec2x half = as<Fixed>(bounds.size() / 2.0);
    world.lattice = Lattice({-half, half}, cellShift);
    world.tiles.assign(world.lattice.tileCount(), std::make_shared<CellTile>(CellTile{
                                                      std::vector(tileColumns, Cell{.height = 0}), true}));
    world.scenery = std::make_shared<Scenery>(Scenery{true, {}, {}});
    if (grid) {
        addGridWalls(world, *grid, map.grid->cellSize, 0, 3);
    }
    for (const Obstacle& obstacle : map.obstacles) {
        addSolid(world, {localOutline(world, obstacle.polygon), 0, as<Fixed>(obstacle.height)});
    }
    if (options.progress) {
        options.progress(1);
    }
    return World(std::move(world));
}

World bakeWorld(const MapSpec& map, const BakeOptions& options) {
    return Baker().bake(map, options);
}

} // namespace muster
