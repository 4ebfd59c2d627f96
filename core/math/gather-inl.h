// Reads and writes a record for each lane. Moving 16 bytes at a time and transposing is several times faster
// than the CPU's gather and scatter instructions, which take one field at a time.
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

/// Four adjacent words of 4 bytes, as raw bits.
using FourWords = std::array<IntLanes, 4>;

/// Finds each lane's record by its index.
template <typename Record>
struct IndexedRecords {
    Record* records;
    const std::int32_t* indices;

    HWY_INLINE Record* operator[](std::size_t lane) const { return records + indices[lane]; }
};

template <typename Record>
struct AdjacentRecords {
    Record* first;

    HWY_INLINE Record* operator[](std::size_t lane) const { return first + lane; }
};

/// Calls `visit(first, recordsIn)` for each register of `count` rows. `recordsIn(column)` gives each lane's
/// record. In the last register, spare lanes repeat the last row.
HWY_INLINE void forEachRegister(std::size_t count, const auto& visit) {
    std::size_t first = 0;
    for (; first + laneCount <= count; first += laneCount) {
        visit(first, [first](auto* column) HWY_ATTR { return AdjacentRecords{column + first}; });
    }
    if (first < count) {
        LaneArray<std::int32_t> rows;
        store(rows,
              min(laneNumbers() + static_cast<std::int32_t>(first), static_cast<std::int32_t>(count) - 1));
        visit(first, [&rows](auto* column) HWY_ATTR { return IndexedRecords{column, rows.data()}; });
    }
}

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE FourWords gatherFour(const auto& records, std::size_t firstWord) {
    std::array<std::int32_t, 4> words{};
    std::memcpy(words.data(), reinterpret_cast<const std::byte*>(records[0]) + firstWord * 4, sizeof(words));
    return {words[0], words[1], words[2], words[3]};
}

HWY_INLINE void scatterFour(const FourWords& four, const auto& records, std::size_t firstWord) {
    const std::array words{four[0].first(), four[1].first(), four[2].first(), four[3].first()};
    std::memcpy(reinterpret_cast<std::byte*>(records[0]) + firstWord * 4, words.data(), sizeof(words));
}

#else

/// The records of every fourth lane, one in each 16 bytes of a register.
template <typename Tag>
HWY_INLINE hn::Vec<Tag> loadEveryFourth(const auto& records, std::size_t lane, std::size_t firstWord) {
    if constexpr (hn::MaxLanes(Tag{}) == 4) {
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(records[lane]) + firstWord * 4;
        return hn::BitCast(Tag{}, hn::LoadU(hn::Repartition<std::uint8_t, Tag>{}, bytes));
    } else {
        using Half = hn::Half<Tag>;
        return hn::Combine(Tag{}, loadEveryFourth<Half>(records, lane + hn::MaxLanes(Half{}), firstWord),
                           loadEveryFourth<Half>(records, lane, firstWord));
    }
}

template <typename Tag>
HWY_INLINE void storeEveryFourth(hn::Vec<Tag> words, const auto& records, std::size_t lane,
                                 std::size_t firstWord) {
    if constexpr (hn::MaxLanes(Tag{}) == 4) {
        const hn::Repartition<std::uint8_t, Tag> bytes;
        hn::StoreU(hn::BitCast(bytes, words), bytes,
                   reinterpret_cast<std::uint8_t*>(records[lane]) + firstWord * 4);
    } else {
        using Half = hn::Half<Tag>;
        storeEveryFourth<Half>(hn::LowerHalf(Half{}, words), records, lane, firstWord);
        storeEveryFourth<Half>(hn::UpperHalf(Half{}, words), records, lane + hn::MaxLanes(Half{}), firstWord);
    }
}

