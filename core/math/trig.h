// Trigonometry from + - * / alone, since the C library's last bits differ between platforms. Angles are in
// radians. Errors stay under 2e-5, and a few steps more in Fixed.
#pragma once

#include "core/math/vec.h"

#include <array>
#include <numbers>

namespace muster {

template <Number Real>
inline constexpr Real pi = as<Real>(std::numbers::pi);

constexpr double toRadians(double degrees) {
    return degrees * (std::numbers::pi / 180);
}

constexpr double toDegrees(double radians) {
    return radians * (180 / std::numbers::pi);
}

/// For angles from -3 pi / 2 to 3 pi / 2.
template <Number Real>
constexpr Real sine(Real angle) {
    const Real x = abs(angle) > pi<Real> / 2 ? (angle > 0 ? pi<Real> : -pi<Real>)-angle : angle;
    // The Taylor series, nested so that no coefficient is too small for Fixed.
    const Real square = x * x;
    Real sum = 1;
    for (const Real divisor : {Real(110), Real(72), Real(42), Real(20), Real(6)}) {
        sum = 1 - square * sum / divisor;
    }
    return x * sum;
}

/// The unit vector at an angle from -pi to pi.
template <Number Real>
constexpr Vec2<Real> directionAt(Real angle) {
    return {sine(pi<Real> / 2 - abs(angle)), sine(angle)};
}

/// The unit vector at any yaw.
inline Vec2d directionAtDegrees(double degrees) {
    return unit(directionAt(toRadians(std::remainder(degrees, 360.0))));
}

/// Rise over run, for a slope below 90 degrees.
inline double gradeAtDegrees(double degrees) {
    const Vec2d slope = directionAtDegrees(degrees);
    return slope.y / slope.x;
}

/// Abramowitz and Stegun, 4.4.49, from the highest power down.
template <Number Real>
inline constexpr std::array<Real, 5> arctangentTerms{
    static_cast<Real>(0.0208351), static_cast<Real>(-0.085133), static_cast<Real>(0.180141),
    static_cast<Real>(-0.3302995), static_cast<Real>(0.999866)};

/// From -pi to pi, and 0 for the zero vector.
template <Number Real>
constexpr Real angleOf(Vec2<Real> v) {
    const Real larger = max(abs(v.x), abs(v.y));
    if (larger == 0) {
        return 0;
    }
    const Real x = min(abs(v.x), abs(v.y)) / larger;
    Real sum = 0;
    for (const Real term : arctangentTerms<Real>) {
        sum = sum * x * x + term;
    }
    const Real inQuadrant = abs(v.y) > abs(v.x) ? pi<Real> / 2 - x * sum : x * sum;
    const Real inHalf = v.x < 0 ? pi<Real> - inQuadrant : inQuadrant;
    return v.y < 0 ? -inHalf : inHalf;
}

/// `v` turned by the angle of the unit vector `turn`.
template <Number Real>
constexpr Vec2<Real> rotated(Vec2<Real> v, Vec2<Real> turn) {
    return v * turn.x + leftOf(v) * turn.y;
}

/// `v` as one who faces `heading` sees it: x ahead, y to the left.
template <Number Real>
constexpr Vec2<Real> seenFrom(Vec2<Real> heading, Vec2<Real> v) {
    return {dot(heading, v), cross(heading, v)};
}

/// The unit vector `from`, turned toward the unit vector `to` by at most the angle of `limit`.
template <Number Real>
Vec2<Real> turnToward(Vec2<Real> from, Vec2<Real> to, Vec2<Real> limit) {
    const Vec2<Real> needed = seenFrom(from, to);
    const Vec2<Real> turn{limit.x, needed.y < 0 ? -limit.y : limit.y};
    // A cross product, since cosines of small angles are too alike to compare.
    if (cross(Vec2<Real>{needed.x, abs(needed.y)}, limit) >= 0 && needed.x >= min(limit.x, 0)) {
        return to;
    }
    return unit(rotated(from, turn));
}

} // namespace muster
