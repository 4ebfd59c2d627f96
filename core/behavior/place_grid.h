// Points sorted into square cells, row by row, for "which is the nearest" over tens of metres. The cells of a
// row are contiguous, so a whole stretch of empty ground costs one comparison.
#pragma once

#include "core/world/lattice.h"
#include "core/world/wall.h"

#include <span>
#include <vector>

namespace muster {

class PlaceGrid {
public:
    struct Entry {
        Vec2x position;
        std::uint32_t row = 0;
    };

    /// Add every point, then sort. That replaces the points of the sort before.
    void add(Entry entry) { added_.push_back(entry); }
    void sort();

    /// Visits the points within `reach` of `centre`, roughly nearest first, and at most `perCell` of a cell.
    /// `visit(row)` returns the reach that is still of interest.
    template <typename Visit>
    void search(Vec2x centre, Fixed reach, std::size_t perCell, Visit visit) const {
        if (entries_.empty() || wideSquare(box_.nearestTo(centre) - centre) > wideSquare(reach)) {
            return;
        }
        const Column home = cellAt(centre);
        Search<Visit> searching{*this, centre, home.x, reach, perCell, visit};
        bool south = true;
        bool north = true;
        for (int away = 0; south || north; ++away) {
            north = north && home.y + away < size_.y && searching.row(home.y + away);
            south = south && home.y - away > 0 && searching.row(home.y - away - 1);
        }
    }

private:
    template <typename Visit>
    struct Search {
        const PlaceGrid& grid;
        Vec2x centre;
        int homeColumn;
        Fixed reach;
        std::size_t perCell;
        Visit& visit;

        /// False if the row, and so every row beyond it, is out of reach.
        bool row(int y) {
            const Fixed across = grid.distanceToStrip(centre.y - grid.box_.low.y, y);
            if (across > reach) {
                return false;
            }
            const int first = grid.cellAt({centre.x - reach, centre.y}).x;
            const int last = grid.cellAt({centre.x + reach, centre.y}).x;
            for (int x = homeColumn; x <= last && !grid.cells(y, x, last).empty() && cell(x, y, across);
                 ++x) {
            }
            for (int x = homeColumn - 1; x >= first && !grid.cells(y, first, x).empty() && cell(x, y, across);
                 --x) {
            }
            return true;
        }

        bool cell(int x, int y, Fixed across) {
            if (wideSquare(Vec2x{grid.distanceToStrip(centre.x - grid.box_.low.x, x), across}) >
                wideSquare(reach)) {
                return false;
            }
            const std::span<const Entry> entries = grid.cells(y, x, x);
            for (const Entry& entry : entries.first(std::min(entries.size(), perCell))) {
                if (wideSquare(entry.position - centre) <= wideSquare(reach)) {
                    reach = visit(entry.row);
                }
            }
            return true;
        }
    };

    /// The nearest cell, for a point outside.
    Column cellAt(Vec2x point) const {
        const Vec2x offset = box_.nearestTo(point) - box_.low;
        return {offset.x.raw() >> shift_, offset.y.raw() >> shift_};
    }

    Fixed distanceToStrip(Fixed offset, int strip) const {
        return max(
            max(Fixed::fromRaw(strip << shift_) - offset, offset - Fixed::fromRaw((strip + 1) << shift_)), 0);
    }

    std::span<const Entry> cells(int y, int first, int last) const {
        return {entries_.data() + starts_[y * size_.x + first],
                entries_.data() + starts_[y * size_.x + last + 1]};
    }

    std::vector<Entry> added_;
    std::vector<Entry> entries_;
    std::vector<std::uint32_t> starts_;
    Box2x box_;
    Column size_;
    /// A cell is 2^shift steps of `Fixed` wide.
    int shift_ = 0;
};

} // namespace muster
