#include "core/navigation/nav_tile.h"

#include "core/navigation/faces.h"
#include "core/world/outline.h"

#include <map>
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
    NavTileBuilder(const Mobility& mobility, TileId id, NavTile start = {})
        : mobility_(mobility),
          lattice_(mobility.lattice()),
          id_(id),
          first_(lattice_.firstColumn(id)),
          cells_(mobility.surfaces().tile(id).cells),
          storeys_(mobility.wallIndex().tile(id).storeys),
          tile_(std::move(start)),
          coverOf_(cells_.size()) {}

    NavTile build(std::span<const Wall> walls) && {
        openStandableCells();
        closeSolids();
        if (storeys_) {
            linkStoreys();
        }
        for (const Wall& wall : walls) {
            applyWall(wall);
        }
        findFaces(tile_, coverOf_);
        return std::move(tile_);
    }

    /// They come in order of id.
    NavTile cover(std::span<const SharedFootprint> footprints) && {
        for (const SharedFootprint& footprint : footprints) {
            applyFootprint(footprint);
        }
        findFaces(tile_, coverOf_);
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
            tile_.cells[slot] = {.face = open ? std::uint16_t{0} : NavCell::closed, .area = cell.area};
        }
    }

    void closeSolids() {
        for (const Solid* solid : mobility_.surfaces().solids(id_)) {
            const auto inside = columnsInside(solid->outline, lattice_, id_);
            for (std::size_t slot = 0; slot < cells_.size(); ++slot) {
                if (inside[slot % tileColumns] && obstructs(*solid, cells_[slot].height, mobility_.body())) {
                    tile_.cells[slot].face = NavCell::closed;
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

    /// Visits the tile's columns that something in `box` could change.
    void forColumnsNear(const Box2x& box, const auto& visit) const {
        const Box2x area = box.grown(wallInfluence(mobility_));
        const Box2x centres{lattice_.centreOf(first_),
                            lattice_.centreOf(first_ + Column{tileSide - 1, tileSide - 1})};
        lattice_.forColumns({centres.nearestTo(area.low), centres.nearestTo(area.high)}, visit);
    }

    static void noteWall(NavCell& cell, Fixed spare) {
        cell.spare =
            static_cast<std::uint8_t>(std::clamp(spare.raw() >> NavCell::spareShift, 0, int{cell.spare}));
    }

    void applyWall(const Wall& wall) {
        const Fixed radius = mobility_.wallIndex().minDistance(wall, mobility_.body().radius) - fitTolerance;
        const Fixed influence = wallInfluence(mobility_);
        forColumnsNear(wall.box(), [&](Column column) {
            const Vec2x centre = lattice_.centreOf(column);
            if (wall.squaredDistance(centre) >= wideSquare(influence)) {
                return;
            }
            const Fixed spare = wall.distance(centre) - radius;
            for (int slot = slotOf(column, 0); slot < std::ssize(cells_); slot += tileColumns) {
                NavCell& cell = tile_.cells[slot];
                if (!cell.isOpen() ||
                    !wall.blocks(withHeight(centre, cells_[slot].height), mobility_.body(), storeys_)) {
                    continue;
                }
                cell.face = spare < 0 ? NavCell::closed : cell.face;
                noteWall(cell, spare);
                for (int way = 0; way < 8 && spare >= 0 && spare < lattice_.cellSize() * halfDiagonal;
                     ++way) {
                    if (barsStep(wall, column, way, radius)) {
                        cell.link(way, NavCell::noLink);
                    }
                }
            }
        });
    }

    bool barsStep(const Wall& wall, Column column, int way, Fixed radius) const {
        const Vec2x a = lattice_.centreOf(column);
        const Vec2x b = lattice_.centreOf(column + compass[way]);
        const Fixed stepLength = lattice_.cellSize() * (way < 4 ? Fixed(1) : Fixed(std::numbers::sqrt2));
        return pinches(wall.from, a, b, stepLength, radius) || pinches(wall.to, a, b, stepLength, radius) ||
               wall.isCrossedBy(a, b);
    }

    /// It covers cells and keeps their links, so that a route can lead through it. A step that squeezes past
    /// its corner is cut.
    void applyFootprint(const SharedFootprint& footprint) {
        const Fixed radius = mobility_.body().radius - fitTolerance;
        // No step can then cross it without ending on a covered cell, however thin it and the body are.
        const Fixed reach = max(radius, lattice_.cellSize() * halfDiagonal);
        forColumnsNear(footprint->box, [&](Column column) {
            const Fixed distance = footprint->distanceTo(lattice_.centreOf(column));
            for (int slot = slotOf(column, 0); slot < std::ssize(cells_); slot += tileColumns) {
                NavCell& cell = tile_.cells[slot];
                if (!cell.isOpen() || !footprint->obstructs(cells_[slot].height, mobility_.body())) {
                    continue;
                }
                noteWall(cell, distance - radius);
                if (distance >= reach) {
                    cutStepsPast(*footprint, cell, column, distance - radius, reach);
                } else {
                    coverOf_[slot] = coverWith(coverOf_[slot], footprint);
                }
            }
        });
    }

    void cutStepsPast(const Footprint& footprint, NavCell& cell, Column column, Fixed spare,
                      Fixed reach) const {
        const Fixed radius = mobility_.body().radius - fitTolerance;
        for (int way = 0; way < 8 && spare < lattice_.cellSize() * halfDiagonal; ++way) {
            const auto bars = [&](const Wall& wall) { return barsStep(wall, column, way, radius); };
            if (std::ranges::any_of(footprint.walls, bars) &&
                footprint.distanceTo(lattice_.centreOf(column + compass[way])) >= reach) {
                cell.link(way, NavCell::noLink);
            }
        }
    }

    CoverIndex coverWith(CoverIndex before, const SharedFootprint& footprint) {
        // Where this many overlap, one more changes no route that matters, and the lists must stay short.
        constexpr std::size_t deepestCover = 8;
        const auto [known, isNew] = extended_.try_emplace({before, footprint->id}, before);
        Cover cover = isNew && before != CoverIndex::None ? tile_.covers[indexOf(before) - 1] : Cover();
        if (isNew && cover.size() < deepestCover) {
            cover.push_back(footprint);
            tile_.covers.push_back(std::move(cover));
            known->second = static_cast<CoverIndex>(tile_.covers.size());
        }
        return known->second;
    }

    /// In cells, rounded up: no point of a step is further than this from both its ends.
    static constexpr Fixed halfDiagonal = 0.72;

    const Mobility& mobility_;
    const Lattice& lattice_;
    TileId id_;
    Column first_;
    const std::vector<Cell>& cells_;
    bool storeys_;
    NavTile tile_;
    /// By slot.
    std::vector<CoverIndex> coverOf_;
    std::map<std::pair<CoverIndex, FootprintId>, CoverIndex> extended_;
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
    return max(mobility.body().radius, cell * max(contourTolerance, Fixed(0.75))) + Mobility::cornerMargin +
           cell * 0.75;
}

SharedNavTile buildNavTile(const Mobility& mobility, TileId tile) {
    std::vector<Wall> walls;
    mobility.wallIndex().forWallsIn(mobility.lattice().boxOf(tile).grown(wallInfluence(mobility)),
                                    [&](const Wall& wall) { walls.push_back(wall); });
    if (walls.empty() && isOpenPlain(mobility, tile)) {
        static const auto plain = std::make_shared<const NavTile>(NavTile{
            std::vector<NavCell>(tileColumns), {{.low = {}, .high = {tileSide - 1, tileSide - 1}}}, {}});
        return plain;
    }
    return std::make_shared<NavTile>(NavTileBuilder(mobility, tile).build(walls));
}

SharedNavTile coverNavTile(const SharedNavTile& baked, const Mobility& mobility, TileId tile) {
    std::vector<SharedFootprint> footprints;
    mobility.world().footprints().forEachIn(
        mobility.lattice().boxOf(tile).grown(wallInfluence(mobility)), [&](const SharedFootprint& footprint) {
            if (!mobility.flies() || gateOf(footprint->id) != GateId::None) {
                footprints.push_back(footprint);
            }
        });
    if (footprints.empty() || baked->cells.empty()) {
        return baked;
    }
    std::ranges::sort(footprints, {}, &Footprint::id);
    return std::make_shared<NavTile>(NavTileBuilder(mobility, tile, *baked).cover(footprints));
}

} // namespace muster
