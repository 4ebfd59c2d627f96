// Reads a record for each lane. Loading 16 bytes at a time and transposing is several times faster than the
// CPU's gather instruction, which fetches one field at a time.
#if defined(MUSTER_GATHER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_GATHER_INL_H
#undef MUSTER_GATHER_INL_H
#else
#define MUSTER_GATHER_INL_H
#endif

#include "core/math/lanes-inl.h"

#include <cstring>

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

/// Four neighbouring fields of 4 bytes, as raw bits.
struct FourFields {
    IntLanes a;
    IntLanes b;
    IntLanes c;
    IntLanes d;
};

#if HWY_TARGET == HWY_SCALAR

template <typename Record>
HWY_INLINE FourFields gatherFour(const Record* records, const std::int32_t* indices, std::size_t offset) {
    std::array<std::int32_t, 4> fields{};
    std::memcpy(fields.data(), reinterpret_cast<const std::byte*>(records + *indices) + offset,
                sizeof(fields));
    return {fields[0], fields[1], fields[2], fields[3]};
}

#else

/// The records at every fourth index, one in each 16 bytes of a register.
template <typename Tag, typename Record>
HWY_INLINE hn::Vec<Tag> loadEveryFourth(const Record* records, const std::int32_t* indices,
                                        std::size_t offset) {
    if constexpr (hn::MaxLanes(Tag{}) == 4) {
        return hn::LoadU(Tag{}, reinterpret_cast<const std::int32_t*>(records + *indices) + offset / 4);
    } else {
        using Half = hn::Half<Tag>;
        return hn::Combine(Tag{}, loadEveryFourth<Half>(records, indices + hn::MaxLanes(Half{}), offset),
                           loadEveryFourth<Half>(records, indices, offset));
    }
}

/// The four fields that start `offset` bytes into `records[indices[lane]]`.
template <typename Record>
HWY_INLINE FourFields gatherFour(const Record* records, const std::int32_t* indices, std::size_t offset) {
    const IntTag tag;
    const IntVector first = loadEveryFourth<IntTag>(records, indices, offset);
    const IntVector second = loadEveryFourth<IntTag>(records, indices + 1, offset);
    const IntVector third = loadEveryFourth<IntTag>(records, indices + 2, offset);
    const IntVector fourth = loadEveryFourth<IntTag>(records, indices + 3, offset);
    const IntVector evenAb = hn::InterleaveLower(tag, first, third);
    const IntVector oddAb = hn::InterleaveLower(tag, second, fourth);
    const IntVector evenCd = hn::InterleaveUpper(tag, first, third);
    const IntVector oddCd = hn::InterleaveUpper(tag, second, fourth);
    return {
        IntLanes(hn::InterleaveLower(tag, evenAb, oddAb)), IntLanes(hn::InterleaveUpper(tag, evenAb, oddAb)),
        IntLanes(hn::InterleaveLower(tag, evenCd, oddCd)), IntLanes(hn::InterleaveUpper(tag, evenCd, oddCd))};
}

#endif

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
