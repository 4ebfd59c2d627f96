#include "core/world/triangulate.h"

namespace muster {
namespace {

bool isInTriangle(Vec2x p, Vec2x a, Vec2x b, Vec2x c) {
    return p != a && p != b && p != c && wideCross(b - a, p - a) >= 0 && wideCross(c - b, p - b) >= 0 &&
           wideCross(a - c, p - c) >= 0;
}

} // namespace

// Ear clipping. Only a corner that turns right can lie inside an ear.
std::vector<std::array<std::uint32_t, 3>> triangulate(std::span<const Vec2x> outline) {
    const auto count = static_cast<std::uint32_t>(outline.size());
    std::vector<std::uint32_t> before(count);
    std::vector<std::uint32_t> after(count);
    const auto turn = [&](std::uint32_t i) {
        return wideCross(outline[i] - outline[before[i]], outline[after[i]] - outline[i]);
    };
    std::vector<Vec2x> hollows;
    for (std::uint32_t i = 0; i < count; ++i) {
        before[i] = (i + count - 1) % count;
        after[i] = (i + 1) % count;
        if (turn(i) < 0) {
            hollows.push_back(outline[i]);
        }
    }
    std::vector<std::array<std::uint32_t, 3>> triangles;
    for (std::uint32_t left = count, tip = 0, refused = 0; left > 2; tip = after[tip]) {
        const auto isInEar = [&](Vec2x p) {
            return isInTriangle(p, outline[before[tip]], outline[tip], outline[after[tip]]);
        };
        const bool stuck = refused > left;
        if (!stuck && turn(tip) != 0 && (turn(tip) < 0 || std::ranges::any_of(hollows, isInEar))) {
            ++refused;
            continue;
        }
        if (turn(tip) > 0) {
            triangles.push_back({before[tip], tip, after[tip]});
        }
        after[before[tip]] = after[tip];
        before[after[tip]] = before[tip];
        refused = stuck ? refused : 0;
        --left;
        // The next ear is most likely a neighbour. Going on round a long bent wall would take cubic time.
        tip = before[before[tip]];
    }
    return triangles;
}

} // namespace muster
