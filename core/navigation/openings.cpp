#include "core/navigation/openings.h"

#include "core/platform/compiler.h"

namespace muster {
namespace {

constexpr int east = 0;
constexpr int north = 1;
constexpr int northEast = 4;
constexpr int northWest = 5;

class OpeningFinder {
public:
    OpeningFinder(const Mobility& mobility, std::span<const SharedNavTile> tiles, TileId tile)
        : mobility_(mobility),
          surfaces_(mobility.surfaces()),
          lattice_(mobility.lattice()),
          tiles_(tiles),
          tile_(tile) {}

    std::vector<Opening> find() && {
        const Column corner = lattice_.firstColumn(tile_);
        for (const TileFace& face : tiles_[indexOf(tile_)]->faces) {
            const Column low = corner + face.low;
            const Column high = corner + face.high;
            walkSide({high.x, low.y}, face.layer, high.y - low.y + 1, east);
            walkSide({low.x, high.y}, face.layer, high.x - low.x + 1, north);
            for (int x = low.x; x <= high.x; ++x) {
                tryDiagonal(cellId({x, high.y}, face.layer), northEast);
                tryDiagonal(cellId({x, high.y}, face.layer), northWest);
            }
            for (int y = low.y; y < high.y; ++y) {
                tryDiagonal(cellId({high.x, y}, face.layer), northEast);
                tryDiagonal(cellId({low.x, y}, face.layer), northWest);
            }
        }
        openings_.shrink_to_fit();
        return std::move(openings_);
    }

private:
    const NavTile& tileOf(CellId cell) const { return *tiles_[indexOf(lattice_.tileOf(cell))]; }
    const NavCell& at(CellId cell) const { return tileOf(cell).cells[slotOf(cell)]; }
    FaceInTile faceOf(CellId cell) const { return {lattice_.tileOf(cell), at(cell).face}; }
    bool isCovered(CellId cell) const { return tileOf(cell).faces[at(cell).face].cover != CoverIndex::None; }

    Fixed weightAt(CellId cell) const { return mobility_.weight(tileOf(cell).faces[at(cell).face].area); }

    /// A step that both of its cells agree on.
    MUSTER_ALWAYS_INLINE CellId step(CellId from, int way) const {
        if (from == CellId::None || at(from).layerToward(way) == NavCell::noLink ||
            !lattice_.has(columnOf(from) + compass[way])) {
            return CellId::None;
        }
        const CellId to = cellId(columnOf(from) + compass[way], at(from).layerToward(way));
        return tileOf(to).isOpen(slotOf(to)) && at(to).layerToward(oppositeWay(way)) == layerOf(from)
                   ? to
                   : CellId::None;
    }

    /// Adds an opening for each run of the side's cells that step into one face.
    void walkSide(Column start, int layer, int length, int way) {
        const Column along = compass[way == east ? north : east];
        const auto cellAt = [&](int index) {
            return cellId(start + Column{along.x * index, along.y * index}, layer);
        };
        for (int first = 0, last = 0; first < length; first = ++last) {
            const CellId beyond = step(cellAt(first), way);
            if (beyond == CellId::None) {
                continue;
            }
            const auto goesOn = [&](CellId next) {
                return next != CellId::None && faceOf(next) == faceOf(beyond);
            };
            while (last + 1 < length && goesOn(step(cellAt(last + 1), way))) {
                ++last;
            }
            addStraight(cellAt(first), cellAt(last), last - first, way);
        }
    }

    /// `first` is the southern or western of the cells, and `span` is the steps from it to `last`.
    void addStraight(CellId first, CellId last, int span, int way) {
        const int along = way == east ? north : east;
        OpeningEnd low = endAt(first, way, oppositeWay(along));
        OpeningEnd high = endAt(last, way, along);
        // In a narrow opening the two margins overlap, and routes take the middle.
        for (std::size_t side = 0; side < 2; ++side) {
            const auto coordinate = way == east ? &Vec2x::y : &Vec2x::x;
            if (Fixed& a = low.at[side].*coordinate, &b = high.at[side].*coordinate; a > b) {
                const Vec2x from = lattice_.centreOf(columnOf(first));
                const Vec2x to = lattice_.centreOf(columnOf(last));
                a = b = clamp(b + (a - b) * 0.5, from.*coordinate, to.*coordinate);
            }
        }
        Opening& opening = openings_.emplace_back(Opening{{faceOf(first), faceOf(step(first, way))},
                                                          way == east ? high : low,
                                                          way == east ? low : high,
                                                          way});
        placeNodes(opening, columnOf(first), compass[along], span);
    }

