// Rays and capsule sweeps against the map's real shapes, which the cells only approximate. They work in
// integers for both number types, and are safe from any thread.
#pragma once

#include "core/world/triangle.h"
#include "core/world/world_data.h"

namespace muster {

/// The first distinct planes that a sweep meets, nearest first.
struct SweepHits {
    static constexpr int capacity = 6;

    std::array<SceneHit, capacity> hits;
    int count = 0;

    const SceneHit* begin() const { return hits.data(); }
    const SceneHit* end() const { return hits.data() + count; }
    friend bool operator==(const SweepHits&, const SweepHits&) = default;
};

class SceneQueries {
public:
    /// Refers to the world's terrain and solids, which must outlive it.
    explicit SceneQueries(const WorldData& world);
    explicit SceneQueries(const TriangleMesh& mesh);

    /// The first hit on the ground, a mesh or an obstacle.
    std::optional<SceneHit> ray(Vec3x from, Vec3x to) const;

    /// Whether `ray` would hit nothing. It stops at any hit, which is quicker.
    bool isClear(Vec3x from, Vec3x to) const;

    /// Against terrain and meshes only: the walls of solids are known exactly without it.
    SweepHits sweep(const Capsule& capsule, Vec3x motion) const;

private:
    /// Calls `take(hit)` for the hits in no order, until one call returns true. Returns whether one did.
    bool anyHit(Vec3x from, Vec3x to, const auto& take) const;

    std::vector<Triangle> triangles_;
    const Heightmap* terrain_ = nullptr;
    std::optional<Box2x> groundPlane_;
    std::span<const Edge> edges_;
    std::span<const Solid> solids_;
    BoxTree triangleTree_;
    BoxTree edgeTree_;
    BoxTree solidTree_;
};

} // namespace muster
