#include "core/behavior/place_sieve.h"

#include "core/base/assert.h"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/behavior/place_sieve.cpp"
#include <hwy/foreach_target.h>

#include "core/math/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

HWY_INLINE Lanes<float> asFloats(IntLanes values) {
    return Lanes<float>(hn::ConvertTo(LaneTag<float>{}, values.raw));
}

HWY_INLINE IntLanes reachOf(Fixed reach, IntLanes /*radius*/, IntLanes /*packed*/) {
    return reach.raw();
}

HWY_INLINE IntLanes reachOf(const ReachByPursuers& reaches, IntLanes radius, IntLanes packed) {
    // A tree of choices by each bit of the count, which is shorter than a chain.
    static_assert(std::tuple_size_v<ReachByPursuers> == 7);
    const Mask odd = (packed & 1) > 0;
    const Mask twoMore = (packed & 2) > 0;
    const auto pair = [&](std::size_t even) HWY_ATTR {
        return select(odd, IntLanes(reaches[even + 1].raw()), reaches[even].raw());
    };
    return select((packed & 4) > 0, select(twoMore, IntLanes(reaches[6].raw()), pair(4)),
                  select(twoMore, pair(2), pair(0))) +
           radius;
}

template <typename Reach>
HWY_INLINE std::uint64_t sift(std::span<const PlaceEntry> entries, Vec2x centre, const Reach& reach) {
    static_assert(sizeof(PlaceEntry) == 4 * sizeof(std::int32_t) && laneCount <= sievePadding);
    MUSTER_ASSERT(!entries.empty() && entries.size() <= mostSifted);
    // Far more than the rounding of a float's square.
    constexpr float margin = 1.001F;
    std::uint64_t found = 0;
    for (std::size_t first = 0; first < entries.size(); first += laneCount) {
        IntVector x;
        IntVector y;
        IntVector radius;
        IntVector packed;
        hn::LoadInterleaved4(IntTag{}, reinterpret_cast<const std::int32_t*>(&entries[first]), x, y, radius,
                             packed);
        const Lanes<float> east = asFloats(IntLanes(x) - centre.x.raw());
        const Lanes<float> north = asFloats(IntLanes(y) - centre.y.raw());
        const Lanes<float> farthest = asFloats(reachOf(reach, IntLanes(radius), IntLanes(packed)));
        found |= std::uint64_t{lanesOf(east * east + north * north <= farthest * farthest * margin).bits()}
                 << first;
    }
    return found & (~std::uint64_t{0} >> (mostSifted - entries.size()));
}

inline std::uint64_t siftByReach(std::span<const PlaceEntry> entries, Vec2x centre, Fixed reach) {
    return sift(entries, centre, reach);
}

inline std::uint64_t siftByPursuers(std::span<const PlaceEntry> entries, Vec2x centre,
                                    const ReachByPursuers& reaches) {
    return sift(entries, centre, reaches);
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace muster {

HWY_EXPORT(siftByReach);
HWY_EXPORT(siftByPursuers);

std::uint64_t mayBeInReach(std::span<const PlaceEntry> entries, Vec2x centre, Fixed reach) {
    return HWY_DYNAMIC_DISPATCH(siftByReach)(entries, centre, reach);
}

std::uint64_t mayBeInReach(std::span<const PlaceEntry> entries, Vec2x centre,
                           const ReachByPursuers& reaches) {
    return HWY_DYNAMIC_DISPATCH(siftByPursuers)(entries, centre, reaches);
}

} // namespace muster
#endif
