#include "core/math/hash.h"

#include <fmt/core.h>
#include <xxhash.h>

namespace muster {

Hash hashBytes(std::span<const std::byte> bytes, Hash seed) {
    return Hash{XXH3_64bits_withSeed(bytes.data(), bytes.size(), static_cast<std::uint64_t>(seed))};
}

std::string toHex(Hash hash) {
    return fmt::format("{:016x}", static_cast<std::uint64_t>(hash));
}

} // namespace muster
