// Fixed point's slow operations, as each instruction set's lanes compute them.
#pragma once

#include "core/math/fixed.h"

#include <vector>

namespace muster::tests {

struct LaneResults {
    Fixed product;
    Fixed quotient;
    Fixed root;
    Fixed hypotenuse;

    bool operator==(const LaneResults&) const = default;
};

/// One for each set that this CPU has, the one-lane set included.
std::vector<LaneResults> laneResults(Fixed a, Fixed b);

} // namespace muster::tests
