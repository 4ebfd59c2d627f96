// What follows from a value's description: its hash, its size, its text and its sanity.
#pragma once

#include "core/math/hash.h"
#include "core/state/state_type.h"

#include <string>

namespace muster {

Hash hashState(StateView state, Hash seed);

/// The memory that its vectors and maps hold.
std::size_t heapBytesOf(StateView state);

/// One number, bool or choice: {"pose.position.x", "1.5"}. A list's length is "name.count".
struct StateValue {
    std::string path;
    std::string text;

    bool operator==(const StateValue&) const = default;
};

std::vector<StateValue> listValues(StateView state);

struct StateDifference {
    std::string path;
    std::string first;
    std::string second;
};

/// The first value in which they differ. Their types may differ in the number type alone.
std::optional<StateDifference> firstDifference(StateView first, StateView second);

/// No run reaches these, and sums of a few such values cannot overflow.
inline constexpr double largestStateReal = 32768;
inline constexpr std::int32_t largestStateInt32 = 1 << 30;
inline constexpr std::int64_t largestStateInt64 = std::int64_t{1} << 60;

/// For `count` values side by side: the path of a number that is not finite or is past those limits.
std::optional<std::string> findWildNumber(StateView first, std::size_t count = 1);

} // namespace muster
