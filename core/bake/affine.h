// Transforms of a mesh's nodes, in doubles, which hold survey coordinates to a micrometre.
#pragma once

#include "core/math/vec.h"

#include <array>
#include <cmath>
#include <numbers>

namespace muster {

struct Affine {
    /// Where the three axes go.
    Vec3d x{1, 0, 0};
    Vec3d y{0, 1, 0};
    Vec3d z{0, 0, 1};
    Vec3d origin{};

    static Affine translation(Vec3d by) { return {.origin = by}; }
    static Affine scaling(Vec3d by) { return {{by.x, 0, 0}, {0, by.y, 0}, {0, 0, by.z}}; }

    /// Counter-clockwise about the axis named 'x', 'y' or 'z'.
    static Affine rotation(char axis, double degrees) {
        const double c = std::cos(degrees * std::numbers::pi / 180);
        const double s = std::sin(degrees * std::numbers::pi / 180);
        if (axis == 'x') {
            return {{1, 0, 0}, {0, c, s}, {0, -s, c}};
        }
        return axis == 'y' ? Affine{{c, 0, -s}, {0, 1, 0}, {s, 0, c}}
                           : Affine{{c, s, 0}, {-s, c, 0}, {0, 0, 1}};
    }

    /// By the quaternion x, y, z, w. One of a few digits is not quite of length 1, and far from the origin
    /// that would show.
    static Affine rotation(const std::array<double, 4>& quaternion) {
        const auto [i, j, k, w] = quaternion;
        const double squared = i * i + j * j + k * k + w * w;
        const double s = squared > 0 ? 2 / squared : 0;
        return {{1 - s * (j * j + k * k), s * (i * j + k * w), s * (i * k - j * w)},
                {s * (i * j - k * w), 1 - s * (i * i + k * k), s * (j * k + i * w)},
                {s * (i * k + j * w), s * (j * k - i * w), 1 - s * (i * i + j * j)}};
    }

    Vec3d direction(Vec3d v) const { return x * v.x + y * v.y + z * v.z; }
    Vec3d point(Vec3d p) const { return direction(p) + origin; }

    /// Whether it turns a face's winding round.
    bool mirrors() const {
        return x.z * cross(y.xy(), z.xy()) + y.z * cross(z.xy(), x.xy()) + z.z * cross(x.xy(), y.xy()) < 0;
    }

    /// `inner` applies first.
    friend Affine operator*(const Affine& outer, const Affine& inner) {
        return {outer.direction(inner.x), outer.direction(inner.y), outer.direction(inner.z),
                outer.point(inner.origin)};
    }
};

/// Counter-clockwise, seen from above.
inline Vec3d turned(Vec3d point, double degrees) {
    return Affine::rotation('z', degrees).direction(point);
}

} // namespace muster
