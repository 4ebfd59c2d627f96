// Rays and capsule sweeps against the map's real triangles, through Bullet. All are safe from any thread.
#pragma once

#include "core/world/world_data.h"

#include <optional>

namespace muster {

struct SceneHit {
    Vec3<float> point;
    Vec3<float> normal;        ///< Unit, against the motion.
    float fraction = 0;        ///< Of the way.
    std::int64_t triangle = 0; ///< Tells hits apart and orders ties; not an index into anything.

    friend bool operator==(const SceneHit&, const SceneHit&) = default;
};

/// The first distinct planes that a sweep meets, by distance and then by triangle.
struct SweepHits {
    static constexpr int capacity = 6;

    std::array<SceneHit, capacity> hits;
    int count = 0;

    const SceneHit* begin() const { return hits.data(); }
    const SceneHit* end() const { return hits.data() + count; }
    friend bool operator==(const SweepHits&, const SweepHits&) = default;
};

/// Upright.
struct Capsule {
    Vec3<float> bottom;
    float radius = 0;
    float height = 0;
};

/// Refers to the geometry that it was made from, which must outlive it.
class SceneQueries {
public:
    explicit SceneQueries(const WorldData& world);
    explicit SceneQueries(const TriangleMesh& mesh);
    ~SceneQueries();
    SceneQueries(const SceneQueries&) = delete;
    SceneQueries& operator=(const SceneQueries&) = delete;

    /// The first hit on ground, meshes or solids other than gates.
    std::optional<SceneHit> ray(Vec3<float> from, Vec3<float> to) const;

    std::optional<SceneHit> traceGround(Vec3<float> from, float depth) const {
        return ray(from, from - Vec3<float>{0, 0, depth});
    }

    /// Against terrain and meshes only: the walls of solids are known exactly without it.
    SweepHits sweep(const Capsule& capsule, Vec3<float> motion) const;

private:
    struct Shapes;
    std::unique_ptr<Shapes> shapes_;
};

} // namespace muster
