// A vector in the ground plane for each lane.
#if defined(MUSTER_LANE_VEC_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_LANE_VEC_INL_H
#undef MUSTER_LANE_VEC_INL_H
#else
#define MUSTER_LANE_VEC_INL_H
#endif

#include "core/math/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

template <Number Real>
struct LaneVec {
    Lanes<Real> x;
    Lanes<Real> y;

    HWY_INLINE static LaneVec zero() { return {0, 0}; }
    HWY_INLINE static LaneVec load(const VecArray<Real>& column, int first) {
        return {Lanes<Real>::load(column.x, first), Lanes<Real>::load(column.y, first)};
    }
    HWY_INLINE void store(VecArray<Real>& column, int first) const {
        x.store(column.x, first);
        y.store(column.y, first);
    }

    HWY_INLINE LaneVec operator-() const { return {-x, -y}; }
    HWY_INLINE LaneVec operator+(LaneVec other) const { return {x + other.x, y + other.y}; }
    HWY_INLINE LaneVec operator-(LaneVec other) const { return {x - other.x, y - other.y}; }
    HWY_INLINE LaneVec operator*(Lanes<Real> scale) const { return {x * scale, y * scale}; }
    HWY_INLINE LaneVec operator/(Lanes<Real> divisor) const {
        // In Fixed a reciprocal would lose most of its digits.
        if constexpr (std::same_as<Real, Fixed>) {
            return {x / divisor, y / divisor};
        } else {
            return *this * (Lanes<Real>(1) / divisor);
        }
    }
    HWY_INLINE LaneVec& operator+=(LaneVec other) { return *this = *this + other; }
};

template <Number Real>
HWY_INLINE LaneVec<Real> select(Mask mask, LaneVec<Real> yes, LaneVec<Real> no) {
    return {select(mask, yes.x, no.x), select(mask, yes.y, no.y)};
}

template <Number Real>
HWY_INLINE LaneVec<Real> where(Mask mask, LaneVec<Real> v) {
    return {where(mask, v.x), where(mask, v.y)};
}

template <Number Real>
HWY_INLINE Lanes<Real> dot(LaneVec<Real> a, LaneVec<Real> b) {
    return a.x * b.x + a.y * b.y;
}

template <Number Real>
HWY_INLINE Lanes<Real> cross(LaneVec<Real> a, LaneVec<Real> b) {
    return a.x * b.y - a.y * b.x;
}

template <Number Real>
HWY_INLINE LaneVec<Real> rightOf(LaneVec<Real> v) {
    return {v.y, -v.x};
}

template <Number Real>
HWY_INLINE Lanes<Real> length(LaneVec<Real> v) {
    return hypotenuse(v.x, v.y);
}

/// Anything shorter has no direction worth the name in Fixed.
inline constexpr double negligibleLength = 1.0 / 1024;

/// A negligible vector gives zero.
template <Number Real>
HWY_INLINE LaneVec<Real> unit(LaneVec<Real> v) {
    const Lanes<Real> size = length(v);
    return where(size > negligibleLength, v / max(size, negligibleLength));
}

template <Number Real>
HWY_INLINE LaneVec<Real> limitLength(LaneVec<Real> v, Same<Lanes<Real>> limit) {
    const Lanes<Real> size = length(v);
    return select(size > limit, v * (limit / max(size, negligibleLength)), v);
}

template <Number Real>
HWY_INLINE Mask isZero(LaneVec<Real> v) {
    return v.x.equals(0) & v.y.equals(0);
}

// These three mean what they do in trig.h.

template <Number Real>
HWY_INLINE LaneVec<Real> rotated(LaneVec<Real> v, LaneVec<Real> turn) {
    return v * turn.x - rightOf(v) * turn.y;
}

template <Number Real>
HWY_INLINE LaneVec<Real> seenFrom(LaneVec<Real> heading, LaneVec<Real> v) {
    return {dot(heading, v), cross(heading, v)};
}

template <Number Real>
HWY_INLINE LaneVec<Real> turnToward(LaneVec<Real> from, LaneVec<Real> to, LaneVec<Real> limit) {
    const LaneVec<Real> needed = seenFrom(from, to);
    const Mask reaches =
        (cross(LaneVec<Real>{needed.x, abs(needed.y)}, limit) >= 0) & (needed.x >= min(limit.x, 0));
    return select(reaches, to, unit(rotated(from, {limit.x, select(needed.y < 0, -limit.y, limit.y)})));
}

/// The first lane, for the probe.
template <Number Real>
HWY_INLINE double shown(Lanes<Real> value) {
    return as<double>(value.first());
}

template <Number Real>
HWY_INLINE Vec2d shown(LaneVec<Real> v) {
    return {shown(v.x), shown(v.y)};
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
