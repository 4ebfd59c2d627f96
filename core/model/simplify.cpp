#include "core/model/simplify.h"

#include <meshoptimizer.h>

namespace muster {

std::vector<std::uint32_t> simplified(const std::vector<std::uint32_t>& indices,
                                      std::span<const Vec3<float>> positions, std::size_t triangles) {
    const std::size_t wanted = 3 * triangles;
    if (indices.size() <= wanted) {
        return indices;
    }
    // Shares of the model's size. An outline that moves further than the first has lost a limb.
    constexpr float collapseError = 0.08F;
    constexpr float anyError = 1;
    constexpr std::size_t stride = sizeof(Vec3<float>);
    const float* first = &positions.front().x;
    const auto collapsed = [&](const std::vector<std::uint32_t>& from) {
        std::vector<std::uint32_t> kept(from.size());
        kept.resize(meshopt_simplify(kept.data(), from.data(), from.size(), first, positions.size(), stride,
                                     wanted, collapseError, 0, nullptr));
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
    std::vector<std::uint32_t> welded(indices.size());
    meshopt_generateShadowIndexBuffer(welded.data(), indices.data(), indices.size(), first, positions.size(),
                                      stride, stride);
    best = collapsed(welded);
    if (fits(best)) {
        return best;
    }
    best.resize(indices.size());
    best.resize(meshopt_simplifySloppy(best.data(), indices.data(), indices.size(), first, positions.size(),
                                       stride, wanted, anyError, nullptr));
    if (best.empty()) {
        best.assign(indices.begin(), indices.begin() + static_cast<std::ptrdiff_t>(wanted));
    }
    return best;
}

} // namespace muster
