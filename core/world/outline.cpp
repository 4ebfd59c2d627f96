#include "core/world/outline.h"

namespace muster {
namespace {

/// Where the edge from `a` to `b` crosses the line at `y`, which must lie between them.
Fixed crossingAt(Vec2x a, Vec2x b, Fixed y) {
    return a.x + Fixed::saturated(std::int64_t{(y - a.y).raw()} * (b.x - a.x).raw() / (b.y - a.y).raw());
}

} // namespace

Box2x boxAround(std::span<const Vec2x> outline) {
    Box2x box{outline.front(), outline.front()};
    for (const Vec2x corner : outline) {
        box = box.including(corner);
    }
    return box;
}

bool encloses(std::span<const Vec2x> outline, Vec2x point) {
    bool inside = false;
    Vec2x a = outline.back();
    for (const Vec2x b : outline) {
        inside = inside != ((a.y > point.y) != (b.y > point.y) && point.x < crossingAt(a, b, point.y));
        a = b;
    }
    return inside;
}

std::bitset<tileColumns> columnsInside(std::span<const Vec2x> outline, const Lattice& lattice, TileId tile) {
    const Vec2x first = lattice.centreOf(lattice.firstColumn(tile));
    const auto centresBefore = [&](Fixed offset) {
        return std::clamp(((offset.raw() - 1) >> lattice.cellShift()) + 1, 0, tileSide);
    };
    std::array<std::uint64_t, tileSide> rows{};
    Vec2x a = outline.back();
    for (const Vec2x b : outline) {
        const int past = centresBefore(max(a.y, b.y) - first.y);
        for (int row = centresBefore(min(a.y, b.y) - first.y); row < past; ++row) {
            const Fixed x = crossingAt(a, b, first.y + Fixed::fromRaw(row << lattice.cellShift()));
            rows[row] ^= (std::uint64_t{1} << centresBefore(x - first.x)) - 1;
        }
        a = b;
    }
    std::bitset<tileColumns> inside;
    for (int row = tileSide - 1; row >= 0; --row) {
        inside = inside << tileSide | std::bitset<tileColumns>(rows[row]);
    }
    return inside;
}

} // namespace muster
