#include "core/navigation/nav_tile.h"

#include "core/world/outline.h"

#include <numbers>

namespace muster {
namespace {

/// A cell exactly one radius from a wall is open, whatever the rounding.
constexpr Fixed fitTolerance = 0.001;

/// Whether `corner` is nearer than `radius` to the inside of the step from `a` to `b`.
bool pinches(Vec2x corner, Vec2x a, Vec2x b, Fixed stepLength, Fixed radius) {
    return wideDot(corner - a, b - a) > 0 && wideDot(corner - b, a - b) > 0 &&
           std::abs(wideCross(b - a, corner - a)) < std::int64_t{radius.raw()} * stepLength.raw();
}

class NavTileBuilder {
public:
    NavTileBuilder(const Mobility& mobility, TileId id)
        : mobility_(mobility),
          lattice_(mobility.lattice()),
          id_(id),
          first_(lattice_.firstColumn(id)),
          cells_(mobility.surfaces().tile(id).cells),
          storeys_(mobility.wallIndex().tile(id).storeys) {}

    NavTile build(std::span<const Wall> walls) && {
        openStandableCells();
        closeSolids();
        if (storeys_) {
            linkStoreys();
        }
        for (const Wall& wall : walls) {
            applyWall(wall);
        }
        keepMutualLinks();
        findRegions();
        tile_.plain = walls.empty() && !storeys_ && mobility_.surfaces().isOneArea(id_) &&
                      std::ranges::all_of(tile_.cells, &NavCell::isOpen) && tile_.regions == 1;
        return std::move(tile_);
    }

private:
    void openStandableCells() {
        tile_.cells.resize(cells_.size());
        for (int slot = 0; slot < std::ssize(cells_); ++slot) {
            const Cell& cell = cells_[slot];
            const bool open =
                mobility_.wallIndex().walkLimits().standsOn(cell) && mobility_.weight(cell.area) > 0 &&
                lattice_.bounds().contains(lattice_.centreOf(columnOf(cellInTile(first_, slot))));
            tile_.cells[slot] = {.region = open ? unassigned : NavCell::closed, .area = cell.area};
        }
    }

    void closeSolids() {
        for (const Solid* solid : mobility_.surfaces().solids(id_)) {
            const auto inside = columnsInside(solid->outline, lattice_, id_);
            for (std::size_t slot = 0; slot < cells_.size(); ++slot) {
                if (inside[slot % tileColumns] &&
                    obstructs(*solid, cells_[slot].height, mobility_.body(), mobility_.open())) {
                    tile_.cells[slot].region = NavCell::closed;
                }
            }
        }
    }

    /// With one storey every step leads to layer 0, and the walls alone say which cannot be taken.
    void linkStoreys() {
        const auto step = [&](CellId from, int way) {
            return from == CellId::None
                       ? from
                       : mobility_.wallIndex().walkLimits().stepFrom(mobility_.surfaces(), from, way);
        };
        const auto layer = [](CellId cell) { return cell == CellId::None ? NavCell::noLink : layerOf(cell); };
        for (int slot = 0; slot < std::ssize(cells_); ++slot) {
            if (!tile_.isOpen(slot)) {
                continue;
            }
            std::array<CellId, 4> beside{};
            for (int way = 0; way < 4; ++way) {
                beside[way] = step(cellInTile(first_, slot), way);
                tile_.cells[slot].link(way, layer(beside[way]));
            }
            for (int way = 0; way < 4; ++way) {
                const int left = (way + 1) % 4;
                const CellId corner = step(beside[way], left);
                tile_.cells[slot].link(way + 4,
                                       layer(corner != CellId::None ? corner : step(beside[left], way)));
            }
        }
    }

    void applyWall(const Wall& wall) {
        const Fixed radius = mobility_.wallIndex().minDistance(wall, mobility_.body().radius) - fitTolerance;
        const Fixed influence = wallInfluence(mobility_);
        const Box2x near = wall.box().grown(influence);
        const Box2x centres{lattice_.centreOf(first_),
                            lattice_.centreOf(first_ + Column{tileSide - 1, tileSide - 1})};
        lattice_.forColumns({centres.nearestTo(near.low), centres.nearestTo(near.high)}, [&](Column column) {
            const Vec2x centre = lattice_.centreOf(column);
            const std::int64_t squared = wall.squaredDistance(centre);
            if (squared >= wideSquare(influence)) {
                return;
            }
            for (int slot = slotOf(column, 0); slot < std::ssize(cells_); slot += tileColumns) {
                NavCell& cell = tile_.cells[slot];
                if (!cell.isOpen() || !wall.blocks(withHeight(centre, cells_[slot].height), mobility_.body(),
                                                   mobility_.open(), storeys_)) {
                    continue;
                }
                if (squared < wideSquare(radius)) {
                    cell.region = NavCell::closed;
                } else {
                    cell.tight = cell.tight || squared < wideSquare(radius + Mobility::cornerMargin);
                    cutLinks(cell, column, wall, radius);
                }
            }
        });
    }

