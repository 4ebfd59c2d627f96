// The baked data, indexed by tile: what is the same for every body. It leaves out gates, which are
// footprints.
#pragma once

#include "core/base/assert.h"
#include "core/world/wall.h"

#include <span>

namespace muster {

class Surfaces {
public:
    explicit Surfaces(WorldData data);

    const WorldData& data() const { return data_; }
    const Lattice& lattice() const { return data_.lattice; }
    const CellTile& tile(TileId id) const {
        MUSTER_ASSERT(indexOf(id) < data_.tiles.size());
        return *data_.tiles[indexOf(id)];
    }

    const Cell& cell(CellId id) const {
        MUSTER_ASSERT(id != CellId::None);
        return tile(lattice().tileOf(id)).cells[slotOf(id)];
    }
    Vec3x centreOf(CellId id) const { return withHeight(lattice().centreOf(columnOf(id)), cell(id).height); }

    /// The height of a cell's plane at a point in or near it.
    Fixed heightAt(CellId id, Vec2x point) const {
        const Cell& at = cell(id);
        return at.height + narrowed(wideDot(at.gradient(), point - lattice().centreOf(columnOf(id))));
    }

    /// Visits `(CellId, const Cell&)` from the lowest up.
    template <typename Visit>
    void forCells(Column column, Visit visit) const {
        const std::vector<Cell>& cells = tile(lattice().tileOf(column)).cells;
        int layer = 0;
        for (std::size_t slot = slotOf(column, 0); slot < cells.size() && cells[slot].exists();
             slot += tileColumns) {
            visit(cellId(column, layer++), cells[slot]);
        }
    }

    /// The cell in a point's column whose height is nearest the point's.
    CellId nearestCell(Vec3x point) const;

    /// The highest cell that a body is on or above, or the bedrock if it has sunk into that.
    CellId cellUnder(Vec3x feet, const Body& body) const;

    /// Whether the whole map, or one tile, is a plane at z = 0.
    bool isLevel() const { return level_; }
    bool isLevel(TileId id) const { return bins_[indexOf(id)].level; }

    /// Whether a tile is one whole layer of one area.
    bool isOneArea(TileId id) const { return bins_[indexOf(id)].oneArea; }

    /// The exact walls whose middles lie in a tile. None reaches past the next tile.
    std::span<const Wall> drawnWalls(TileId id) const { return bins_[indexOf(id)].walls; }

    /// The solids whose boxes touch a tile.
    std::span<const Solid* const> solids(TileId id) const { return bins_[indexOf(id)].solids; }
    Fixed lowestSolidTop(TileId id) const { return bins_[indexOf(id)].lowestTop; }
    Fixed lowestSolidTop() const { return lowestTop_; }

private:
    struct Bin {
        std::vector<Wall> walls;
        std::vector<const Solid*> solids;
        Fixed lowestTop = skyHeight;
        bool oneArea = false;
        bool level = false;
    };

    void classifyTiles();
    void addEdge(const Edge& edge);

    WorldData data_;
    std::vector<Bin> bins_;
    Fixed lowestTop_ = skyHeight;
    bool level_ = true;
};

/// Whether a body that stood at this height inside the solid's outline would be in the solid.
inline bool obstructs(const Solid& solid, Fixed feet, const Body& body) {
    return feet + body.step < solid.top && feet + body.height > solid.bottom;
}

} // namespace muster
