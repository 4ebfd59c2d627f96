#include "core/math/hash.h"

#include <fmt/core.h>
#include <xxhash.h>

// It picks the widest lanes that the CPU has, and gives the same hashes.
#if defined(__x86_64__) && defined(__linux__)
#define MUSTER_XXHASH_DISPATCHES
#include <immintrin.h>
#include <xxh_x86dispatch.h>
#endif

namespace muster {
namespace {

#ifdef MUSTER_XXHASH_DISPATCHES
[[gnu::target("avx")]] void zeroUpperLanes() {
    _mm256_zeroupper();
}
#endif

/// The library returns with the upper halves of the AVX registers in use. Until they are cleared, each SSE
/// instruction waits for the last one that wrote its register, which makes scalar loops up to six times
/// slower.
void endWideLanes() {
#ifdef MUSTER_XXHASH_DISPATCHES
    if (__builtin_cpu_supports("avx")) {
        zeroUpperLanes();
    }
#endif
}

} // namespace

Hash hashBytes(std::span<const std::byte> bytes, Hash seed) {
    const Hash hash{XXH3_64bits_withSeed(bytes.data(), bytes.size(), static_cast<std::uint64_t>(seed))};
    endWideLanes();
    return hash;
}

std::string toHex(Hash hash) {
    return fmt::format("{:016x}", static_cast<std::uint64_t>(hash));
}

} // namespace muster
