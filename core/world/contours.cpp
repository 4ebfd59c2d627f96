#include "core/world/contours.h"

#include <optional>

namespace muster {
namespace {

/// One side of a cell that cannot be stepped across. Followed with the cell on the left, sides form outlines.
struct Side {
    CellId cell;
    int way;
};

struct Joint {
    Vec3x at;
    Fixed top; ///< Of the side that starts here.
};

class ContourTracer {
public:
    ContourTracer(const Surfaces& surfaces, const WalkLimits& walkLimits, TileId tile)
        : surfaces_(surfaces),
          walkLimits_(walkLimits),
          tile_(tile),
          untraced_(surfaces.tile(tile).cells.size()) {}

    std::vector<Wall> trace() && {
        const std::vector<Side> sides = findSides();
        // Open outlines are followed from their first side; what is left after them are loops.
        std::vector<std::uint8_t> follows(untraced_.size());
        for (const Side side : sides) {
            if (const auto next = successor(side)) {
                follows[slotOf(next->cell)] |= bit(*next);
            }
        }
        for (const bool loops : {false, true}) {
            for (const Side side : sides) {
                if (isUntraced(side) && (loops || (follows[slotOf(side.cell)] & bit(side)) == 0)) {
                    follow(side);
                }
            }
        }
        return std::move(walls_);
    }

private:
    static std::uint8_t bit(Side side) { return static_cast<std::uint8_t>(1 << side.way); }
    bool isUntraced(Side side) const { return (untraced_[slotOf(side.cell)] & bit(side)) != 0; }

    std::vector<Side> findSides() {
        const Lattice& lattice = surfaces_.lattice();
        const std::vector<Cell>& cells = surfaces_.tile(tile_).cells;
        const Column first = lattice.firstColumn(tile_);
        std::vector<Side> sides;
        for (int slot = 0; slot < std::ssize(cells); ++slot) {
            const CellId cell = cellInTile(first, slot);
            if (!walkLimits_.standsOn(cells[slot]) || !lattice.has(columnOf(cell))) {
                continue;
            }
            for (int way = 0; way < 4; ++way) {
                if (lattice.has(columnOf(cell) + compass[way]) &&
                    walkLimits_.stepFrom(surfaces_, cell, way) == CellId::None) {
                    sides.push_back({cell, way});
                    untraced_[slot] |= bit(sides.back());
                }
            }
        }
        return sides;
    }

    /// The outline turns left in this cell, runs on in the next, or turns right in the one after.
    std::optional<Side> successor(Side side) const {
        Side next{side.cell, (side.way + 1) % 4};
        for (int turn = 0; turn < 3; ++turn) {
            if (isUntraced(next)) {
                return kindOf(next) == kindOf(side) ? std::optional(next) : std::nullopt;
            }
            next = {walkLimits_.stepFrom(surfaces_, next.cell, next.way), (next.way + 3) % 4};
            if (next.cell == CellId::None || surfaces_.lattice().tileOf(next.cell) != tile_) {
                break;
            }
        }
        return std::nullopt;
    }

    /// The height from which a body could go on across a side: its own where the ground drops away.
    Fixed topOf(Side side) const {
        const Fixed here = surfaces_.cell(side.cell).height;
        std::optional<Fixed> top;
        surfaces_.forCells(columnOf(side.cell) + compass[side.way], [&](CellId, const Cell& there) {
            if (!top && there.ceiling() - max(here, there.height) >= walkLimits_.height) {
                top = max(here, there.height);
            }
        });
        return top.value_or(here);
    }

    WallKind kindOf(Side side) const {
        return topOf(side) > surfaces_.cell(side.cell).height ? WallKind::Rise : WallKind::Ledge;
    }

    Vec3x startOf(Side side) const {
        constexpr std::array<Column, 4> corners{{{1, 0}, {1, 1}, {0, 1}, {0, 0}}};
        return withHeight(surfaces_.lattice().cornerOf(columnOf(side.cell) + corners[side.way]),
                          surfaces_.cell(side.cell).height);
    }

    void follow(Side first) {
        std::vector<Joint> joints;
        Side last = first;
        for (std::optional<Side> side = first; side; side = successor(last)) {
            last = *side;
            untraced_[slotOf(last.cell)] &= static_cast<std::uint8_t>(~bit(last));
            joints.push_back({startOf(last), topOf(last)});
        }
        joints.push_back({startOf({last.cell, (last.way + 1) % 4}), joints.back().top});
        const std::size_t firstWall = walls_.size();
        straighten(joints, kindOf(first));
        for (std::size_t i = firstWall + 1; i < walls_.size(); ++i) {
            walls_[i].startsAtCorner = wideCross(walls_[i - 1].along, walls_[i].along) < 0;
        }
    }

    /// Douglas and Peucker's method, which also splits where the foot's height strays.
    void straighten(std::span<const Joint> joints, WallKind kind) {
        Wall wall = Wall::between(joints.front().at.xy(), joints.back().at.xy());
        wall.kind = kind;
        wall.footFrom = joints.front().at.z;
        wall.footTo = joints.back().at.z;
        wall.top = joints.front().top;
        Fixed worst = surfaces_.lattice().cellSize() * contourTolerance;
        std::size_t split = 0;
        for (std::size_t i = 1; i + 1 < joints.size(); ++i) {
            const Vec3x at = joints[i].at;
            const Fixed foot =
                lerp(wall.footFrom, wall.footTo, saturate(wall.projection(at.xy()) / wall.span));
            const Fixed error = max(wall.distance(at.xy()), abs(at.z - foot) * 0.5);
            wall.top = max(wall.top, joints[i].top);
            if (error > worst) {
                worst = error;
                split = i;
            }
        }
        if (split != 0) {
            straighten(joints.first(split + 1), kind);
            straighten(joints.subspan(split), kind);
        } else if (wall.span > 0) {
            walls_.push_back(wall);
        }
    }

    const Surfaces& surfaces_;
    WalkLimits walkLimits_;
    TileId tile_;
    std::vector<std::uint8_t> untraced_; ///< A bit for each way, by slot.
    std::vector<Wall> walls_;
};

} // namespace

std::vector<Wall> traceContours(const Surfaces& surfaces, const WalkLimits& walkLimits, TileId tile) {
    const Lattice& lattice = surfaces.lattice();
    bool levelAround = true;
    lattice.forTiles(lattice.boxOf(tile).grown(lattice.cellSize()),
                     [&](TileId neighbor) { levelAround = levelAround && surfaces.isLevel(neighbor); });
    return levelAround ? std::vector<Wall>{} : ContourTracer(surfaces, walkLimits, tile).trace();
}

} // namespace muster
