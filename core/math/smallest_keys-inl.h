// Keeps each lane's few smallest keys, by a sorting network, which has no branch to mispredict.
#if defined(MUSTER_SMALLEST_KEYS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_SMALLEST_KEYS_INL_H
#undef MUSTER_SMALLEST_KEYS_INL_H
#else
#define MUSTER_SMALLEST_KEYS_INL_H
#endif

#include "core/math/lanes-inl.h"

#include <utility>

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

HWY_INLINE void putInOrder(IntLanes& first, IntLanes& second) {
    const IntLanes smaller = min(first, second);
    if constexpr (HWY_TARGET <= HWY_AVX3) {
        // The larger, by an instruction that does not queue for the one port that compares 512 bits.
        second = IntLanes(hn::Xor3(first.raw, second.raw, smaller.raw));
    } else {
        second = max(first, second);
    }
    first = smaller;
}

template <std::size_t Count>
struct SmallestKeys {
    static_assert(Count >= 4);

    /// Ascending.
    std::array<IntLanes, Count> keys;

    /// Four at a time take little over half the work of inserting each. Sorted and laid backward over the
    /// largest, they leave keys that rise and then fall, which a bitonic merge sorts.
    HWY_INLINE void add(IntLanes a, IntLanes b, IntLanes c, IntLanes d) {
        putInOrder(a, b);
        putInOrder(c, d);
        putInOrder(a, c);
        putInOrder(b, d);
        putInOrder(b, c);
        keys[Count - 1] = min(keys[Count - 1], a);
        keys[Count - 2] = min(keys[Count - 2], b);
        keys[Count - 3] = min(keys[Count - 3], c);
        keys[Count - 4] = min(keys[Count - 4], d);
        merge<std::bit_ceil(Count) / 2>(std::make_index_sequence<Count>{});
    }

private:
    template <std::size_t Distance, std::size_t... Place>
    HWY_INLINE void merge(std::index_sequence<Place...> places) {
        (mergePair<Distance, Place>(), ...);
        if constexpr (Distance > 1) {
            merge<Distance / 2>(places);
        }
    }

    /// The network is that of a power of two, as if keys smaller than any stood in front.
    template <std::size_t Distance, std::size_t Place>
    HWY_INLINE void mergePair() {
        if constexpr (((Place + std::bit_ceil(Count) - Count) & Distance) == 0) {
            putInOrder(keys[Place], keys[Place + Distance]);
        }
    }
};

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
