// Rounding for the figures in reports and exports.
#pragma once

#include <cmath>

namespace muster {

/// Never -0, which would be written with its sign.
inline double toFourDecimals(double value) {
    return std::round(value * 1e4) / 1e4 + 0.0;
}

} // namespace muster
