// What compilers spell differently. None of it changes a result.
#pragma once

#include <cstdint>

#if defined(__GNUC__) || defined(__clang__)
#define MUSTER_ALWAYS_INLINE [[gnu::always_inline]]
#define MUSTER_NOINLINE [[gnu::noinline]]
/// Inlines all that the function calls.
#define MUSTER_FLATTEN [[gnu::flatten]]
/// A rare call, whose effect is hidden from the optimiser.
#define MUSTER_COLD_CONST [[gnu::cold, gnu::const]]
#else
#include <xmmintrin.h>
#define MUSTER_ALWAYS_INLINE [[msvc::forceinline]]
#define MUSTER_NOINLINE [[msvc::noinline]]
#define MUSTER_FLATTEN [[msvc::flatten]]
#define MUSTER_COLD_CONST [[msvc::noinline]]
#endif

namespace muster {

/// Starts to load the cache line at `address`, which need not be valid.
MUSTER_ALWAYS_INLINE inline void prefetchLine(const void* address) {
#if defined(__GNUC__) || defined(__clang__)
    __builtin_prefetch(address);
#else
    _mm_prefetch(static_cast<const char*>(address), _MM_HINT_T0);
#endif
}

/// These leave the wrapped result in `a`.
MUSTER_ALWAYS_INLINE constexpr bool addOverflows(std::int32_t& a, std::int32_t b) {
#if defined(__GNUC__) || defined(__clang__)
    return __builtin_add_overflow(a, b, &a);
#else
    const std::int64_t wide = std::int64_t{a} + b;
    a = static_cast<std::int32_t>(wide);
    return a != wide;
#endif
}

MUSTER_ALWAYS_INLINE constexpr bool subtractOverflows(std::int32_t& a, std::int32_t b) {
#if defined(__GNUC__) || defined(__clang__)
    return __builtin_sub_overflow(a, b, &a);
#else
    const std::int64_t wide = std::int64_t{a} - b;
    a = static_cast<std::int32_t>(wide);
    return a != wide;
#endif
}

} // namespace muster
