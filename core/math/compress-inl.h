// Moves some lanes of a register to its front, to append them to a list.
#if defined(MUSTER_COMPRESS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_COMPRESS_INL_H
#undef MUSTER_COMPRESS_INL_H
#else
#define MUSTER_COMPRESS_INL_H
#endif

#include "core/math/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

class LaneCompressor {
public:
    HWY_INLINE explicit LaneCompressor(Mask kept) : kept_(kept) {}

    HWY_INLINE std::size_t count() const { return hn::CountTrue(IntTag{}, kept_.bits); }

    /// The kept lanes come first, in order. The others mean nothing.
    HWY_INLINE IntLanes operator()(IntLanes values) const {
#if HWY_TARGET == HWY_AVX2
        return IntLanes(hn::TableLookupLanes(values.raw, hn::IndicesFromVec(IntTag{}, keptLanes().raw)));
#else
        return IntLanes(hn::Compress(values.raw, kept_.bits));
#endif
    }

    /// The numbers of the kept lanes.
    HWY_INLINE IntLanes keptLanes() const {
#if HWY_TARGET == HWY_AVX2
        // Highway 1.0 has such a table too, but GCC copies the whole of that to the stack for each use.
        static constexpr auto lanesOfMask = [] {
            std::array<std::uint64_t, 1U << laneCount> table{};
            for (unsigned mask = 0; mask < table.size(); ++mask) {
                for (unsigned lane = laneCount; lane-- > 0;) {
                    table[mask] = (mask >> lane & 1U) != 0 ? table[mask] << 8U | lane : table[mask];
                }
            }
            return table;
        }();
        const auto lanes =
            hn::LoadU(hn::Rebind<std::uint8_t, IntTag>{},
                      reinterpret_cast<const std::uint8_t*>(&lanesOfMask[lanesOf(kept_).bits()]));
        return IntLanes(hn::PromoteTo(IntTag{}, lanes));
#else
        return (*this)(laneNumbers());
#endif
    }

private:
    Mask kept_;
};

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
