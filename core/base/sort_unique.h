// Makes a set of a list.
#pragma once

#include <algorithm>
#include <vector>

namespace muster {

/// Leaves each value once, in order.
template <typename Value>
void sortUnique(std::vector<Value>& values) {
    std::ranges::sort(values);
    values.erase(std::ranges::unique(values).begin(), values.end());
}

} // namespace muster
