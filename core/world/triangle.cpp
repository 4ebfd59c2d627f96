#include "core/world/triangle.h"

#include <bit>

namespace muster {
namespace {

/// A triangle counts as this much wider, or rounding would let a ray through the seam between two.
constexpr Fixed seamTolerance = 0.00025;
/// A sweep has hit once it is this near.
constexpr Fixed contactTolerance = 0.0005;
/// A sweep meets a face in one advance, and an edge in a few. One that needs more only grazes.
constexpr int mostAdvances = 16;

/// The exact product in Q32.32.
std::int64_t wideDot3(Vec3x a, Vec3x b) {
    return wideDot(a.xy(), b.xy()) + std::int64_t{a.z.raw()} * b.z.raw();
}

/// Finer than `length`, which takes two roots.
Fixed lengthOf(Vec3x v) {
    return Fixed::saturated(integerSqrt(static_cast<std::uint64_t>(wideDot3(v, v))));
}

class Face {
public:
    explicit Face(const Triangle& corners) : corners_(corners) {
        const Vec3x u = corners[1] - corners[0];
        const Vec3x v = corners[2] - corners[0];
        normal_ = {wideCross({u.y, u.z}, {v.y, v.z}), wideCross({u.z, u.x}, {v.z, v.x}),
                   wideCross(u.xy(), v.xy())};
        mainAxis_ = std::ranges::max_element(normal_, {}, [](std::int64_t part) { return std::abs(part); }) -
                    normal_.begin();
        if (!hasArea()) {
            return;
        }
        const int excess =
            static_cast<int>(std::bit_width(static_cast<std::uint64_t>(std::abs(normal_[mainAxis_])))) -
            normalBits;
        std::int64_t squared = 0;
        for (std::int64_t& part : normal_) {
            part = excess > 0 ? part >> excess : part << -excess;
            squared += part * part;
        }
        const std::int64_t size = integerSqrt(static_cast<std::uint64_t>(squared));
        for (std::int64_t& part : normal_) {
            part = (part << normalBits) / size;
        }
    }

    bool hasArea() const { return normal_[mainAxis_] != 0; }

    /// The distance from its plane, negative behind it, with `normalBits` more bits than a Fixed.
    std::int64_t side(Vec3x point) const {
        const Vec3x offset = point - corners_[0];
        return normal_[0] * offset.x.raw() + normal_[1] * offset.y.raw() + normal_[2] * offset.z.raw();
    }

    Vec3x normal(Fixed length = 1) const {
        const auto scaled = [&](std::int64_t part) {
            return Fixed::wrapped((part * length.raw() + (1 << (normalBits - 1))) >> normalBits);
        };
        return {scaled(normal_[0]), scaled(normal_[1]), scaled(normal_[2])};
    }

    Vec3x project(Vec3x point) const { return point - normal(Fixed::saturated(side(point) >> normalBits)); }

    /// For a point in its plane.
    bool covers(Vec3x point) const {
        const Vec2x flat = flattened(point);
        Vec2x from = flattened(corners_.back());
        for (const Vec3x corner : corners_) {
            const Vec2x edge = flattened(corner) - from;
            const std::int64_t inward = wideCross(edge, flat - from) * (normal_[mainAxis_] > 0 ? 1 : -1);
            if (inward < -wideDot({abs(edge.x), abs(edge.y)}, {seamTolerance, seamTolerance})) {
                return false;
            }
            from = flattened(corner);
        }
        // The widened edges of a sliver meet far beyond its tip.
        return Box3x::around(corners_[0], corners_[1])
            .including(corners_[2])
            .grown(seamTolerance)
            .touches({point, point});
    }

private:
    static constexpr int normalBits = 30;

    /// As seen along the axis that shows it largest.
    Vec2x flattened(Vec3x point) const {
        if (mainAxis_ == 2) {
            return point.xy();
        }
        return mainAxis_ == 0 ? Vec2x{point.y, point.z} : Vec2x{point.z, point.x};
    }

    const Triangle& corners_;
    std::array<std::int64_t, 3> normal_{};
    std::size_t mainAxis_ = 0;
};

/// The upright line between the centres of a capsule's two ends.
struct Shaft {
    Vec3x low;
    Fixed length;

