// A ray or a capsule against one triangle, in integers, so that every machine finds the same hit.
#pragma once

#include "core/math/fraction.h"
#include "core/world/body.h"
#include "core/world/box_tree.h"
#include "core/world/footprint_id.h"

#include <array>
#include <optional>

namespace muster {

/// No coordinate of a scene or a query is larger. A dot product of two differences then fits 64 bits.
constexpr Fixed sceneReach = 12'000;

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
