// What a mesh file holds, whatever its format: parts, and the places where its visible nodes put them.
#pragma once

#include "core/bake/affine.h"
#include "core/base/input_error.h"

#include <array>
#include <span>

namespace muster {

/// In all of a map's meshes together.
constexpr std::size_t maxMeshTriangles = 10'000'000;

/// Also ends the walk through a file whose nodes are their own ancestors.
constexpr std::size_t maxMeshNodes = 1'000'000;

struct MeshPart {
    std::vector<Vec3d> vertices;
    std::vector<std::array<std::uint32_t, 3>> triangles;
    bool twoSided = false;

    /// Cuts a face into triangles. It may be concave, bent, or have holes that are joined to its rim. Throws
    /// InputError, with no file, if it is past a limit or a corner is not one of `vertices`.
    void addFace(std::span<const std::uint32_t> corners);
};

/// What a file's coordinates mean.
struct MeshUnits {
    /// Along one of its axes.
    Vec3d up{0, 1, 0};
    /// Metres for each of its units.
    double scale = 1;
};

struct MeshScene {
    struct Instance {
        std::size_t part = 0;
        Affine transform;
    };

    std::vector<MeshPart> parts;
    std::vector<Instance> instances;
    MeshUnits units;
    /// With no file.
    Problems warnings;

    /// Keeps only the vertices that its triangles use, and returns its index.
    std::size_t addPart(MeshPart part);

    /// Throws InputError, with no file, once there are too many triangles.
    void addInstance(std::size_t part, const Affine& transform);

    /// Of all instances.
    std::size_t triangleCount() const { return triangles_; }

private:
    std::size_t triangles_ = 0;
};

/// Its length is twice the triangle's area.
inline Vec3d areaNormal(Vec3d a, Vec3d b, Vec3d c) {
    const Vec3d u = b - a;
    const Vec3d v = c - a;
    return {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

/// These throw InputError, with no file.
void checkTriangleCount(std::size_t triangles);
void checkNodeCount(std::size_t nodes);

} // namespace muster
