#include "core/bake/mesh_scene.h"

#include "core/base/limits.h"
#include "core/world/triangulate.h"

#include <fmt/core.h>

#include <algorithm>

namespace muster {
namespace {

/// A face as seen along the axis that it faces most, counter-clockwise, and scaled to suit fixed point.
std::vector<Vec2x> flattened(std::span<const Vec3d> vertices, std::span<const std::uint32_t> corners) {
    const Vec3d first = vertices[corners.front()];
    Vec3d normal;
    double reach = 0;
    for (std::size_t i = 1; i < corners.size(); ++i) {
        normal += areaNormal(first, vertices[corners[i - 1]], vertices[corners[i]]);
        const Vec3d away = vertices[corners[i]] - first;
        reach = std::max({reach, std::abs(away.x), std::abs(away.y), std::abs(away.z)});
    }
    if (!std::isfinite(normal.x + normal.y + normal.z)) {
        refuseFile("has a vertex that is not a number");
    }
    // A power of two keeps corners that are in line exactly so.
    constexpr int reachBits = 11;
    const int shift = reach > 0 ? reachBits - std::ilogb(reach) : 0;
    const double most = std::max({std::abs(normal.x), std::abs(normal.y), std::abs(normal.z)});
    std::vector<Vec2x> outline;
    outline.reserve(corners.size());
    for (const std::uint32_t corner : corners) {
        const Vec3d p = vertices[corner] - first;
        Vec2d seen{p.x, normal.z < 0 ? -p.y : p.y};
        if (std::abs(normal.z) < most) {
            seen = std::abs(normal.y) == most ? Vec2d{p.z, normal.y < 0 ? -p.x : p.x}
                                              : Vec2d{p.y, normal.x < 0 ? -p.z : p.z};
        }
        outline.push_back(as<Fixed>(Vec2d{std::ldexp(seen.x, shift), std::ldexp(seen.y, shift)}));
    }
    return outline;
}

bool isConvex(std::span<const Vec2x> outline) {
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2x next = outline[(i + 1) % outline.size()];
        if (wideCross(next - outline[i], outline[(i + 2) % outline.size()] - next) <= 0) {
            return false;
        }
    }
    return true;
}

} // namespace

void checkTriangleCount(std::size_t triangles) {
    if (triangles > maxMeshTriangles) {
        refuseFile(fmt::format("has more than the limit of {} triangles", maxMeshTriangles));
    }
}

void checkNodeCount(std::size_t nodes) {
    if (nodes > maxMeshNodes) {
        refuseFile(fmt::format("has a node inside itself, or more than the limit of {} nodes", maxMeshNodes));
    }
}

void MeshPart::addFace(std::span<const std::uint32_t> corners) {
    if (corners.size() < 3) {
        return;
    }
    if (std::ranges::max(corners) >= vertices.size()) {
        refuseFile("has a face with a vertex that does not exist");
    }
    checkTriangleCount(triangles.size() + corners.size() - 2);
    const std::vector<Vec2x> outline =
        corners.size() > 3 ? flattened(vertices, corners) : std::vector<Vec2x>();
    if (isConvex(outline)) {
        // A bent quad folds from its first corner to its third, as modelling tools draw it.
        for (std::size_t i = 2; i < corners.size(); ++i) {
            triangles.push_back({corners[0], corners[i - 1], corners[i]});
        }
        return;
    }
    if (corners.size() > limits::polygonCorners) {
        refuseFile(
            fmt::format("has a concave face of {} corners, and the limit is {}; export it as triangles",
                        corners.size(), limits::polygonCorners));
    }
    for (const auto [a, b, c] : triangulate(outline)) {
        triangles.push_back({corners[a], corners[b], corners[c]});
    }
}

std::size_t MeshScene::addPart(MeshPart part) {
    constexpr std::uint32_t unused = 0xFFFFFFFF;
    std::vector<std::uint32_t> newIndex(part.vertices.size(), unused);
    std::vector<Vec3d> used;
    for (auto& corners : part.triangles) {
        for (std::uint32_t& corner : corners) {
            if (newIndex[corner] == unused) {
                newIndex[corner] = static_cast<std::uint32_t>(used.size());
                used.push_back(part.vertices[corner]);
            }
            corner = newIndex[corner];
        }
    }
    part.vertices = std::move(used);
    parts.push_back(std::move(part));
    return parts.size() - 1;
}

void MeshScene::addInstance(std::size_t part, const Affine& transform) {
    if (!parts[part].triangles.empty()) {
        checkTriangleCount(triangles_ += parts[part].triangles.size());
        instances.push_back({part, transform});
    }
}

} // namespace muster
