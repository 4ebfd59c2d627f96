// Fixed's multiplication, division and roots on a register of raw values, with Fixed's exact results.
//
// No CPU divides integers in lanes, so quotients and roots pass through doubles. Every operand is an integer
// below 2^53, for which truncating the correctly rounded result gives the exact integer answer. A hypotenuse
// past 1024 is the exception: it may be a step too long, so one lane takes it through doubles as well.
#if defined(MUSTER_FIXED_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_FIXED_LANES_INL_H
#undef MUSTER_FIXED_LANES_INL_H
#else
#define MUSTER_FIXED_LANES_INL_H
#endif

#include "core/math/lane_array.h"

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using IntTag = hn::CappedTag<std::int32_t, maxLanes>;
using IntVector = hn::Vec<IntTag>;

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE IntVector multiplyFixed(IntVector a, IntVector b) {
    return IntVector((Fixed::fromRaw(a.raw) * Fixed::fromRaw(b.raw)).raw());
}

HWY_INLINE IntVector divideFixed(IntVector a, IntVector b) {
    return IntVector((Fixed::fromRaw(a.raw) / Fixed::fromRaw(b.raw)).raw());
}

HWY_INLINE IntVector sqrtFixed(IntVector value) {
    return IntVector(muster::sqrt(Fixed::fromRaw(value.raw)).raw());
}

HWY_INLINE IntVector hypotenuseFixed(IntVector x, IntVector y) {
    const double a = x.raw;
    const double b = y.raw;
    return IntVector(Fixed::saturated(static_cast<std::int64_t>(std::sqrt(a * a + b * b))).raw());
}

#else

using DoubleTag = hn::Repartition<double, IntTag>;

/// A register of integers widens to two of doubles.
struct WideHalves {
    hn::Vec<DoubleTag> low;
    hn::Vec<DoubleTag> high;
};

HWY_INLINE WideHalves widen(IntVector value) {
    const hn::Half<IntTag> half;
    return {hn::PromoteTo(DoubleTag{}, hn::LowerHalf(half, value)),
            hn::PromoteTo(DoubleTag{}, hn::UpperHalf(half, value))};
}

/// Truncates, and saturates as Fixed does.
HWY_INLINE IntVector narrow(WideHalves value) {
    const hn::Half<IntTag> half;
    const IntVector joined =
        hn::Combine(IntTag{}, hn::DemoteTo(half, value.high), hn::DemoteTo(half, value.low));
    return hn::Max(joined, hn::Set(IntTag{}, -Fixed::largest().raw()));
}

HWY_INLINE IntVector multiplyFixed(IntVector a, IntVector b) {
    const hn::Repartition<std::uint64_t, IntTag> pairs;
    const auto half = hn::Set(pairs, Fixed::one / 2);
    const IntVector oddA = hn::BitCast(IntTag{}, hn::ShiftRight<32>(hn::BitCast(pairs, a)));
    const IntVector oddB = hn::BitCast(IntTag{}, hn::ShiftRight<32>(hn::BitCast(pairs, b)));
    const auto even = hn::Add(hn::BitCast(pairs, hn::MulEven(a, b)), half);
    const auto odd = hn::Add(hn::BitCast(pairs, hn::MulEven(oddA, oddB)), half);
    return hn::OddEven(hn::BitCast(IntTag{}, hn::ShiftLeft<32 - Fixed::fractionBits>(odd)),
                       hn::BitCast(IntTag{}, hn::ShiftRight<Fixed::fractionBits>(even)));
}

HWY_INLINE IntVector divideFixed(IntVector a, IntVector b) {
    const auto one = hn::Set(DoubleTag{}, Fixed::one);
    const WideHalves top = widen(a);
    const WideHalves bottom = widen(hn::IfThenElse(hn::Eq(b, hn::Zero(IntTag{})), hn::Set(IntTag{}, 1), b));
    return narrow({top.low * one / bottom.low, top.high * one / bottom.high});
}

HWY_INLINE IntVector sqrtFixed(IntVector value) {
    const auto one = hn::Set(DoubleTag{}, Fixed::one);
    const WideHalves wide = widen(value);
    return narrow({hn::Sqrt(wide.low * one), hn::Sqrt(wide.high * one)});
}

HWY_INLINE IntVector hypotenuseFixed(IntVector x, IntVector y) {
    const WideHalves a = widen(x);
    const WideHalves b = widen(y);
    return narrow({hn::Sqrt(a.low * a.low + b.low * b.low), hn::Sqrt(a.high * a.high + b.high * b.high)});
}

#endif

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
