#include "core/math/hash.h"

#include <fmt/core.h>
#include <xxhash.h>

// It picks the widest lanes that the CPU has, and gives the same hashes.
#if defined(__x86_64__) && defined(__linux__)
#include <xxh_x86dispatch.h>
#endif

namespace muster {

Hash hashBytes(std::span<const std::byte> bytes, Hash seed) {
    return Hash{XXH3_64bits_withSeed(bytes.data(), bytes.size(), static_cast<std::uint64_t>(seed))};
}

std::string toHex(Hash hash) {
    return fmt::format("{:016x}", static_cast<std::uint64_t>(hash));
}

} // namespace muster
