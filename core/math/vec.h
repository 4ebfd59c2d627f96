// Vectors in the ground plane and in space. Right-handed, Z up.
#pragma once

#include "core/math/number.h"

namespace muster {

template <Number Real>
struct Vec2 {
    Real x{};
    Real y{};

    friend constexpr bool operator==(Vec2, Vec2) = default;
    friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator*(Vec2 a, Real scale) { return {a.x * scale, a.y * scale}; }
    friend constexpr Vec2 operator/(Vec2 a, Real divisor) { return {a.x / divisor, a.y / divisor}; }
    constexpr Vec2& operator+=(Vec2 other) { return *this = *this + other; }
    constexpr Vec2& operator-=(Vec2 other) { return *this = *this - other; }

    static constexpr void describeState(auto& field) {
        field(&Vec2::x, "x");
        field(&Vec2::y, "y");
    }
};

template <Number Real>
struct Vec3 {
    Real x{};
    Real y{};
    Real z{};

    constexpr Vec2<Real> xy() const { return {x, y}; }

    friend constexpr bool operator==(Vec3, Vec3) = default;
    friend constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend constexpr Vec3 operator*(Vec3 a, Real scale) { return {a.x * scale, a.y * scale, a.z * scale}; }
    constexpr Vec3& operator+=(Vec3 other) { return *this = *this + other; }

    static constexpr void describeState(auto& field) {
        field(&Vec3::x, "x");
        field(&Vec3::y, "y");
        field(&Vec3::z, "z");
    }
};

using Vec2d = Vec2<double>;
using Vec3d = Vec3<double>;
using Vec2x = Vec2<Fixed>;
using Vec3x = Vec3<Fixed>;

template <Number To, Number From>
constexpr Vec2<To> as(Vec2<From> v) {
    return {as<To>(v.x), as<To>(v.y)};
}

template <Number To, Number From>
constexpr Vec3<To> as(Vec3<From> v) {
    return {as<To>(v.x), as<To>(v.y), as<To>(v.z)};
}

template <Number Real>
constexpr Vec3<Real> withHeight(Vec2<Real> v, Same<Real> z) {
    return {v.x, v.y, z};
}

template <Number Real>
constexpr Real dot(Vec2<Real> a, Vec2<Real> b) {
    return a.x * b.x + a.y * b.y;
}

/// Positive when `b` points to the left of `a`.
template <Number Real>
constexpr Real cross(Vec2<Real> a, Vec2<Real> b) {
    return a.x * b.y - a.y * b.x;
}

/// The exact products in Q32.32, for vectors as long as a map.
constexpr std::int64_t wideDot(Vec2x a, Vec2x b) {
    return std::int64_t{a.x.raw()} * b.x.raw() + std::int64_t{a.y.raw()} * b.y.raw();
}

/// An exact product of two `Fixed`, rounded back to one.
constexpr Fixed narrowed(std::int64_t wide) {
    return Fixed::wrapped((wide + Fixed::one / 2) >> Fixed::fractionBits);
}

constexpr std::int64_t wideSquare(Fixed value) {
    return std::int64_t{value.raw()} * value.raw();
}

constexpr std::int64_t wideSquare(Vec2x v) {
    return wideDot(v, v);
}

/// For any two points on or near a map. It needs no check for overflow, so loops of it are short.
constexpr std::int64_t squaredDistance(Vec2x a, Vec2x b) {
    const std::int64_t x = std::int64_t{a.x.raw()} - b.x.raw();
    const std::int64_t y = std::int64_t{a.y.raw()} - b.y.raw();
    return x * x + y * y;
}

constexpr std::int64_t wideCross(Vec2x a, Vec2x b) {
    return std::int64_t{a.x.raw()} * b.y.raw() - std::int64_t{a.y.raw()} * b.x.raw();
}

template <Number Real>
constexpr Vec2<Real> leftOf(Vec2<Real> v) {
    return {-v.y, v.x};
}

template <Number Real>
constexpr Vec2<Real> rightOf(Vec2<Real> v) {
    return {v.y, -v.x};
}

template <Number Real>
Real length(Vec2<Real> v) {
    return hypotenuse(v.x, v.y);
}

template <Number Real>
Real length(Vec3<Real> v) {
    return hypotenuse(length(v.xy()), v.z);
}

/// The zero vector stays zero.
template <Number Real>
Vec2<Real> unit(Vec2<Real> v) {
    const Real size = length(v);
    return size > 0 ? v / size : Vec2<Real>{};
}

template <Number Real>
Vec2<Real> limitLength(Vec2<Real> v, Same<Real> limit) {
    const Real size = length(v);
    return size > limit ? v * (limit / size) : v;
}

} // namespace muster