/// Within each 16 bytes of the four registers. It is its own inverse.
HWY_INLINE FourWords transposed(IntVector first, IntVector second, IntVector third, IntVector fourth) {
    const IntTag tag;
    const IntVector evenAb = hn::InterleaveLower(tag, first, third);
    const IntVector oddAb = hn::InterleaveLower(tag, second, fourth);
    const IntVector evenCd = hn::InterleaveUpper(tag, first, third);
    const IntVector oddCd = hn::InterleaveUpper(tag, second, fourth);
    return {
        IntLanes(hn::InterleaveLower(tag, evenAb, oddAb)), IntLanes(hn::InterleaveUpper(tag, evenAb, oddAb)),
        IntLanes(hn::InterleaveLower(tag, evenCd, oddCd)), IntLanes(hn::InterleaveUpper(tag, evenCd, oddCd))};
}

HWY_INLINE FourWords gatherFour(const auto& records, std::size_t firstWord) {
    return transposed(
        loadEveryFourth<IntTag>(records, 0, firstWord), loadEveryFourth<IntTag>(records, 1, firstWord),
        loadEveryFourth<IntTag>(records, 2, firstWord), loadEveryFourth<IntTag>(records, 3, firstWord));
}

HWY_INLINE void scatterFour(const FourWords& four, const auto& records, std::size_t firstWord) {
    const FourWords rows = transposed(four[0].raw, four[1].raw, four[2].raw, four[3].raw);
    storeEveryFourth<IntTag>(rows[0].raw, records, 0, firstWord);
    storeEveryFourth<IntTag>(rows[1].raw, records, 1, firstWord);
    storeEveryFourth<IntTag>(rows[2].raw, records, 2, firstWord);
    storeEveryFourth<IntTag>(rows[3].raw, records, 3, firstWord);
}

#endif

template <Number Real>
struct LaneVec3 {
    LaneVec<Real> level;
    Lanes<Real> z;
};

/// One record for each lane, by the names of its fields: `lanes[&Record::radius]`. Keep it in a local
/// variable. The compiler then drops each group of four words that nothing reads.
///
/// A field is a number, a vector, or an integer, enum or bool of up to 4 bytes.
template <typename Record>
class RecordLanes {
public:
    /// All bits are zero.
    HWY_INLINE RecordLanes() : RecordLanes(std::make_index_sequence<wordCount>{}) {}
    /// `records[lane]` points at that lane's record.
    HWY_INLINE explicit RecordLanes(const auto& records) { gather(records, Groups{}); }
    HWY_INLINE RecordLanes(std::span<const Record> records, const LaneArray<std::int32_t>& indices)
        : RecordLanes(IndexedRecords<const Record>{records.data(), indices.data()}) {}

    template <typename Field>
    HWY_INLINE auto operator[](Field Record::* field) const {
        return fieldAt<Field>(offsetOf(field));
    }
    /// A field of a field.
    template <typename Outer, typename Field>
    HWY_INLINE auto operator()(Outer Record::* outer, Field Outer::* field) const {
        return fieldAt<Field>(offsetOf(outer) + offsetOf(field));
    }

    /// Each field may be set once, on a record of zeros.
    template <Number Real>
    HWY_INLINE void set(Real Record::* field, Lanes<Real> value) {
        setWord(offsetOf(field), value);
    }
    template <Number Real>
    HWY_INLINE void set(Vec2<Real> Record::* field, LaneVec<Real> value) {
        setWord(offsetOf(field), value.x);
        setWord(offsetOf(field) + wordBytes, value.y);
    }
    template <Number Real>
    HWY_INLINE void set(Vec3<Real> Record::* field, LaneVec<Real> level, Lanes<Real> z) {
        setWord(offsetOf(field), level.x);
        setWord(offsetOf(field) + wordBytes, level.y);
        setWord(offsetOf(field) + 2 * wordBytes, z);
    }
    template <typename Field>
        requires std::is_enum_v<Field> || std::integral<Field>
    HWY_INLINE void set(Field Record::* field, IntLanes value) {
        IntLanes& word = words_[offsetOf(field) / wordBytes];
        word = IntLanes(hn::Or(word.raw, hn::ShiftLeftSame(value.raw, bitInWord(offsetOf(field)))));
    }