    Vec3x high() const { return withHeight(low.xy(), low.z + length); }
    Vec3x nearestTo(Vec3x point) const { return withHeight(low.xy(), clamp(point.z, low.z, high().z)); }
    std::int64_t squaredDistance(Vec3x point) const {
        const Vec3x offset = point - nearestTo(point);
        return wideDot3(offset, offset);
    }
};

/// First as seen from above, which is right unless that point lies past an end of the shaft.
Vec3x nearestOnEdge(const Shaft& shaft, Vec3x from, Vec3x to) {
    const Vec3x edge = to - from;
    const Vec3x fromAbove = from + edge * Fraction::of(wideDot(shaft.low.xy() - from.xy(), edge.xy()),
                                                       wideDot(edge.xy(), edge.xy()));
    return from +
           edge * Fraction::of(wideDot3(shaft.nearestTo(fromAbove) - from, edge), wideDot3(edge, edge));
}

Vec3x nearestOnTriangle(const Shaft& shaft, const Triangle& corners, const Face& face) {
    const std::int64_t below = face.side(shaft.low);
    const std::int64_t above = face.side(shaft.high());
    // The shaft's point that is nearest the plane: where it passes through, or else an end.
    const std::int64_t sign = below > above ? 1 : -1;
    const Fixed rise = shaft.length * Fraction::of(below * sign, (below - above) * sign);
    if (const Vec3x onPlane = face.project(withHeight(shaft.low.xy(), shaft.low.z + rise));
        face.covers(onPlane)) {
        return onPlane;
    }
    return std::ranges::min({nearestOnEdge(shaft, corners[0], corners[1]),
                             nearestOnEdge(shaft, corners[1], corners[2]),
                             nearestOnEdge(shaft, corners[2], corners[0])},
                            {}, [&](Vec3x point) { return shaft.squaredDistance(point); });
}

} // namespace

std::optional<SceneHit> castRay(Vec3x from, Vec3x to, const Triangle& triangle) {
    const Face face(triangle);
    const std::int64_t before = face.side(from);
    const std::int64_t after = face.side(to);
    if (before == 0 || (before > 0 ? after > 0 : after < 0)) {
        return std::nullopt;
    }
    const Fraction fraction = Fraction::of(std::abs(before), std::abs(before - after));
    const Vec3x point = from + (to - from) * fraction;
    if (!face.covers(point)) {
        return std::nullopt;
    }
    return SceneHit{point, face.normal(before > 0 ? Fixed(1) : Fixed(-1)), fraction};
}

/// Conservative advancement: the triangle lies wholly behind the plane through its nearest point, so the
/// capsule can safely move up to that plane, and look again.
std::optional<SceneHit> sweepCapsule(const Capsule& capsule, Vec3x motion, const Triangle& triangle) {
    const Face face(triangle);
    const Vec3x start = withHeight(capsule.bottom.xy(), capsule.bottom.z + capsule.radius);
    Fraction done;
    for (int advances = 0; face.hasArea() && advances < mostAdvances; ++advances) {
        const Shaft shaft{start + motion * done, max(capsule.height - capsule.radius * 2, 0)};
        const Vec3x point = nearestOnTriangle(shaft, triangle, face);
        const Vec3x away = shaft.nearestTo(point) - point;
        const Fixed distance = lengthOf(away);
        // A triangle through the capsule's middle has no side to keep it on.
        if (distance <= contactTolerance) {
            break;
        }
        const Vec3x normal{away.x / distance, away.y / distance, away.z / distance};
        const Fixed closing = Fixed::saturated(-wideDot3(normal, motion) >> Fixed::fractionBits);
        const Fixed gap = distance - capsule.radius;
        if (closing <= contactTolerance || gap > closing - closing * done) {
            break;
        }
        if (gap <= contactTolerance) {
            return SceneHit{point, normal, done};
        }
        done = done + Fraction::of(gap.raw(), closing.raw());
    }
    return std::nullopt;
}

std::optional<SceneHit> castOnLevel(Vec3x from, Vec3x to, Fixed height) {
    if (from.z == height || (from.z > height ? to.z > height : to.z < height)) {
        return std::nullopt;
    }
    const Fraction fraction = Fraction::of(abs(height - from.z).raw(), abs(to.z - from.z).raw());
    return SceneHit{withHeight((from + (to - from) * fraction).xy(), height),
                    {0, 0, from.z > height ? Fixed(1) : Fixed(-1)},
                    fraction};
}

} // namespace muster
