#include "core/world/outline.h"

namespace muster {
namespace {

/// Visits the x of each place where the outline crosses the line at `y`.
template <typename Visit>
void forCrossings(std::span<const Vec2x> outline, Fixed y, Visit visit) {
    Vec2x a = outline.back();
    for (const Vec2x b : outline) {
        if ((a.y > y) != (b.y > y)) {
            visit(a.x +
                  Fixed::saturated(std::int64_t{(y - a.y).raw()} * (b.x - a.x).raw() / (b.y - a.y).raw()));
        }
        a = b;
    }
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
    forCrossings(outline, point.y, [&](Fixed x) { inside = inside != (point.x < x); });
    return inside;
}

std::bitset<tileColumns> columnsInside(std::span<const Vec2x> outline, const Lattice& lattice, TileId tile) {
    std::bitset<tileColumns> inside;
    for (int row = tileSide - 1; row >= 0; --row) {
        const Vec2x first = lattice.centreOf(lattice.firstColumn(tile) + Column{0, row});
        std::uint64_t bits = 0;
        forCrossings(outline, first.y, [&](Fixed x) {
            const int before = (((x - first.x).raw() - 1) >> lattice.cellShift()) + 1;
            bits ^= (std::uint64_t{1} << std::clamp(before, 0, tileSide)) - 1;
        });
        inside = inside << tileSide | std::bitset<tileColumns>(bits);
    }
    return inside;
}

} // namespace muster
