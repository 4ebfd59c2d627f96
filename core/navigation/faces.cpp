#include "core/navigation/faces.h"

#include <bit>

namespace muster {
namespace {

/// One layer of a tile as a bit for each column of each row.
class FaceFinder {
public:
    FaceFinder(NavTile& tile, std::span<const CoverIndex> coverOf, int layer)
        : tile_(tile), coverOf_(coverOf), layer_(layer) {
        for (int y = 0; y < tileSide; ++y) {
            for (int x = 0; x < tileSide; ++x) {
                if (tile.isOpen(slotOf({x, y}, layer))) {
                    free_[y] |= 1U << x;
                    east_[y] |= joins({x, y}, 0) ? 1U << x : 0;
                    north_[y] |= joins({x, y}, 1) ? 1U << x : 0;
                    square_[y] |= joins({x, y}, 4) && joins({x + 1, y}, 5) ? 1U << x : 0;
                }
            }
        }
    }

    void findAll() {
        for (int side = tileSide / 2; side > 0; side /= 2) {
            for (int y = 0; y + side <= tileSide; ++y) {
                for (std::uint32_t left = free_[y]; left != 0; left &= (left - 1) & free_[y]) {
                    const Column low{std::countr_zero(left), y};
                    if (const Column high = low + Column{side - 1, side - 1}; fits(low, high)) {
                        growAndClaim(low, high);
                    }
                }
            }
        }
    }

private:
    using Rows = std::array<std::uint32_t, tileSide>;

    /// Whether a step leads to a like cell of this layer, and back.
    bool joins(Column from, int way) const {
        const Column to = from + compass[way];
        if (((from.x | to.x | to.y) & -tileSide) != 0) {
            return false;
        }
        const TileSlot a = slotOf(from, layer_);
        const TileSlot b = slotOf(to, layer_);
        const NavCell& here = tile_.cells[a];
        const NavCell& there = tile_.cells[b];
        return here.isOpen() && there.isOpen() && here.area == there.area && coverOf_[a] == coverOf_[b] &&
               here.layerToward(way) == layer_ && there.layerToward(oppositeWay(way)) == layer_;
    }

    static std::uint32_t bitsFrom(int first, int count) {
        return static_cast<std::uint32_t>(((std::uint64_t{1} << count) - 1) << first);
    }

    bool fits(Column low, Column high) const {
        if (((low.x | low.y | high.x | high.y) & -tileSide) != 0) {
            return false;
        }
        const std::uint32_t all = bitsFrom(low.x, high.x - low.x + 1);
        const std::uint32_t inner = bitsFrom(low.x, high.x - low.x);
        for (int y = low.y; y <= high.y; ++y) {
            const std::uint32_t missing = (all & ~free_[y]) | (inner & ~east_[y]) |
                                          (y < high.y ? (all & ~north_[y]) | (inner & ~square_[y]) : 0);
            if (missing != 0) {
                return false;
            }
        }
        return true;
    }

    void growAndClaim(Column low, Column high) {
        for (bool grew = true; grew;) {
            grew = false;
            for (const Column way : std::span(compass).first(4)) {
                const bool up = way.x + way.y > 0;
                if (fits(up ? low : low + way, up ? high + way : high)) {
                    (up ? high : low) = (up ? high : low) + way;
                    grew = true;
                }
            }
        }
        for (int y = low.y; y <= high.y; ++y) {
            free_[y] &= ~bitsFrom(low.x, high.x - low.x + 1);
            for (int x = low.x; x <= high.x; ++x) {
                tile_.cells[slotOf({x, y}, layer_)].face = static_cast<std::uint16_t>(tile_.faces.size());
            }
        }
        const TileSlot corner = slotOf(low, layer_);
        tile_.faces.push_back({low, high, layer_, tile_.cells[corner].area, coverOf_[corner]});
    }

    NavTile& tile_;
    std::span<const CoverIndex> coverOf_;
    int layer_;
    /// Open, and in no face yet.
    Rows free_{};
    /// Joined to the next cell that way.
    Rows east_{};
    Rows north_{};
    /// Both diagonals of the square to its north-east can be walked.
    Rows square_{};
};

} // namespace

void findFaces(NavTile& tile, std::span<const CoverIndex> coverOf) {
    tile.faces.clear();
    for (int layer = 0; layer * tileColumns < std::ssize(tile.cells); ++layer) {
        FaceFinder(tile, coverOf, layer).findAll();
    }
    if (tile.faces.empty()) {
        tile.cells = std::vector<NavCell>();
    }
}

} // namespace muster
