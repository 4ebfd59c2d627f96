// Points sorted into square cells, row by row, for "which is the nearest" over tens of metres. The cells of a
// row are contiguous, so a stretch of empty ground costs one comparison, and one with few points one SIMD
// pass.
#pragma once

#include "core/base/prefetch.h"
#include "core/behavior/place_sieve.h"
#include "core/platform/compiler.h"
#include "core/world/lattice.h"
#include "core/world/wall.h"

#include <bit>
#include <span>
#include <vector>

namespace muster {

class PlaceGrid {
public:
    /// What a search may pass over. This one takes all that is in reach.
    struct NoFilter {
        /// Whether no point there is of interest.
        static bool rulesOut(const Box2x& /*box*/) { return false; }
        /// A bit for each entry that may be.
        static std::uint64_t sift(std::span<const PlaceEntry> entries, Vec2x centre, Fixed reach) {
            return mayBeInReach(entries, centre, reach);
        }
    };

    /// `box` holds all the points. `pursuers` is by an entry's row, or empty.
    void sort(std::span<const std::span<const PlaceEntry>> lists, const Box2x& box,
              std::span<const std::int32_t> pursuers = {});
    /// Becomes the grid of those in `all` that are exposed.
    void takeExposed(const PlaceGrid& all);

    /// Visits the points within `reach` of `centre`, roughly nearest first, and at most `perCell` of a cell.
    /// `visit(entry)` returns the reach that is still of interest, which never grows.
    template <typename Visit, typename Filter = NoFilter>
    void search(Vec2x centre, Fixed reach, std::size_t perCell, Visit visit,
                const Filter& filter = {}) const {
        if (count_ == 0 || squaredDistance(box_.nearestTo(centre), centre) > wideSquare(reach)) {
            return;
        }
        const Column home = cellAt(centre);
        prefetchAround(home);
        Search<Visit, Filter> searching{*this, centre, home.x, reach, perCell, visit, filter};
        bool south = true;
        bool north = true;
        for (int away = 0; south || north; ++away) {
            north = north && home.y + away < size_.y && searching.row(home.y + away);
            south = south && home.y - away > 0 && searching.row(home.y - away - 1);
        }
    }

    bool hasAnyWithin(Vec2x centre, Fixed reach) const {
        bool found = false;
        search(centre, reach, count_, [&](const PlaceEntry& /*entry*/) {
            found = true;
            return Fixed{};
        });
        return found;
    }

private:
    template <typename Visit, typename Filter>
    struct Search {
        const PlaceGrid& grid;
        Vec2x centre;
        int homeColumn;
        Fixed reach;
        std::size_t perCell;
        Visit& visit;
        const Filter& filter;

        /// False if the row, and so every row beyond it, is out of reach.
        bool row(int y) {
            const std::int64_t south = grid.box_.low.y.raw() + (std::int64_t{y} << grid.shift_);
            const std::int64_t north = south + (std::int64_t{1} << grid.shift_);
            if (std::max(south - centre.y.raw(), centre.y.raw() - north) > reach.raw()) {
                return false;
            }
            stretch(y, grid.columnAt(std::int64_t{centre.x.raw()} - reach.raw()),
                    grid.columnAt(std::int64_t{centre.x.raw()} + reach.raw()));
            return true;
        }

        // NOLINTBEGIN(misc-no-recursion): as deep as the logarithm of the grid's width.
        MUSTER_ALWAYS_INLINE void stretch(int y, int first, int last) {
            // In cells. Wider, `rulesOut` would pass over too little of a sparse army.
            constexpr int widestSifted = 16;
            const std::span<const PlaceEntry> entries = grid.cells(y, first, last);
            if (entries.empty() || filter.rulesOut(grid.boxOf(y, first, last))) {
                return;
            }
            if ((entries.size() <= std::min(perCell, mostSifted) && last - first < widestSifted) ||
                first == last) {
                visitInReach(entries.first(std::min(entries.size(), perCell)));
            } else {
                halve(y, first, last);
            }
        }

        /// What is found in the nearer half may put the other out of reach.
        MUSTER_NOINLINE void halve(int y, int first, int last) {
            const int middle = (first + last) / 2;
            const std::array halves{std::pair(first, middle), std::pair(middle + 1, last)};
            for (const bool isNearer : {true, false}) {
                const auto [west, east] = halves[(homeColumn <= middle) == isNearer ? 0 : 1];
                if (squaredDistance(grid.boxOf(y, west, east).nearestTo(centre), centre) <=
                    wideSquare(reach)) {
                    stretch(y, west, east);
                }
            }
        }
        // NOLINTEND(misc-no-recursion)

        MUSTER_ALWAYS_INLINE void visitInReach(std::span<const PlaceEntry> entries) {
            for (std::size_t first = 0; first < entries.size(); first += mostSifted) {
                const auto sifted = entries.subspan(first, std::min(entries.size() - first, mostSifted));
                for (std::uint64_t left = filter.sift(sifted, centre, reach); left != 0; left &= left - 1) {
                    if (const PlaceEntry& entry = sifted[std::countr_zero(left)];
                        squaredDistance(entry.position, centre) <= wideSquare(reach)) {
                        reach = visit(entry);
                    }
                }
            }
        }
    };

    /// Both give the nearest cell, for a point outside.
    Column cellAt(Vec2x point) const {
        const Vec2x offset = box_.nearestTo(point) - box_.low;
        return {offset.x.raw() >> shift_, offset.y.raw() >> shift_};
    }
    int columnAt(std::int64_t rawX) const {
        return static_cast<int>(
            std::clamp<std::int64_t>((rawX - box_.low.x.raw()) >> shift_, 0, size_.x - 1));
    }

    Box2x boxOf(int y, int first, int last) const {
        const auto corner = [this](int column, int row) {
            return Vec2x{Fixed::fromRaw(box_.low.x.raw() + (column << shift_)),
                         Fixed::fromRaw(box_.low.y.raw() + (row << shift_))};
        };
        return {corner(first, y), corner(last + 1, y + 1)};
    }

    std::span<const PlaceEntry> cells(int y, int first, int last) const {
        return {entries_.data() + starts_[y * size_.x + first],
                entries_.data() + starts_[y * size_.x + last + 1]};
    }

    /// A search waits for one row at a time, so those that nearly every search reads are asked for together.
    MUSTER_ALWAYS_INLINE void prefetchAround(Column home) const {
        for (int y = std::max(home.y - 1, 0); y <= std::min(home.y + 1, size_.y - 1); ++y) {
            const PlaceEntry* const first = entries_.data() + starts_[y * size_.x + std::max(home.x - 1, 0)];
            prefetchRuns(sievePadding, first);
        }
    }

    /// Sets `count_`, and leaves the room that the sieve reads past the last entry.
    void makeRoom(std::size_t count);

    std::vector<PlaceEntry> entries_;
    std::size_t count_ = 0;
    std::vector<std::uint32_t> starts_;
    /// Only scratch space, for `takeExposed`.
    std::vector<std::uint32_t> keptBefore_;
    Box2x box_;
    Column size_;
    /// A cell is 2^shift steps of `Fixed` wide.
    int shift_ = 0;
};

} // namespace muster
