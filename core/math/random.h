// Random numbers that are the same everywhere. Each agent has a stream, so no draw depends on another's.
#pragma once

#include "core/math/number.h"

namespace muster {

/// SplitMix64's finaliser: every bit of the input changes half of the output's.
constexpr std::uint64_t scramble(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
}

/// A scrambled Weyl sequence: four bytes of state, and a period of 2^32.
class RandomStream {
public:
    RandomStream() = default;
    constexpr RandomStream(std::uint64_t seed, std::uint32_t stream)
        : state_(static_cast<std::uint32_t>(scramble(scramble(seed) + stream))) {}

    constexpr std::uint32_t next() {
        state_ += 0x9E3779B9;
        return static_cast<std::uint32_t>(scramble(state_) >> 32);
    }

    /// From `low` up to `high`.
    template <Number Real>
    constexpr Real between(Real low, Same<Real> high) {
        return lerp(low, high, as<Real>(Fixed::fromRaw(static_cast<std::int32_t>(next() >> 16))));
    }

    /// From `low` to `high`, both included.
    constexpr std::int32_t between(std::int32_t low, std::int32_t high) {
        const auto count = static_cast<std::uint64_t>(high - low) + 1;
        return low + static_cast<std::int32_t>((next() * count) >> 32);
    }

    static constexpr void describeState(auto& field) { field(&RandomStream::state_, "state"); }

private:
    std::uint32_t state_ = 0;
};

} // namespace muster
