// A ray or a capsule against one triangle, in integers, so that every machine finds the same hit.
#pragma once

#include "core/world/body.h"
#include "core/world/box_tree.h"
#include "core/world/footprint_id.h"

#include <array>
#include <optional>

namespace muster {

/// No coordinate of a scene or a query is larger. A dot product of two differences then fits 64 bits.
constexpr Fixed sceneReach = 12'000;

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

struct SceneHit {
    Vec3x point;
    Vec3x normal;      ///< Unit, against the motion.
    Fraction fraction; ///< Of the way.
    FootprintId footprint = FootprintId::None;

    friend bool operator==(const SceneHit&, const SceneHit&) = default;
};

/// Upright, and no wider than it is high.
struct Capsule {
    Vec3x bottom;
    Fixed radius;
    Fixed height;
};

/// Solid from both sides.
using Triangle = std::array<Vec3x, 3>;

/// A ray that ends on the triangle hits it, and one that starts on it does not.
std::optional<SceneHit> castRay(Vec3x from, Vec3x to, const Triangle& triangle);

/// Where a ray meets the endless level plane at `height`.
std::optional<SceneHit> castOnLevel(Vec3x from, Vec3x to, Fixed height);

/// A capsule that overlaps the triangle already hits it at once, unless it moves along it or away.
std::optional<SceneHit> sweepCapsule(const Capsule& capsule, Vec3x motion, const Triangle& triangle);

} // namespace muster
