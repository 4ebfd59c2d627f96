// Visits the pixels of a picture that a triangle covers.
#pragma once

#include "core/math/vec.h"

#include <QSize>

#include <algorithm>
#include <array>
#include <cmath>

namespace muster::editor {

/// Calls `visit(x, y, weights)` for each pixel whose centre is inside, with the weights of the three corners
/// there. The triangle may be wound either way.
void forPixelsIn(const std::array<Vec2<float>, 3>& corners, QSize size, const auto& visit) {
    const auto [a, b, c] = corners;
    const float area = cross(b - a, c - a);
    if (!std::isnormal(area)) {
        return;
    }
    const auto firstFrom = [](float edge, int count) {
        return static_cast<int>(std::clamp(std::ceil(edge - 0.5F), 0.0F, static_cast<float>(count)));
    };
    const int end = firstFrom(std::max({a.y, b.y, c.y}), size.height());
    for (int y = firstFrom(std::min({a.y, b.y, c.y}), size.height()); y < end; ++y) {
        const float centreY = static_cast<float>(y) + 0.5F;
        auto left = static_cast<float>(size.width());
        float right = 0;
        for (const auto& [from, to] : {std::pair(a, b), std::pair(b, c), std::pair(c, a)}) {
            if ((from.y <= centreY) != (to.y <= centreY)) {
                const float crossing = from.x + (to.x - from.x) * (centreY - from.y) / (to.y - from.y);
                left = std::min(left, crossing);
                right = std::max(right, crossing);
            }
        }
        for (int x = firstFrom(left, size.width()), last = firstFrom(right, size.width()); x < last; ++x) {
            const Vec2<float> offset = Vec2<float>{static_cast<float>(x) + 0.5F, centreY} - a;
            const float ofB = cross(offset, c - a) / area;
            const float ofC = cross(b - a, offset) / area;
            visit(x, y, std::array{1 - ofB - ofC, ofB, ofC});
        }
    }
}

} // namespace muster::editor
