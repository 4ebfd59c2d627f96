#include "editor_ui/viewport/noise_tile.h"

#include "core/math/random.h"

namespace muster::editor {
namespace {

/// From -0.5 to 0.5, and smooth between points that are `cell` texels apart.
float valueNoise(int x, int y, int cell, int seed) {
    const int cells = noiseTileSide / cell;
    const auto at = [&](int east, int north) {
        const int point = ((seed * noiseTileSide + cell) * cells + (y / cell + north) % cells) * cells +
                          (x / cell + east) % cells;
        return static_cast<float>(scramble(static_cast<std::uint64_t>(point)) % 256) / 255 - 0.5F;
    };
    const auto eased = [cell](int along) {
        const float share = static_cast<float>(along % cell) / static_cast<float>(cell);
        return share * share * (3 - 2 * share);
    };
    return std::lerp(std::lerp(at(0, 0), at(1, 0), eased(x)), std::lerp(at(0, 1), at(1, 1), eased(x)),
                     eased(y));
}

std::uint8_t cloudsAt(int x, int y, int coarsestCell) {
    float sum = 0.5F;
    float weight = 0.6F;
    for (int cell = coarsestCell; cell >= std::max(coarsestCell / 8, 1); cell /= 2) {
        sum += weight * valueNoise(x, y, cell, coarsestCell);
        weight *= 0.6F;
    }
    return static_cast<std::uint8_t>(255 * saturate(sum));
}

} // namespace

std::vector<Rgba> makeNoiseTile() {
    std::vector<Rgba> texels;
    for (int y = 0; y < noiseTileSide; ++y) {
        for (int x = 0; x < noiseTileSide; ++x) {
            texels.push_back({cloudsAt(x, y, 32), cloudsAt(x, y, 8), cloudsAt(x, y, 4), cloudsAt(x, y, 2)});
        }
    }
    return texels;
}

} // namespace muster::editor
