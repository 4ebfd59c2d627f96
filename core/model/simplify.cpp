#include "core/model/simplify.h"

#include "core/bake/mesh_scene.h"

#include <meshoptimizer.h>

namespace muster {
namespace {

constexpr std::size_t positionStride = sizeof(Vec3<float>);

/// With one vertex for all those that are in one place.
std::vector<std::uint32_t> weldedByPlace(const std::vector<std::uint32_t>& indices,
                                         std::span<const Vec3<float>> positions) {
    std::vector<std::uint32_t> welded(indices.size());
    meshopt_generateShadowIndexBuffer(welded.data(), indices.data(), indices.size(), positions.data(),
                                      positions.size(), positionStride, positionStride);
    return welded;
}

} // namespace

std::vector<Vec3<float>> inflated(const std::vector<std::uint32_t>& indices,
                                  std::span<const Vec3<float>> positions) {
    constexpr double shareOfSize = 0.03;
    const double distance =
        shareOfSize * meshopt_simplifyScale(&positions.front().x, positions.size(), positionStride);
    const std::vector<std::uint32_t> welded = weldedByPlace(indices, positions);
    std::vector<Vec3d> normals(positions.size());
    for (std::size_t first = 0; first < welded.size(); first += 3) {
        const auto corner = [&](std::size_t offset) { return as<double>(positions[welded[first + offset]]); };
        const Vec3d normal = areaNormal(corner(0), corner(1), corner(2));
        for (const std::uint32_t vertex : std::span(welded).subspan(first, 3)) {
            normals[vertex] += normal;
        }
    }
    std::vector<Vec3<float>> moved(positions.begin(), positions.end());
    for (std::size_t corner = 0; corner < indices.size(); ++corner) {
        if (const Vec3d normal = normals[welded[corner]]; std::isnormal(length(normal))) {
            moved[indices[corner]] =
                positions[indices[corner]] + as<float>(normal * (distance / length(normal)));
        }
    }
    return moved;
}

std::vector<std::uint32_t> simplified(const std::vector<std::uint32_t>& indices,
                                      std::span<const Vec3<float>> positions, std::size_t triangles) {
    const std::size_t wanted = 3 * triangles;
    if (indices.size() <= wanted) {
        return indices;
    }
    // Shares of the model's size. An outline that moves further than the first has lost a limb.
    constexpr float collapseError = 0.08F;
    constexpr float anyError = 1;
    const float* first = &positions.front().x;
    const auto collapsed = [&](const std::vector<std::uint32_t>& from) {
        std::vector<std::uint32_t> kept(from.size());
        kept.resize(meshopt_simplify(kept.data(), from.data(), from.size(), first, positions.size(),
                                     positionStride, wanted, collapseError, 0, nullptr));
        return kept;
    };
    const auto fits = [&](const std::vector<std::uint32_t>& kept) {
        return !kept.empty() && kept.size() <= wanted;
    };

    // Each try gives up more: first nothing, then the seams between colours and textures, then the topology.
    std::vector<std::uint32_t> best = collapsed(indices);
    if (fits(best)) {
        return best;
    }
    best = collapsed(weldedByPlace(indices, positions));
    if (fits(best)) {
        return best;
    }
    best.resize(indices.size());
    best.resize(meshopt_simplifySloppy(best.data(), indices.data(), indices.size(), first, positions.size(),
                                       positionStride, wanted, anyError, nullptr));
    if (best.empty()) {
        best.assign(indices.begin(), indices.begin() + static_cast<std::ptrdiff_t>(wanted));
    }
    return best;
}

} // namespace muster
