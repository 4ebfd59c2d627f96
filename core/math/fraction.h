// A share of something, with more bits than a `Fixed` gives it.
#pragma once

#include "core/math/vec.h"

#include <algorithm>

namespace muster {

/// From 0 to 1, finely enough to place a point on a line as long as a map.
class Fraction {
public:
    constexpr Fraction() = default;

    /// `part / whole`, held between 0 and 1. It is 0 unless `whole` is positive.
    static Fraction of(std::int64_t part, std::int64_t whole);
    static constexpr Fraction one() { return Fraction(std::int64_t{1} << bits); }

    double toDouble() const { return static_cast<double>(raw_) / static_cast<double>(one().raw_); }

    friend constexpr auto operator<=>(Fraction, Fraction) = default;
    friend constexpr Fraction operator+(Fraction a, Fraction b) {
        return std::min(Fraction(a.raw_ + b.raw_), one());
    }
    friend constexpr Fixed operator*(Fixed value, Fraction share) {
        return Fixed::wrapped((value.raw() * share.raw_ + one().raw_ / 2) >> bits);
    }
    friend constexpr Vec3x operator*(Vec3x v, Fraction share) {
        return {v.x * share, v.y * share, v.z * share};
    }

private:
    static constexpr int bits = 30;

    explicit constexpr Fraction(std::int64_t raw) : raw_(raw) {}

    std::int64_t raw_ = 0;
};

} // namespace muster
