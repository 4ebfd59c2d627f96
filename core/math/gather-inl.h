// Reads a record for each lane. Loading 16 bytes at a time and transposing is several times faster than the
// CPU's gather instruction, which fetches one field at a time.
#if defined(MUSTER_GATHER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_GATHER_INL_H
#undef MUSTER_GATHER_INL_H
#else
#define MUSTER_GATHER_INL_H
#endif

#include "core/math/lane_vec-inl.h"

#include <cstring>
#include <span>
#include <utility>

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

/// Four adjacent fields of 4 bytes, as raw bits.
using FourFields = std::array<IntLanes, 4>;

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

/// One record for each lane, read by the names of its fields: `gathered[&Record::radius]`. Keep it in a local
/// variable. The compiler then drops each group of four fields that nothing reads.
template <typename Record>
class Gathered {
public:
    HWY_INLINE Gathered(std::span<const Record> records, const LaneArray<std::int32_t>& indices)
        : Gathered(records.data(), indices.data(), std::make_index_sequence<groupCount>{}) {}

    /// A field is a number, a vector, or an integer or enum of 4 bytes.
    template <typename Field>
    HWY_INLINE auto operator[](Field Record::* field) const {
        const std::size_t offset = offsetOf(field);
        if constexpr (Number<Field>) {
            return bitsAs<Field>(bitsAt(offset));
        } else if constexpr (std::is_class_v<Field>) {
            using Real = decltype(Field::x);
            return LaneVec<Real>{bitsAs<Real>(bitsAt(offset)), bitsAs<Real>(bitsAt(offset + fieldBytes))};
        } else {
            static_assert(sizeof(Field) == fieldBytes);
            return bitsAt(offset);
        }
    }

private:
    static constexpr std::size_t fieldBytes = 4;
    static constexpr std::size_t groupBytes = 4 * fieldBytes;
    static constexpr std::size_t groupCount = sizeof(Record) / groupBytes;
    static_assert(sizeof(Record) % groupBytes == 0);

    template <std::size_t... Group>
    HWY_INLINE Gathered(const Record* records, const std::int32_t* indices,
                        std::index_sequence<Group...> /*all*/)
        : groups_{gatherFour(records, indices, Group * groupBytes)...} {}

    /// It folds to a constant, since the field always is one.
    template <typename Field>
    HWY_INLINE static std::size_t offsetOf(Field Record::* field) {
        static constexpr Record sample{};
        return reinterpret_cast<const std::byte*>(&(sample.*field)) -
               reinterpret_cast<const std::byte*>(&sample);
    }

    HWY_INLINE IntLanes bitsAt(std::size_t offset) const {
        return groups_[offset / groupBytes][offset % groupBytes / fieldBytes];
    }

    std::array<FourFields, groupCount> groups_;
};

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
