// A moment or a length of time that need not be a whole number of ticks. Attacks are timed in these, so that
// no remainder is lost and an army deals the same damage at any tick rate.
#pragma once

#include "core/math/fixed.h"
#include "core/math/ids.h"

namespace muster {

class FineTick {
public:
    constexpr FineTick() = default;
    explicit constexpr FineTick(Tick tick) : nearest_(tick) {}

    /// In ticks, with as many fraction bits as a Fixed.
    static constexpr FineTick fromRaw(std::int64_t raw) {
        FineTick time(static_cast<Tick>((raw + Fixed::one / 2) >> Fixed::fractionBits));
        time.remainder_ = static_cast<std::int32_t>(raw - time.raw());
        return time;
    }
    static FineTick fromSeconds(double seconds, int tickRate) {
        return fromRaw(std::llround(seconds * tickRate * Fixed::one));
    }
    /// The first moment that falls in that tick.
    static constexpr FineTick startOf(Tick tick) { return fromRaw(FineTick(tick).raw() - Fixed::one / 2); }

    /// The tick in which it takes effect.
    constexpr Tick nearest() const { return nearest_; }
    constexpr std::int64_t raw() const { return std::int64_t{nearest_} * Fixed::one + remainder_; }

    friend constexpr auto operator<=>(FineTick, FineTick) = default;
    friend constexpr FineTick operator+(FineTick a, FineTick b) { return fromRaw(a.raw() + b.raw()); }
    friend constexpr FineTick operator-(FineTick a, FineTick b) { return fromRaw(a.raw() - b.raw()); }

    static constexpr void describeState(auto& field) {
        field(&FineTick::nearest_, "nearest");
        field(&FineTick::remainder_, "remainder");
    }

private:
    Tick nearest_ = 0;
    /// From minus half a tick up to half a tick.
    std::int32_t remainder_ = 0;
};

} // namespace muster