    /// `outward` is the way along the opening that leads out of it at this cell.
    OpeningEnd endAt(CellId cell, int way, int outward) const {
        const std::array cells{cell, step(cell, way)};
        const std::array beside{step(cells[0], outward), step(cells[1], outward)};
        // Dearer ground ends it as a wall does, so that a route along a road runs on the road and not on its
        // very edge.
        const auto goesOn = [&](std::size_t side) {
            return beside[side] != CellId::None && !isCovered(beside[side]) &&
                   weightAt(beside[side]) <= weightAt(cells[side]);
        };
        const Vec2x out{Fixed::fromInt(compass[outward].x), Fixed::fromInt(compass[outward].y)};
        const Fixed halfCell = lattice_.cellSize() * 0.5;

        OpeningEnd end{.at = {}, .height = surfaces_.cell(cell).height};
        end.atWall = !goesOn(0) || !goesOn(1) || step(beside[0], way) != beside[1] ||
                     std::min(at(cells[0]).spareRoom(), at(cells[1]).spareRoom()) < Mobility::cornerMargin;
        for (std::size_t side = 0; side < 2; ++side) {
            // Dear or forbidden ground has no wall to measure from, so a route stays on the centres beside
            // it.
            const bool byWall = at(cells[side]).spare < NavCell{}.spare;
            const Fixed shift =
                byWall ? min(at(cells[side]).spareRoom() - Mobility::cornerMargin, halfCell) : Fixed{};
            end.at[side] = lattice_.centreOf(columnOf(cells[side])) + out * (end.atWall ? shift : halfCell);
        }
        if (!end.atWall) {
            end.at[0] = end.at[1] = end.at[0] + (end.at[1] - end.at[0]) * 0.5;
        }
        return end;
    }

    /// Taut routes hug walls, so an opening that is not a tile's whole side has a node at each end.
    static void placeNodes(Opening& opening, Column first, Column along, int span) {
        // Cells between nodes. Fewer make searches slower, and more make them misjudge which way is shorter.
        constexpr int widestGap = 10;
        constexpr int narrowSpan = 4;
        constexpr int nodesOnWholeSide = 3;

        const auto add = [&](int halfSteps) {
            opening.nodes[opening.nodeCount++] = {
                static_cast<std::int16_t>(2 * first.x + compass[opening.way].x + along.x * halfSteps),
                static_cast<std::int16_t>(2 * first.y + compass[opening.way].y + along.y * halfSteps)};
        };
        if (span < narrowSpan) {
            add(span);
        } else if (span == tileSide - 1) {
            for (int node = 0; node < nodesOnWholeSide; ++node) {
                add(span * (2 * node + 1) / nodesOnWholeSide);
            }
        } else {
            const int gaps = span / widestGap + 1;
            for (int node = 0; node <= gaps; ++node) {
                add(2 * span * node / gaps);
            }
        }
    }

    /// A diagonal is needed only where two straight steps cannot take its place.
    void tryDiagonal(CellId from, int way) {
        const CellId to = step(from, way);
        if (to == CellId::None) {
            return;
        }
        const int right = way % 4;
        const int left = (way + 1) % 4;
        const auto leadsThere = [&](int first, int second) {
            const CellId between = step(from, first);
            return step(between, second) == to && (!isCovered(between) || isCovered(from) || isCovered(to));
        };
        if (!leadsThere(right, left) && !leadsThere(left, right)) {
            const OpeningEnd end{{lattice_.centreOf(columnOf(from)), lattice_.centreOf(columnOf(to))},
                                 surfaces_.cell(from).height,
                                 true};
            placeNodes(openings_.emplace_back(Opening{{faceOf(from), faceOf(to)}, end, end, way}),
                       columnOf(from), {}, 0);
        }
    }

    const Mobility& mobility_;
    const Surfaces& surfaces_;
    const Lattice& lattice_;
    std::span<const SharedNavTile> tiles_;
    TileId tile_;
    std::vector<Opening> openings_;
};

} // namespace

std::vector<Opening> findOpenings(const Mobility& mobility, std::span<const SharedNavTile> tiles,
                                  TileId tile) {
    return OpeningFinder(mobility, tiles, tile).find();
}

} // namespace muster
