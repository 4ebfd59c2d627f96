// Content hashes (XXH3), the same on every machine.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

namespace muster {

enum class Hash : std::uint64_t {};

/// Pass one hash as the `seed` of the next to chain several pieces.
Hash hashBytes(std::span<const std::byte> bytes, Hash seed = {});

/// Sixteen lower-case digits.
std::string toHex(Hash hash);

} // namespace muster