    void cutLinks(NavCell& cell, Column column, const Wall& wall, Fixed radius) const {
        const Vec2x a = lattice_.centreOf(column);
        for (int way = 0; way < 8; ++way) {
            const Vec2x b = lattice_.centreOf(column + compass[way]);
            const Fixed stepLength = lattice_.cellSize() * (way < 4 ? Fixed(1) : Fixed(std::numbers::sqrt2));
            if (pinches(wall.from, a, b, stepLength, radius) || pinches(wall.to, a, b, stepLength, radius) ||
                wall.isCrossedBy(a, b)) {
                cell.link(way, NavCell::noLink);
            }
        }
    }

    void keepMutualLinks() {
        for (int slot = 0; slot < std::ssize(cells_); ++slot) {
            if (tile_.isOpen(slot)) {
                tile_.forSteps(slot, [&](TileSlot other, int way) {
                    if (!tile_.isOpen(other) ||
                        tile_.cells[other].layerToward(oppositeWay(way)) != slot / tileColumns) {
                        tile_.cells[slot].link(way, NavCell::noLink);
                    }
                });
            }
        }
    }

    void findRegions() {
        tile_.leastWeight = Fixed::largest();
        Fixed greatestWeight = 0;
        std::vector<int> stack;
        const auto claim = [&](int slot) {
            NavCell& cell = tile_.cells[slot];
            if (cell.region == unassigned) {
                cell.region = static_cast<std::uint16_t>(tile_.regions);
                tile_.leastWeight = min(tile_.leastWeight, mobility_.weight(cell.area));
                greatestWeight = max(greatestWeight, mobility_.weight(cell.area));
                stack.push_back(slot);
            }
        };
        for (int seed = 0; seed < std::ssize(cells_); ++seed) {
            claim(seed);
            const bool found = !stack.empty();
            while (!stack.empty()) {
                const int slot = stack.back();
                stack.pop_back();
                tile_.forSteps(slot, [&](TileSlot other, int) { claim(other); });
            }
            tile_.regions += found ? 1 : 0;
        }
        tile_.weighsAlike = greatestWeight == tile_.leastWeight;
        if (tile_.regions == 0) {
            tile_.cells = std::vector<NavCell>();
        }
    }

    static constexpr std::uint16_t unassigned = NavCell::closed - 1;

    const Mobility& mobility_;
    const Lattice& lattice_;
    TileId id_;
    Column first_;
    const std::vector<Cell>& cells_;
    bool storeys_;
    NavTile tile_;
};

bool isOpenPlain(const Mobility& mobility, TileId id) {
    const Surfaces& surfaces = mobility.surfaces();
    if (!surfaces.solids(id).empty() || !surfaces.isOneArea(id) || mobility.wallIndex().tile(id).storeys) {
        return false;
    }
    // With no wall in it, a tile is walkable all over or not at all.
    const Cell& sample = surfaces.tile(id).cells.front();
    return mobility.weight(sample.area) == 1 && sample.area == AreaId::Plain &&
           mobility.wallIndex().walkLimits().standsOn(sample);
}

} // namespace

Fixed wallInfluence(const Mobility& mobility) {
    const Fixed cell = mobility.lattice().cellSize();
    return max(mobility.body().radius, cell * contourTolerance) + max(Mobility::cornerMargin, cell * 0.75);
}

std::shared_ptr<const NavTile> buildNavTile(const Mobility& mobility, TileId tile) {
    std::vector<Wall> walls;
    mobility.wallIndex().forWallsIn(mobility.lattice().boxOf(tile).grown(wallInfluence(mobility)),
                                    [&](const Wall& wall) { walls.push_back(wall); });
    if (walls.empty() && isOpenPlain(mobility, tile)) {
        static const auto shared = std::make_shared<const NavTile>(NavTile{
            .cells = std::vector<NavCell>(tileColumns), .regions = 1, .plain = true, .leastWeight = 1});
        return shared;
    }
    return std::make_shared<NavTile>(NavTileBuilder(mobility, tile).build(walls));
}

} // namespace muster