    /// `records[lane]` points at where that lane's record goes.
    HWY_INLINE void scatter(const auto& records) const { scatter(records, Groups{}); }

    HWY_INLINE Mask hasSameBits(const RecordLanes& other) const {
        return hasSameBits(other, std::make_index_sequence<wordCount>{});
    }

private:
    static constexpr std::size_t wordBytes = 4;
    static constexpr std::size_t wordCount = sizeof(Record) / wordBytes;
    static_assert(sizeof(Record) % wordBytes == 0 && wordCount >= 4);
    static_assert(std::endian::native == std::endian::little);
    using Groups = std::make_index_sequence<(wordCount + 3) / 4>;

    /// The last group overlaps the one before it, where it would otherwise pass the record's end.
    static constexpr std::size_t firstWordOf(std::size_t group) { return std::min(group * 4, wordCount - 4); }

    template <std::size_t... Word>
    HWY_INLINE explicit RecordLanes(std::index_sequence<Word...> /*all*/)
        : words_{(void(Word), IntLanes(0))...} {}

    template <std::size_t... Group>
    HWY_INLINE void gather(const auto& records, std::index_sequence<Group...> /*all*/) {
        (setFour(firstWordOf(Group), gatherFour(records, firstWordOf(Group))), ...);
    }
    HWY_INLINE void setFour(std::size_t first, const FourWords& four) {
        words_[first] = four[0];
        words_[first + 1] = four[1];
        words_[first + 2] = four[2];
        words_[first + 3] = four[3];
    }

    template <std::size_t... Group>
    HWY_INLINE void scatter(const auto& records, std::index_sequence<Group...> /*all*/) const {
        (scatterFour(fourFrom(firstWordOf(Group)), records, firstWordOf(Group)), ...);
    }
    HWY_INLINE FourWords fourFrom(std::size_t first) const {
        return {words_[first], words_[first + 1], words_[first + 2], words_[first + 3]};
    }

    template <std::size_t... Word>
    HWY_INLINE Mask hasSameBits(const RecordLanes& other, std::index_sequence<Word...> /*all*/) const {
        return (words_[Word].equals(other.words_[Word]) & ...);
    }

    template <typename Field>
    HWY_INLINE auto fieldAt(std::size_t offset) const {
        const std::size_t word = offset / wordBytes;
        if constexpr (Number<Field>) {
            return bitsAs<Field>(words_[word]);
        } else if constexpr (std::is_class_v<Field>) {
            using Real = decltype(Field::x);
            const LaneVec<Real> level{bitsAs<Real>(words_[word]), bitsAs<Real>(words_[word + 1])};
            if constexpr (sizeof(Field) == 2 * wordBytes) {
                return level;
            } else {
                return LaneVec3<Real>{level, bitsAs<Real>(words_[word + 2])};
            }
        } else if constexpr (sizeof(Field) < wordBytes) {
            return IntLanes(hn::And(hn::ShiftRightSame(words_[word].raw, bitInWord(offset)),
                                    IntLanes((1 << sizeof(Field) * 8) - 1).raw));
        } else {
            static_assert(sizeof(Field) == wordBytes);
            return words_[word];
        }
    }

    template <Number Real>
    HWY_INLINE void setWord(std::size_t offset, Lanes<Real> value) {
        words_[offset / wordBytes] = bitsAs<std::int32_t>(value);
    }

    /// It folds to a constant, since the field always is one.
    template <typename Owner, typename Field>
    HWY_INLINE static std::size_t offsetOf(Field Owner::* field) {
        static constexpr Owner sample{};
        return reinterpret_cast<const std::byte*>(&(sample.*field)) -
               reinterpret_cast<const std::byte*>(&sample);
    }
    HWY_INLINE static int bitInWord(std::size_t offset) { return static_cast<int>(offset % wordBytes * 8); }

    std::array<IntLanes, wordCount> words_;
};

template <typename Record>
RecordLanes(const std::array<Record*, maxLanes>&) -> RecordLanes<std::remove_const_t<Record>>;

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
