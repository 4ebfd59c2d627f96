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

/// Calls `work` with the size as a constant, so that its loops compile to plain moves.
void withScalarSize(std::size_t size, const auto& work) {
    if (size == 1) {
        work(std::integral_constant<std::size_t, 1>());
    } else if (size == 2) {
        work(std::integral_constant<std::size_t, 2>());
    } else if (size == 4) {
        work(std::integral_constant<std::size_t, 4>());
    } else {
        work(std::integral_constant<std::size_t, 8>());
    }
}

/// A list's items share its path, but a list of lists needs another for the inner lengths.
inline std::string itemPathOf(const StateType& list, const std::string& path) {
    return list.list.item->kind == StateKind::List ? path + "[]" : path;
}

} // namespace muster
