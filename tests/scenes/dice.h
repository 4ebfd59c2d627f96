// Seeded choices, which are the same with every standard library.
#pragma once

#include "core/scenario/field_types.h"

#include <random>

namespace muster::scenes {

class Dice {
public:
    explicit Dice(std::uint32_t seed) : random_(seed) {}

    std::size_t below(std::size_t count) { return random_() % count; }
    bool oneIn(std::size_t count) { return below(count) == 0; }
    double between(double low, double high) {
        return lerp(low, high, static_cast<double>(random_()) / 0x1p32);
    }
    /// An end of the range, half of the time.
    double within(Interval range) {
        if (oneIn(2)) {
            return oneIn(2) ? range.low : range.high;
        }
        return between(range.low, range.high);
    }
    auto anyOf(const auto& choices) { return choices[below(std::size(choices))]; }

private:
    std::mt19937 random_;
};

} // namespace muster::scenes
