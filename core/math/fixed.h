// Q16.16 fixed point: steps of 15 micrometres over +-32 km, and the same bits on every compiler and CPU.
#pragma once

#include "core/platform/compiler.h"

#include <algorithm>
#include <cmath>
#include <compare>
#include <concepts>
#include <cstdint>
#include <limits>

namespace muster {

/// `integerSqrt` where the hardware root is only a first guess.
std::uint32_t correctedSqrt(std::uint64_t value);

/// The largest integer whose square is at most `value`.
inline std::uint32_t integerSqrt(std::uint64_t value) {
    // Most values are exact as doubles, and so is the whole part of their root.
    if (value < std::uint64_t{1} << 50U) {
        return static_cast<std::uint32_t>(std::sqrt(static_cast<double>(static_cast<std::int64_t>(value))));
    }
    return correctedSqrt(value);
}

/// How many results have not fitted fixed point, in any thread since the process began.
std::uint64_t overflowCount();

/// Counts a result that has wrapped, and gives it back. As `const`, the call hinders no optimisation around
/// it, and is dropped with a result that nothing reads.
MUSTER_COLD_CONST std::int32_t countOverflow(std::int32_t wrapped) noexcept;

/// Products round to nearest. Quotients truncate and saturate, so that dividing by almost nothing is as
/// harmless as it is in float. A square overflows at 181: use `length` or `wideDot` on far points.
class Fixed {
public:
    static constexpr int fractionBits = 16;
    static constexpr std::int32_t one = 1 << fractionBits;

    constexpr Fixed() = default;

    /// Implicit for literals only, so that formulas read the same for float and Fixed.
    template <typename Literal>
        requires std::integral<Literal> || std::floating_point<Literal>
    consteval Fixed(Literal literal) : Fixed(fromDouble(static_cast<double>(literal))) {}

    static constexpr Fixed fromRaw(std::int32_t raw) {
        Fixed result;
        result.raw_ = raw;
        return result;
    }
    /// For a result that must fit. One that does not is counted, and wraps alike on every machine.
    static constexpr Fixed wrapped(std::int64_t raw) {
        const auto narrow = static_cast<std::int32_t>(raw);
        return counted(narrow, narrow != raw);
    }
    static constexpr Fixed saturated(std::int64_t raw) {
        constexpr std::int64_t limit = std::numeric_limits<std::int32_t>::max();
        return fromRaw(static_cast<std::int32_t>(std::clamp(raw, -limit, limit)));
    }
    static constexpr Fixed fromInt(int value) { return saturated(std::int64_t{value} * one); }
    static constexpr Fixed fromDouble(double value) {
        const double scaled = std::clamp(value, -32768.0, 32768.0) * one;
        return saturated(static_cast<std::int64_t>(scaled + (scaled < 0 ? -0.5 : 0.5)));
    }
    static constexpr Fixed largest() { return fromRaw(std::numeric_limits<std::int32_t>::max()); }

    constexpr std::int32_t raw() const { return raw_; }
    constexpr int floor() const { return raw_ >> fractionBits; }
    constexpr double toDouble() const { return static_cast<double>(raw_) / one; }

    friend constexpr auto operator<=>(Fixed, Fixed) = default;
    friend constexpr Fixed operator-(Fixed a) { return Fixed() - a; }
    friend constexpr Fixed operator+(Fixed a, Fixed b) {
        const bool overflowed = addOverflows(a.raw_, b.raw_);
        return counted(a.raw_, overflowed);
    }
    friend constexpr Fixed operator-(Fixed a, Fixed b) {
        const bool overflowed = subtractOverflows(a.raw_, b.raw_);
        return counted(a.raw_, overflowed);
    }
    friend constexpr Fixed operator*(Fixed a, Fixed b) {
        return wrapped((std::int64_t{a.raw_} * b.raw_ + one / 2) >> fractionBits);
    }
    /// Zero divides as the smallest positive number does.
    friend constexpr Fixed operator/(Fixed a, Fixed b) {
        return saturated(std::int64_t{a.raw_} * one / (b.raw_ == 0 ? 1 : b.raw_));
    }
    constexpr Fixed& operator+=(Fixed other) { return *this = *this + other; }
    constexpr Fixed& operator-=(Fixed other) { return *this = *this - other; }

private:
    static constexpr Fixed counted(std::int32_t raw, bool overflowed) {
        return fromRaw(overflowed ? countOverflow(raw) : raw);
    }

    std::int32_t raw_ = 0;
};

constexpr Fixed abs(Fixed value) {
    // Through 64 bits, the check for overflow needs no branch on the sign, which no CPU could predict.
    const std::int64_t wide = value.raw();
    return Fixed::wrapped(wide < 0 ? -wide : wide);
}

/// Zero for a negative value.
inline Fixed sqrt(Fixed value) {
    const auto wide = static_cast<std::uint64_t>(std::max(value.raw(), 0)) << Fixed::fractionBits;
    return Fixed::fromRaw(static_cast<std::int32_t>(integerSqrt(wide)));
}

/// sqrt(x^2 + y^2), with no overflow on the way.
inline Fixed hypotenuse(Fixed x, Fixed y) {
    const std::int64_t squared = std::int64_t{x.raw()} * x.raw() + std::int64_t{y.raw()} * y.raw();
    return Fixed::saturated(integerSqrt(static_cast<std::uint64_t>(squared)));
}

} // namespace muster
