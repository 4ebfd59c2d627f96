// The curve that a projectile flies: the straight line between its ends, with a parabola on top.
#pragma once

#include "core/math/fraction.h"

namespace muster {

struct Trajectory {
    Vec3x from;
    Vec3x to;
    /// Its height above the middle of the straight line.
    Fixed peak;

    MUSTER_ALWAYS_INLINE Vec3x at(Fraction share) const {
        const Fixed climb = peak * 4 * share;
        return from + (to - from) * share + Vec3x{0, 0, climb - climb * share};
    }

    static constexpr void describeState(auto& field) {
        field(&Trajectory::from, "from");
        field(&Trajectory::to, "to");
        field(&Trajectory::peak, "peak");
    }
};

} // namespace muster
