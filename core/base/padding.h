// Bytes that a compiler would leave undefined, spelt out as zeros so that a struct can be hashed as it lies.
#pragma once

#include <array>
#include <cstdint>

namespace muster {

template <std::size_t Bytes>
struct Padding {
    std::array<std::uint8_t, Bytes> zeros{};

    bool operator==(const Padding&) const = default;
};

} // namespace muster
