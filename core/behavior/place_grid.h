// Points sorted into square cells, row by row, for "which is the nearest" over tens of metres. The cells of a
// row are contiguous, so a whole stretch of empty ground costs one comparison.
#pragma once

#include "core/world/lattice.h"
#include "core/world/wall.h"

#include <bit>
#include <span>
#include <vector>

namespace muster {

class PlaceGrid {
public:
    struct Entry {
        Vec2x position;
        Fixed radius;
        std::uint32_t row = 0;
    };

    /// Some of the points, as one task has found them.
    class List {
    public:
        void clear() { size_ = 0; }
        /// Adds `entryOf(nth)` for each `nth` below `count` that `isWanted`.
        void add(std::size_t count, const auto& entryOf, const auto& isWanted) {
            room_.resize(std::max(room_.size(), size_ + count));
            Entry* next = room_.data() + size_;
            // Each is written, and only a wanted one is counted, which leaves no branch to mispredict.
            for (std::size_t nth = 0; nth < count; ++nth) {
                *next = entryOf(nth);
                next += static_cast<int>(isWanted(nth));
            }
            size_ = static_cast<std::size_t>(next - room_.data());
        }
        std::span<const Entry> entries() const { return {room_.data(), size_}; }

    private:
        std::vector<Entry> room_;
        std::size_t size_ = 0;
    };

    struct RulesOutNothing {
        bool operator()(const Box2x& /*box*/) const { return false; }
    };

    /// `box` holds all the points.
    void sort(std::span<const List* const> lists, const Box2x& box);

    /// Visits the points within `reach` of `centre`, roughly nearest first, and at most `perCell` of a cell.
    /// `visit(entry)` returns the reach that is still of interest, which never grows.
    /// `rulesOut(box)` may tell it to pass over ground where no point is of interest.
    template <typename Visit, typename RulesOut = RulesOutNothing>
    void search(Vec2x centre, Fixed reach, std::size_t perCell, Visit visit, RulesOut rulesOut = {}) const {
        if (entries_.empty() || wideSquare(box_.nearestTo(centre) - centre) > wideSquare(reach)) {
            return;
        }
        const Column home = cellAt(centre);
        Search<Visit, RulesOut> searching{*this, centre, home.x, reach, perCell, visit, rulesOut};
        bool south = true;
        bool north = true;
        for (int away = 0; south || north; ++away) {
            north = north && home.y + away < size_.y && searching.row(home.y + away);
            south = south && home.y - away > 0 && searching.row(home.y - away - 1);
        }
    }

    bool hasAnyWithin(Vec2x centre, Fixed reach) const {
        bool found = false;
        search(centre, reach, entries_.size(), [&](const Entry& /*entry*/) {
            found = true;
            return Fixed{};
        });
        return found;
    }

private:
    template <typename Visit, typename RulesOut>
    struct Search {
        const PlaceGrid& grid;
        Vec2x centre;
        int homeColumn;
        Fixed reach;
        std::size_t perCell;
        Visit& visit;
        RulesOut& rulesOut;

        /// False if the row, and so every row beyond it, is out of reach.
        bool row(int y) {
            const Fixed across = grid.distanceToStrip(centre.y - grid.box_.low.y, y);
            if (across > reach) {
                return false;
            }
            const int first = grid.cellAt({centre.x - reach, centre.y}).x;
            const int last = grid.cellAt({centre.x + reach, centre.y}).x;
            eastward(y, homeColumn, last, across);
            westward(y, homeColumn - 1, first, across);
            return true;
        }

        /// Both leap over empty cells, to that of the next entry.
        void eastward(int y, int x, int last, Fixed across) {
            while (x <= last && !grid.cells(y, x, last).empty()) {
                x = grid.columnOf(grid.cells(y, x, last).front());
                if (!isInReach(x, across)) {
                    return;
                }
                x += visitOrPass(y, x, last);
            }
        }

        void westward(int y, int x, int first, Fixed across) {
            while (x >= first && !grid.cells(y, first, x).empty()) {
                x = grid.columnOf(grid.cells(y, first, x).back());
                if (!isInReach(x, across)) {
                    return;
                }
                x -= visitOrPass(y, x, first);
            }
        }

        /// Returns how many cells from `x` toward `end` it has dealt with.
        int visitOrPass(int y, int x, int end) {
            const auto isRuledOut = [&](int cells) {
                const int other = end < x ? x - cells + 1 : x + cells - 1;
                return rulesOut(grid.boxOf(y, std::min(x, other), std::max(x, other)));
            };
            if (!isRuledOut(1)) {
                cell(x, y);
                return 1;
            }
            int cells = std::abs(end - x) + 1;
            while (cells > 1 && !isRuledOut(cells)) {
                cells /= 2;
            }
            return cells;
        }

        bool isInReach(int x, Fixed across) const {
            return wideSquare(Vec2x{grid.distanceToStrip(centre.x - grid.box_.low.x, x), across}) <=
                   wideSquare(reach);
        }

        void cell(int x, int y) {
            const std::span<const Entry> entries = grid.cells(y, x, x);
            for (auto left = entries.first(std::min(entries.size(), perCell)); !left.empty();) {
                const std::size_t count = std::min<std::size_t>(left.size(), 64);
                visitInReach(left.first(count));
                left = left.subspan(count);
            }
        }

        /// Sifts them first, with no branch to mispredict.
        void visitInReach(std::span<const Entry> entries) {
            std::uint64_t inReach = 0;
            for (std::size_t nth = 0; nth < entries.size(); ++nth) {
                inReach |= static_cast<std::uint64_t>(isInReach(entries[nth])) << nth;
            }
            for (; inReach != 0; inReach &= inReach - 1) {
                if (const Entry& entry = entries[std::countr_zero(inReach)]; isInReach(entry)) {
                    reach = visit(entry);
                }
            }
        }

        bool isInReach(const Entry& entry) const {
            return squaredDistance(entry.position, centre) <= wideSquare(reach);
        }
    };

    /// The nearest cell, for a point outside.
    Column cellAt(Vec2x point) const {
        const Vec2x offset = box_.nearestTo(point) - box_.low;
        return {offset.x.raw() >> shift_, offset.y.raw() >> shift_};
    }

    int columnOf(const Entry& entry) const { return (entry.position.x.raw() - box_.low.x.raw()) >> shift_; }

    Box2x boxOf(int y, int first, int last) const {
        const auto corner = [this](int column, int row) {
            return Vec2x{Fixed::fromRaw(box_.low.x.raw() + (column << shift_)),
                         Fixed::fromRaw(box_.low.y.raw() + (row << shift_))};
        };
        return {corner(first, y), corner(last + 1, y + 1)};
    }

    Fixed distanceToStrip(Fixed offset, int strip) const {
        return max(
            max(Fixed::fromRaw(strip << shift_) - offset, offset - Fixed::fromRaw((strip + 1) << shift_)), 0);
    }

    std::span<const Entry> cells(int y, int first, int last) const {
        return {entries_.data() + starts_[y * size_.x + first],
                entries_.data() + starts_[y * size_.x + last + 1]};
    }

    std::vector<Entry> entries_;
    std::vector<std::uint32_t> starts_;
    Box2x box_;
    Column size_;
    /// A cell is 2^shift steps of `Fixed` wide.
    int shift_ = 0;
};

} // namespace muster
