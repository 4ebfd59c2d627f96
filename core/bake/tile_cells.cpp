#include "core/bake/tile_cells.h"

#include "core/bake/voxels.h"
#include "core/world/outline.h"

namespace muster {
namespace {

/// A heightmap has one known surface in each column, so it needs no voxels and no traces.
CellTile groundCells(const Landscape& land, TileId id) {
    const Heightmap& terrain = land.scenery.terrain;
    if (terrain.empty()) {
        return land.scenery.groundPlane ? CellTile{std::vector(tileColumns, Cell{.height = 0}), true}
                                        : CellTile{};
    }
    CellTile tile{std::vector<Cell>(tileColumns), true};
    const float half = as<float>(land.lattice.cellSize()) / 2;
    const Vec2<float> far = terrain.vertex(terrain.columns - 1, terrain.rows - 1).xy();
    for (int slot = 0; slot < tileColumns; ++slot) {
        const Column column = columnOf(cellInTile(land.lattice.firstColumn(id), slot));
        const Vec2<float> at = as<float>(land.lattice.centreOf(column));
        const Vec2<float> low{max(at.x - half, terrain.corner.x), max(at.y - half, terrain.corner.y)};
        const Vec2<float> high{min(at.x + half, far.x), min(at.y + half, far.y)};
        if (low.x <= high.x && low.y <= high.y) {
            const Vec2<float> rise{terrain.heightAt({high.x, at.y}) - terrain.heightAt({low.x, at.y}),
                                   terrain.heightAt({at.x, high.y}) - terrain.heightAt({at.x, low.y})};
            tile.cells[slot] = cellOnPlane(terrain.heightAt(at), {rise.x / max(high.x - low.x, 0.01F),
                                                                  rise.y / max(high.y - low.y, 0.01F)});
        }
    }
    return tile;
}

TriangleMesh trianglesIn(const Landscape& land, const TileShapes& shapes, TileId id) {
    TriangleMesh mesh;
    for (const std::uint32_t triangle : land.trianglesByTile[indexOf(id)]) {
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        for (const std::uint32_t corner : land.scenery.mesh.triangles[triangle]) {
            mesh.vertices.push_back(land.scenery.mesh.vertices[corner]);
        }
        mesh.triangles.push_back({first, first + 1, first + 2});
    }
    for (const SolidBlock* block : shapes.blocks) {
        block->addTo(mesh);
    }
    return mesh;
}

void paint(CellTile& tile, const AreaPatch& patch, const std::bitset<tileColumns>& inside) {
    for (std::size_t slot = 0; slot < tile.cells.size(); ++slot) {
        Cell& cell = tile.cells[slot];
        const double height = cell.height.toDouble();
        const bool meant = patch.heights ? height >= patch.heights->low && height <= patch.heights->high
                                         : slot < tileColumns;
        if (meant && cell.exists() && inside[slot % tileColumns]) {
            cell.area = patch.area;
        }
    }
}

} // namespace

Cell cellOnPlane(float height, Vec2<float> gradient) {
    constexpr float steepest = 7.9F;
    const float slope = length(gradient);
    const auto packed = [&](float rise) {
        return static_cast<std::int16_t>(
            slope > steepest ? 0 : std::lround(rise * (Fixed::one >> Cell::gradientShift)));
    };
    return {.height = as<Fixed>(height),
            .gradientX = packed(gradient.x),
            .gradientY = packed(gradient.y),
            .steepness = slope > steepest ? Cell::sheer
                                          : static_cast<std::uint8_t>(
                                                slope * (Fixed::one >> Cell::steepnessShift) + 0.01F)};
}

std::shared_ptr<const CellTile> bakeCells(const Landscape& land, const TileShapes& shapes, TileId tile) {
    const bool meshed = !shapes.blocks.empty() || !land.trianglesByTile[indexOf(tile)].empty();
    if (land.scenery.groundPlane && !meshed && shapes.areas.empty()) {
        static const auto level = std::make_shared<const CellTile>(groundCells(land, tile));
        return level;
    }
    CellTile cells = groundCells(land, tile);
    if (meshed) {
        cells = voxelise(land.lattice, tile, cells, trianglesIn(land, shapes, tile), shapes.blocks);
    }
    for (const AreaPatch* patch : shapes.areas) {
        paint(cells, *patch, columnsInside(patch->outline, land.lattice, tile));
    }
    return std::make_shared<CellTile>(std::move(cells));
}

} // namespace muster
