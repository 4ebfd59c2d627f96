// One number for each of several agents, side by side in a SIMD register, with the operators of a scalar.
//
// Like every *-inl.h file, this one is compiled once for each instruction set, into that set's namespace.
// Only operations that round alike on all of them are offered, and no lane affects another, so a result
// depends neither on the instruction set nor on who shares the register.
#if defined(MUSTER_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_LANES_INL_H
#undef MUSTER_LANES_INL_H
#else
#define MUSTER_LANES_INL_H
#endif

#include "core/math/fixed_lanes-inl.h"

#include <bit>

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

template <typename T>
using LaneTag = hn::Rebind<std::conditional_t<std::same_as<T, Fixed>, std::int32_t, T>, IntTag>;

inline constexpr int laneCount = static_cast<int>(hn::MaxLanes(IntTag{}));

struct Mask {
    hn::Mask<IntTag> bits;

    HWY_INLINE static Mask none() { return {hn::FirstN(IntTag{}, 0)}; }
};

HWY_INLINE Mask operator&(Mask a, Mask b) {
    return {hn::And(a.bits, b.bits)};
}
HWY_INLINE Mask operator|(Mask a, Mask b) {
    return {hn::Or(a.bits, b.bits)};
}
HWY_INLINE Mask operator!(Mask a) {
    return {hn::Not(a.bits)};
}
HWY_INLINE bool any(Mask mask) {
    return !hn::AllFalse(IntTag{}, mask.bits);
}

HWY_INLINE LaneSet lanesOf(Mask mask) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(IntTag{}, mask.bits, bytes.data());
    return LaneSet(bytes[0] | std::uint32_t{bytes[1]} << 8U);
}

/// `T` is float, Fixed or std::int32_t.
template <typename T>
struct Lanes {
    using Tag = LaneTag<T>;
    using Stored = hn::TFromD<Tag>;

    /// Then sums are Fixed's own, so that their overflows are counted.
    static constexpr bool isOneFixed = std::same_as<T, Fixed> && laneCount == 1;

    hn::Vec<Tag> raw;

    Lanes() = default;
    HWY_INLINE explicit Lanes(hn::Vec<Tag> vector) : raw(vector) {}
    HWY_INLINE Lanes(T everywhere) : raw(hn::Set(Tag{}, std::bit_cast<Stored>(everywhere))) {}
    template <typename Literal>
        requires Number<T> && (std::same_as<Literal, double> || std::same_as<Literal, int>)
    HWY_INLINE Lanes(Literal everywhere) : Lanes(as<T>(everywhere)) {}

    HWY_INLINE T first() const { return std::bit_cast<T>(hn::GetLane(raw)); }
    HWY_INLINE T smallest() const { return Lanes(hn::MinOfLanes(Tag{}, raw)).first(); }
    HWY_INLINE T largest() const { return Lanes(hn::MaxOfLanes(Tag{}, raw)).first(); }

    HWY_INLINE Lanes operator-() const { return Lanes(hn::Neg(raw)); }
    HWY_INLINE Lanes operator+(Lanes other) const {
        if constexpr (isOneFixed) {
            return first() + other.first();
        } else {
            return Lanes(hn::Add(raw, other.raw));
        }
    }
    HWY_INLINE Lanes operator-(Lanes other) const {
        if constexpr (isOneFixed) {
            return first() - other.first();
        } else {
            return Lanes(hn::Sub(raw, other.raw));
        }
    }
    HWY_INLINE Lanes operator*(Lanes other) const {
        if constexpr (std::same_as<T, Fixed>) {
            return Lanes(multiplyFixed(raw, other.raw));
        } else {
            return Lanes(hn::Mul(raw, other.raw));
        }
    }
    HWY_INLINE Lanes operator/(Lanes other) const {
        if constexpr (std::same_as<T, Fixed>) {
            return Lanes(divideFixed(raw, other.raw));
        } else {
            return Lanes(hn::Div(raw, other.raw));
        }
    }
    HWY_INLINE Lanes& operator+=(Lanes other) { return *this = *this + other; }

    HWY_INLINE Mask operator<(Lanes other) const {
        return {hn::RebindMask(IntTag{}, hn::Lt(raw, other.raw))};
    }
    HWY_INLINE Mask operator>(Lanes other) const { return other < *this; }
    HWY_INLINE Mask operator<=(Lanes other) const { return !(other < *this); }
    HWY_INLINE Mask operator>=(Lanes other) const { return !(*this < other); }
    HWY_INLINE Mask equals(Lanes other) const { return {hn::RebindMask(IntTag{}, hn::Eq(raw, other.raw))}; }
};

using IntLanes = Lanes<std::int32_t>;

/// 0, 1, 2 and so on.
HWY_INLINE IntLanes laneNumbers() {
    return IntLanes(hn::Iota(IntTag{}, 0));
}

HWY_INLINE IntLanes operator>>(IntLanes value, int bits) {
    return IntLanes(hn::ShiftRightSame(value.raw, bits));
}
HWY_INLINE IntLanes operator<<(IntLanes value, int bits) {
    return IntLanes(hn::ShiftLeftSame(value.raw, bits));
}
HWY_INLINE IntLanes operator&(IntLanes a, IntLanes b) {
    return IntLanes(hn::And(a.raw, b.raw));
}

/// The same bits, read as another type.
template <typename To, typename From>
HWY_INLINE Lanes<To> bitsAs(Lanes<From> value) {
    return Lanes<To>(hn::BitCast(LaneTag<To>{}, value.raw));
}

