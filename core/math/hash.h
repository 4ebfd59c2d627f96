// Content hashes (XXH3), the same on every machine.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace muster {

enum class Hash : std::uint64_t {};

/// Pass one hash as the `seed` of the next to chain several pieces.
Hash hashBytes(std::span<const std::byte> bytes, Hash seed = {});

inline Hash hashText(std::string_view text, Hash seed = {}) {
    return hashBytes(std::as_bytes(std::span(text)), seed);
}

/// Sixteen lower-case digits.
std::string toHex(Hash hash);

} // namespace muster
