// The grid that a move command's goal is rounded to.
#pragma once

#include "core/math/fixed.h"
#include "core/scenario/field_types.h"

#include <cmath>

namespace muster {

/// A goal is used to this many steps a metre. That is as fine as a run holds it, and far shorter to send.
inline constexpr double gridSteps = Fixed::one;

/// `metres` must be within `coordinateRange`.
inline std::int64_t toGrid(double metres) {
    return static_cast<std::int64_t>(metres * gridSteps + std::copysign(0.5, metres));
}

inline double fromGrid(std::int64_t steps) {
    return static_cast<double>(steps) / gridSteps;
}

inline Point snappedToGrid(const Point& point) {
    const auto snap = [](double metres) { return fromGrid(toGrid(metres)); };
    return {{snap(point.xy.x), snap(point.xy.y)}, point.z ? std::optional(snap(*point.z)) : std::nullopt};
}

} // namespace muster
