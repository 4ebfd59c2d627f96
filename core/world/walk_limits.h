// Which cells a body can stand on and step between.
#pragma once

#include "core/world/surfaces.h"

namespace muster {

/// The part of a body that decides where the cells make walls. Its radius does not.
struct WalkLimits {
    Fixed height;
    Fixed step;
    Fixed slope;

    /// Heights are rounded up to an eighth of a metre, so that agents of nearly one size share their walls.
    static WalkLimits of(const Body& body) {
        constexpr std::int32_t grain = Fixed::one / 8;
        return {Fixed::fromRaw((body.height.raw() + grain - 1) & -grain), body.step, body.slope};
    }

    bool standsOn(const Cell& cell) const {
        return cell.exists() && cell.slope() <= slope + roundingOfHeights &&
               cell.ceiling() - cell.height >= height;
    }

    /// The cell that a body on `from` steps onto going one of the first four ways of the `compass`, if any.
    CellId stepFrom(const Surfaces& surfaces, CellId from, int way) const {
        const Column column = columnOf(from) + compass[way];
        CellId onto = CellId::None;
        if (!surfaces.lattice().has(column)) {
            return onto;
        }
        const Cell& here = surfaces.cell(from);
        surfaces.forCells(column, [&](CellId id, const Cell& there) {
            const Fixed rise = there.height - here.height;
            const int gradients = compass[way].x * (here.gradientX + there.gradientX) +
                                  compass[way].y * (here.gradientY + there.gradientY);
            const Fixed incline = Fixed::fromRaw(gradients * (1 << (Cell::gradientShift - 1)));
            const Fixed jump = min(abs(rise), abs(rise - incline * surfaces.lattice().cellSize()));
            const Fixed opening = min(here.ceiling(), there.ceiling()) - max(here.height, there.height);
            if (jump <= step + roundingOfHeights && opening >= height && standsOn(there)) {
                onto = id;
            }
        });
        return onto;
    }

    friend bool operator==(const WalkLimits&, const WalkLimits&) = default;

    static constexpr Fixed roundingOfHeights = 0.002;
};

} // namespace muster
