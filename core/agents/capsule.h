// The shape of a tilted body. It is a capsule that rests on its lower end, so it stands lower as it leans.
#pragma once

#include "core/math/vec.h"

namespace muster {

/// `tilt` is the level part of the unit vector.
template <Number Real>
Vec3<Real> upVector(Vec2<Real> tilt) {
    return withHeight(tilt, sqrt(1 - dot(tilt, tilt)));
}

/// How much lower the capsule's centre is than when it stands upright.
template <Number Real>
Real centreDrop(Real radius, Real height, Vec2<Real> tilt) {
    const Real halfShaft = max(height * Real(0.5) - radius, 0);
    return halfShaft * (1 - upVector(tilt).z);
}

/// From the feet to the capsule's centre.
template <Number Real>
Real centreHeight(Real radius, Real height, Vec2<Real> tilt) {
    return max(height * Real(0.5), radius) - centreDrop(radius, height, tilt);
}

/// From the feet to the capsule's top. Neighbours and shots pass above that.
template <Number Real>
Real tiltedHeight(Real radius, Real height, Vec2<Real> tilt) {
    return height - centreDrop(radius, height, tilt) * 2;
}

} // namespace muster
