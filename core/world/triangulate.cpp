#include "core/world/triangulate.h"

namespace muster {
namespace {

bool isInTriangle(Vec2x p, Vec2x a, Vec2x b, Vec2x c) {
    return p != a && p != b && p != c && wideCross(b - a, p - a) >= 0 && wideCross(c - b, p - b) >= 0 &&
           wideCross(a - c, p - c) >= 0;
}

} // namespace

// Ear clipping. Only a corner that does not turn left can lie inside an ear.
std::vector<std::array<std::uint32_t, 3>> triangulate(std::span<const Vec2x> outline) {
    const auto count = static_cast<std::uint32_t>(outline.size());
    std::vector<std::uint32_t> before(count);
    std::vector<std::uint32_t> after(count);
    const auto into = [&](std::uint32_t i) { return outline[i] - outline[before[i]]; };
    const auto turn = [&](std::uint32_t i) { return wideCross(into(i), into(after[i])); };
    // A repeated corner, or the end of a spike of no width.
    const auto isEmpty = [&](std::uint32_t i) {
        return turn(i) == 0 && wideDot(into(i), into(after[i])) <= 0;
    };
    for (std::uint32_t i = 0; i < count; ++i) {
        before[i] = (i + count - 1) % count;
        after[i] = (i + 1) % count;
    }
    std::vector<std::uint32_t> hollows;
    std::vector<bool> clipped(count);
    std::uint32_t left = count;
    const auto clip = [&](std::uint32_t tip) {
        after[before[tip]] = after[tip];
        before[after[tip]] = before[tip];
        clipped[tip] = true;
        --left;
    };
    // Removes the corners of no area on both sides of `corner`, which would otherwise be taken for ears.
    // Returns a corner that is left.
    const auto tidy = [&](std::uint32_t corner) {
        while (left > 2 && (isEmpty(corner) || isEmpty(after[corner]))) {
            const std::uint32_t tip = isEmpty(corner) ? corner : after[corner];
            clip(tip);
            corner = before[tip];
            hollows.insert(hollows.end(), {corner, after[tip]});
        }
        return corner;
    };
    std::uint32_t tip = 0;
    for (std::uint32_t i = count; i-- > 0;) {
        if (!clipped[i]) {
            if (turn(i) <= 0) {
                hollows.push_back(i);
            }
            tip = tidy(i);
        }
    }
    std::vector<std::array<std::uint32_t, 3>> triangles;
    std::uint32_t refused = 0;
    while (left > 2) {
        const auto isInEar = [&](std::uint32_t i) {
            return isInTriangle(outline[i], outline[before[tip]], outline[tip], outline[after[tip]]) &&
                   !clipped[i] && turn(i) <= 0;
        };
        const bool stuck = refused > left;
        if (!stuck && (turn(tip) <= 0 || std::ranges::any_of(hollows, isInEar))) {
            ++refused;
            tip = after[tip];
            continue;
        }
        if (turn(tip) > 0) {
            triangles.push_back({before[tip], tip, after[tip]});
        }
        clip(tip);
        refused = stuck ? refused : 0;
        // The next ear is most likely a neighbour. Going on round a long bent wall would take cubic time.
        tip = tidy(before[tip]);
    }
    return triangles;
}

} // namespace muster