template <typename T>
HWY_INLINE Lanes<T> select(Mask mask, Lanes<T> yes, Same<Lanes<T>> no) {
    return Lanes<T>(hn::IfThenElse(hn::RebindMask(LaneTag<T>{}, mask.bits), yes.raw, no.raw));
}

/// `value` where the mask is set, and zero elsewhere.
template <typename T>
HWY_INLINE Lanes<T> where(Mask mask, Lanes<T> value) {
    return Lanes<T>(hn::IfThenElseZero(hn::RebindMask(LaneTag<T>{}, mask.bits), value.raw));
}

/// Reads the first `laneCount` values of a column.
template <typename T>
HWY_INLINE Lanes<T> load(const LaneArray<T>& column) {
    return Lanes<T>(hn::Load(LaneTag<T>{}, reinterpret_cast<const Lanes<T>::Stored*>(column.data())));
}

/// Turns -0 into +0. The sign of a zero can tell which steps a register skipped, and would show in the hash.
template <typename T>
HWY_INLINE Lanes<T> withUnsignedZero(Lanes<T> value) {
    return Lanes<T>(hn::Add(value.raw, hn::Zero(LaneTag<T>{})));
}

template <typename T>
HWY_INLINE void store(LaneArray<T>& column, Same<Lanes<T>> value) {
    hn::Store(withUnsignedZero(value).raw, LaneTag<T>{}, reinterpret_cast<Lanes<T>::Stored*>(column.data()));
}

/// The other lanes keep their exact bits, so the call may be skipped when the mask is empty.
template <typename T>
HWY_INLINE void storeWhere(Mask mask, LaneArray<T>& column, Same<Lanes<T>> value) {
    hn::Store(select(mask, withUnsignedZero(value), load(column)).raw, LaneTag<T>{},
              reinterpret_cast<Lanes<T>::Stored*>(column.data()));
}

template <typename T>
HWY_INLINE Lanes<T> min(Lanes<T> a, Same<Lanes<T>> b) {
    return Lanes<T>(hn::Min(a.raw, b.raw));
}

template <typename T>
HWY_INLINE Lanes<T> max(Lanes<T> a, Same<Lanes<T>> b) {
    return Lanes<T>(hn::Max(a.raw, b.raw));
}

template <typename T>
HWY_INLINE Lanes<T> abs(Lanes<T> value) {
    return Lanes<T>(hn::Abs(value.raw));
}

template <typename T>
HWY_INLINE Lanes<T> clamp(Lanes<T> value, Same<Lanes<T>> low, Same<Lanes<T>> high) {
    return min(max(value, low), high);
}

template <Number Real>
HWY_INLINE Lanes<Real> saturate(Lanes<Real> value) {
    return clamp(value, 0, 1);
}

template <Number Real>
HWY_INLINE Lanes<Real> lerp(Lanes<Real> from, Same<Lanes<Real>> to, Same<Lanes<Real>> share) {
    return from + (to - from) * share;
}

/// 1 - value, the commonest formula with a literal on its left.
template <Number Real>
HWY_INLINE Lanes<Real> oneMinus(Lanes<Real> value) {
    return Lanes<Real>(1) - value;
}

/// -1, 0 or 1.
template <Number Real>
HWY_INLINE Lanes<Real> sign(Lanes<Real> value) {
    return where(value > 0, Lanes<Real>(1)) - where(value < 0, Lanes<Real>(1));
}

/// Zero for a negative value.
template <Number Real>
HWY_INLINE Lanes<Real> sqrt(Lanes<Real> value) {
    if constexpr (std::same_as<Real, Fixed>) {
        return Lanes<Real>(sqrtFixed(max(value, 0).raw));
    } else {
        return Lanes<Real>(hn::Sqrt(max(value, 0).raw));
    }
}

template <Number Real>
HWY_INLINE Lanes<Real> hypotenuse(Lanes<Real> x, Lanes<Real> y) {
    if constexpr (std::same_as<Real, Fixed>) {
        return Lanes<Real>(hypotenuseFixed(x.raw, y.raw));
    } else {
        return Lanes<Real>(hn::Sqrt((x * x + y * y).raw));
    }
}

/// Each integer divided by 65536.
template <Number Real>
HWY_INLINE Lanes<Real> fromSixteenBitFraction(IntLanes value) {
    if constexpr (std::same_as<Real, Fixed>) {
        return bitsAs<Fixed>(value);
    } else {
        return Lanes<Real>(hn::ConvertTo(LaneTag<float>{}, value.raw)) * (1.0 / Fixed::one);
    }
}

/// Both convert as `as` does.
template <Number Real>
HWY_INLINE Lanes<Real> fromFixed(Lanes<Fixed> value) {
    return fromSixteenBitFraction<Real>(bitsAs<std::int32_t>(value));
}

template <Number Real>
HWY_INLINE Lanes<float> asFloat(Lanes<Real> value) {
    if constexpr (std::same_as<Real, Fixed>) {
        return fromFixed<float>(value);
    } else {
        return value;
    }
}

template <Number Real>
HWY_INLINE Lanes<Fixed> asFixed(Lanes<Real> value) {
    if constexpr (std::same_as<Real, Fixed>) {
        return value;
    } else {
        return Lanes<Fixed>(hn::ConvertTo(IntTag{}, (clamp(value, -32767, 32767) * Fixed::one).raw));
    }
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
