#include "core/platform/cpu.h"

#if defined(__x86_64__) && defined(__GNUC__)
#include <immintrin.h>

namespace muster {
namespace {

[[gnu::target("avx")]] void zeroUpperLanes() {
    _mm256_zeroupper();
}

} // namespace

void clearUpperLanes() {
    if (__builtin_cpu_supports("avx")) {
        zeroUpperLanes();
    }
}

} // namespace muster
#else
// Other CPUs have no such lanes, and MSVC clears them itself.
void muster::clearUpperLanes() {}
#endif
