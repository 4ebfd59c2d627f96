// Reading a scalar of a described type, whatever its width.
#pragma once

#include "core/state/state_type.h"

#include <bit>
#include <cstring>

namespace muster {

static_assert(std::endian::native == std::endian::little, "a value's first byte is taken for its lowest");

inline std::uint64_t unsignedAt(const std::byte* bytes, std::size_t size) {
    std::uint64_t value = 0;
    std::memcpy(&value, bytes, size);
    return value;
}

inline std::int64_t signExtended(std::uint64_t bits, std::size_t size) {
    const std::size_t spare = 64 - 8 * size;
    return static_cast<std::int64_t>(bits << spare) >> spare;
}

} // namespace muster
