// What lets one formula serve float and Fixed: conversions, and functions that both answer alike.
#pragma once

#include "core/math/fixed.h"

#include <cmath>
#include <type_traits>

namespace muster {

/// `float` and `Fixed` run a tick; `double` holds authored data and what is shown to people.
template <typename T>
concept Number = std::floating_point<T> || std::same_as<T, Fixed>;

/// A parameter that takes its type from the others, so that it accepts a literal.
template <typename T>
using Same = std::type_identity_t<T>;

template <Number To, typename From>
    requires Number<From> || std::integral<From>
constexpr To as(From value) {
    if constexpr (std::same_as<To, From>) {
        return value;
    } else if constexpr (std::same_as<From, Fixed>) {
        return static_cast<To>(value.raw()) * (To{1} / Fixed::one);
    } else if constexpr (std::same_as<To, Fixed> && std::same_as<From, float>) {
        // A float run does this for every query of the world, so it truncates, which is one instruction.
        return Fixed::fromRaw(static_cast<std::int32_t>(std::clamp(value, -32767.0F, 32767.0F) * Fixed::one));
    } else if constexpr (std::same_as<To, Fixed>) {
        return Fixed::fromDouble(static_cast<double>(value));
    } else {
        return static_cast<To>(value);
    }
}

using std::abs;
using std::sqrt;

template <std::floating_point Real>
Real hypotenuse(Real x, Real y) {
    return std::sqrt(x * x + y * y);
}

template <Number Real>
constexpr Real min(Real a, Same<Real> b) {
    return a < b ? a : b;
}

template <Number Real>
constexpr Real max(Real a, Same<Real> b) {
    return a > b ? a : b;
}

template <Number Real>
constexpr Real clamp(Real value, Same<Real> low, Same<Real> high) {
    return min(max(value, low), high);
}

template <Number Real>
constexpr Real saturate(Real value) {
    return clamp(value, 0, 1);
}

template <Number Real>
constexpr Real lerp(Real from, Same<Real> to, Same<Real> share) {
    return from + (to - from) * share;
}

/// `from`, moved toward `to` by at most `limit`.
template <Number Real>
constexpr Real approach(Real from, Same<Real> to, Same<Real> limit) {
    return from + clamp(to - from, -limit, limit);
}

} // namespace muster
