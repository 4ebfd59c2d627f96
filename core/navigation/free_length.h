// Measuring the room in one direction, with a test that only says yes or no.
#pragma once

#include "core/math/fixed.h"

namespace muster {

/// The longest distance up to `most` for which `isFree(distance)` holds, by that many steps of bisection.
Fixed longestFreeLength(Fixed most, int halvings, const auto& isFree) {
    if (isFree(most)) {
        return most;
    }
    Fixed found = 0;
    for (int halving = 0; halving < halvings; ++halving) {
        most = most * 0.5;
        found += isFree(found + most) ? most : Fixed{};
    }
    return found;
}

} // namespace muster
