#include "core/bake/tile_cells.h"

#include "core/bake/voxels.h"
#include "core/world/outline.h"

#include <fmt/core.h>

namespace muster {
namespace {

/// A heightmap has one known surface in each column, so it needs no voxels and no traces.
CellTile groundCells(const BaseMap& baseMap, TileId id) {
    const Heightmap& terrain = baseMap.scenery.terrain;
    if (terrain.empty()) {
        return baseMap.scenery.groundPlane ? CellTile{std::vector(tileColumns, Cell{.height = 0}), true}
                                           : CellTile{};
    }
    CellTile tile{std::vector<Cell>(tileColumns), true};
    const float half = as<float>(baseMap.lattice.cellSize()) / 2;
    const Vec2<float> farCorner = terrain.vertex(terrain.columns - 1, terrain.rows - 1).xy();
    for (int slot = 0; slot < tileColumns; ++slot) {
        const Column column = columnOf(cellInTile(baseMap.lattice.firstColumn(id), slot));
        const Vec2<float> at = as<float>(baseMap.lattice.centreOf(column));
        const Vec2<float> low{max(at.x - half, terrain.corner.x), max(at.y - half, terrain.corner.y)};
        const Vec2<float> high{min(at.x + half, farCorner.x), min(at.y + half, farCorner.y)};
        if (low.x <= high.x && low.y <= high.y) {
            const Vec2<float> rise{terrain.heightAt({high.x, at.y}) - terrain.heightAt({low.x, at.y}),
                                   terrain.heightAt({at.x, high.y}) - terrain.heightAt({at.x, low.y})};
            tile.cells[slot] = cellOnPlane(terrain.heightAt(at), {rise.x / max(high.x - low.x, 0.01F),
                                                                  rise.y / max(high.y - low.y, 0.01F)});
        }
    }
    return tile;
}

TriangleMesh trianglesIn(const BaseMap& baseMap, const TileShapes& shapes, TileId id) {
    TriangleMesh mesh;
    for (const std::uint32_t triangle : baseMap.trianglesByTile[indexOf(id)]) {
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        for (const std::uint32_t corner : baseMap.scenery.mesh.triangles[triangle]) {
            mesh.vertices.push_back(baseMap.scenery.mesh.vertices[corner]);
        }
        mesh.triangles.push_back({first, first + 1, first + 2});
    }
    for (const SolidBlock* block : shapes.blocks) {
        block->addTo(mesh);
    }
    return mesh;
}

/// Brings a tile down to the layers that a cell's id can count, by filling the gaps that matter least.
/// Returns what that loses, if a small body could have stood there.
std::string fitLayers(CellTile& tile, const BaseMap& baseMap, TileId id) {
    constexpr Fixed lowestStorey = 1;
    if (tile.layers() <= maxLayers) {
        return {};
    }
    const auto room = [](const Cell& cell) {
        return cell.steepness == Cell::sheer ? Fixed(0) : cell.ceiling() - cell.height;
    };
    std::string loss;
    for (int slot = 0; slot < tileColumns; ++slot) {
        const Column column = columnOf(cellInTile(baseMap.lattice.firstColumn(id), slot));
        const Vec2d at = as<double>(baseMap.lattice.centreOf(column)) + baseMap.origin.xy();
        std::vector<Cell> cells;
        for (std::size_t i = slot; i < tile.cells.size() && tile.cells[i].exists(); i += tileColumns) {
            cells.push_back(tile.cells[i]);
        }
        const auto storeys =
            std::ranges::count_if(cells, [&](const Cell& cell) { return room(cell) >= lowestStorey; });
        // A tile at the edge has columns beyond the map, where nobody goes.
        const bool onMap = baseMap.lattice.has(column);
        if (onMap && storeys > maxLayers) {
            throw InputError(
                {}, "map",
                fmt::format("has {} storeys at ({:.1f}, {:.1f}), the ground included, and the limit is {}",
                            storeys, at.x, at.y, maxLayers));
        }
        while (cells.size() > maxLayers) {
            const auto tightest = std::ranges::min_element(cells, {}, room);
            if (onMap && loss.empty() && room(*tightest) > 0) {
                loss = fmt::format("has more than {} surfaces at ({:.1f}, {:.1f}), so some with under {} m "
                                   "of headroom are filled in",
                                   maxLayers, at.x, at.y, lowestStorey.floor());
            }
            cells.erase(tightest);
        }
        cells.resize(maxLayers);
        for (std::size_t layer = 0; layer < cells.size(); ++layer) {
            tile.cells[layer * tileColumns + slot] = cells[layer];
        }
    }
    tile.cells.resize(std::size_t{maxLayers} * tileColumns);
    tile.cells.shrink_to_fit();
    return loss;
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

BakedTile<CellTile> bakeCells(const BaseMap& baseMap, const TileShapes& shapes, TileId tile) {
    const bool meshed = !shapes.blocks.empty() || !baseMap.trianglesByTile[indexOf(tile)].empty();
    if (baseMap.scenery.groundPlane && !meshed && shapes.areas.empty()) {
        static const auto level = std::make_shared<const CellTile>(groundCells(baseMap, tile));
        return {level};
    }
    CellTile cells = groundCells(baseMap, tile);
    std::string loss;
    if (meshed) {
        cells = voxelise(baseMap.lattice, tile, cells, trianglesIn(baseMap, shapes, tile), shapes.blocks);
        loss = fitLayers(cells, baseMap, tile);
    }
    for (const AreaPatch* patch : shapes.areas) {
        paint(cells, *patch, columnsInside(patch->outline, baseMap.lattice, tile));
    }
    return {std::make_shared<CellTile>(std::move(cells)), std::move(loss)};
}

} // namespace muster
