// A vector in the ground plane for each lane.
#if defined(MUSTER_LANE_VEC_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_LANE_VEC_INL_H
#undef MUSTER_LANE_VEC_INL_H
#else
#define MUSTER_LANE_VEC_INL_H
#endif

#include "core/math/lanes-inl.h"
#include "core/math/trig.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

template <Number Real>
struct LaneVec {
    Lanes<Real> x;
    Lanes<Real> y;

    HWY_INLINE static LaneVec zero() { return {0, 0}; }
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
HWY_INLINE LaneVec<Real> load(const VecArray<Real>& column) {
    return {load(column.x), load(column.y)};
}

template <Number Real>
HWY_INLINE void store(VecArray<Real>& column, LaneVec<Real> v) {
    store(column.x, v.x);
    store(column.y, v.y);
}

template <Number Real>
HWY_INLINE void storeWhere(Mask mask, VecArray<Real>& column, LaneVec<Real> v) {
    storeWhere(mask, column.x, v.x);
    storeWhere(mask, column.y, v.y);
}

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

template <Number Real>
HWY_INLINE LaneVec<Real> fromFixed(LaneVec<Fixed> v) {
    return {fromFixed<Real>(v.x), fromFixed<Real>(v.y)};
}

template <Number Real>
HWY_INLINE LaneVec<Fixed> asFixed(LaneVec<Real> v) {
    return {asFixed(v.x), asFixed(v.y)};
}

/// Anything shorter has no direction worth the name in Fixed.
inline constexpr double negligibleLength = 1.0 / 1024;

/// A negligible vector gives zero.
template <Number Real>
HWY_INLINE LaneVec<Real> unit(LaneVec<Real> v) {
    const Lanes<Real> size = length(v);
    return where(size > negligibleLength, v / max(size, negligibleLength));
}

/// Slower than `unit`, but it rounds as the scalar one does, and only the zero vector gives zero.
template <Number Real>
HWY_INLINE LaneVec<Real> exactUnit(LaneVec<Real> v) {
    const Lanes<Real> size = length(v);
    const Lanes<Real> divisor = select(size > 0, size, 1);
    return where(size > 0, LaneVec<Real>{v.x / divisor, v.y / divisor});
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

// These four mean what they do in trig.h.

template <Number Real>
HWY_INLINE Lanes<Real> angleOf(LaneVec<Real> v) {
    const Lanes<Real> larger = max(abs(v.x), abs(v.y));
    const Lanes<Real> x = min(abs(v.x), abs(v.y)) / select(larger > 0, larger, 1);
    Lanes<Real> sum = 0;
    for (const Real term : arctangentTerms<Real>) {
        sum = sum * x * x + term;
    }
    const Lanes<Real> inQuadrant = select(abs(v.y) > abs(v.x), Lanes<Real>(pi<Real> / 2) - x * sum, x * sum);
    const Lanes<Real> inHalf = select(v.x < 0, Lanes<Real>(pi<Real>) - inQuadrant, inQuadrant);
    return select(v.y < 0, -inHalf, inHalf);
}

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
HWY_INLINE double recorded(Lanes<Real> value) {
    return as<double>(value.first());
}

template <Number Real>
HWY_INLINE Vec2d recorded(LaneVec<Real> v) {
    return {recorded(v.x), recorded(v.y)};
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
