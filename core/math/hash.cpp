#include "core/math/hash.h"

#include "core/platform/cpu.h"

#include <fmt/core.h>
#include <hwy/detect_compiler_arch.h>
#include <xxhash.h>

// It picks the widest lanes that the CPU has, and gives the same hashes.
#if HWY_ARCH_X86_64 && __has_include(<xxh_x86dispatch.h>)
#include <xxh_x86dispatch.h>
#endif

namespace muster {

Hash hashBytes(std::span<const std::byte> bytes, Hash seed) {
    const Hash hash{XXH3_64bits_withSeed(bytes.data(), bytes.size(), static_cast<std::uint64_t>(seed))};
    clearUpperLanes();
    return hash;
}

std::string toHex(Hash hash) {
    return fmt::format("{:016x}", static_cast<std::uint64_t>(hash));
}

} // namespace muster
