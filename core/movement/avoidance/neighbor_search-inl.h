// Finds each agent's nearest neighbours.
//
// A candidate is an agent in a heeded group that overlaps the searcher in height. Each candidate gets a key,
// and the neighbours are those with the smallest keys within range. A key holds the pair's separation,
// rounded down by up to 3%, and then the candidate's slot to break ties, so the result is the same at any
// lane width.
//
// With d the distance, r the searcher's radius and s the candidate's, the separation is
// d^2 - (r + s)^2 + 4 r^2. At contact it is 4 r^2 whatever s is, so a large agent that is nearly touching is
// never crowded out by small agents whose centres are nearer.
#if defined(MUSTER_NEIGHBOR_SEARCH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_NEIGHBOR_SEARCH_INL_H
#undef MUSTER_NEIGHBOR_SEARCH_INL_H
#else
#define MUSTER_NEIGHBOR_SEARCH_INL_H
#endif

#include "core/agents/snapshot.h"
#include "core/base/limits.h"
#include "core/math/compress-inl.h"
#include "core/math/gather-inl.h"
#include "core/math/smallest_keys-inl.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

inline constexpr int slotBits = 21;
inline constexpr std::int32_t slotMask = (1 << slotBits) - 1;
static_assert(limits::agents <= slotMask);

/// A separation's key with slot 0. From 2 to 2^30, five bits of a float's exponent tell it apart, and they
/// and the mantissa's first five are what is left above the slot.
HWY_INLINE IntLanes keyOf(Lanes<float> separation) {
    const IntVector bits = bitsAs<std::int32_t>(clamp(separation, 2, 0x1p30)).raw;
    return IntLanes(hn::AndNot(hn::Set(IntTag{}, slotMask), hn::ShiftLeft<3>(bits)));
}

/// No smaller than any separation with that key.
HWY_INLINE Lanes<float> separationBound(IntLanes key) {
    const IntVector bits = hn::ShiftRight<3>(hn::Or(key.raw, hn::Set(IntTag{}, slotMask)));
    return bitsAs<float>(IntLanes(bits) + std::bit_cast<std::int32_t>(2.0F) + 1);
}

/// The search of one block, whose agents share their candidates. Lengths are in search units.
class NeighborSearch {
public:
    template <Number Real>
    HWY_INLINE NeighborSearch(const Snapshot<Real>& snapshot, const LaneArray<SnapshotSlot>& slots,
                              Lanes<float> rangeInMetres)
        : searchRecords_(snapshot.searchRecords()),
          searchYs_(snapshot.searchYs()),
          allMeet_(snapshot.allMeet()),
          slots_(load(slots)) {
        const RecordLanes own(searchRecords_, slots);
        x_ = own[&SearchRecord::x];
        y_ = own[&SearchRecord::y];
        radius_ = own[&SearchRecord::radius];
        bottom_ = own[&SearchRecord::bottom];
        top_ = own[&SearchRecord::top];
        heededGroups_ = own[&SearchRecord::heededGroups];
        const Lanes<float> range = rangeInMetres * SearchRecord::perMetre;
        bias_ = radius_ * radius_ * 3;
        rangeKey_ = keyOf(range * range + radius_ * radius_ * 4);
        for (IntLanes& key : best_.keys) {
            key = rangeKey_;
        }
    }

    /// Lets those lanes find only the agents within `gap`, in metres, if nobody in their range stirs.
    HWY_INLINE void leaveOutStill(Mask lanes, Lanes<float> gap, float largestRadius) {
        // Search units and a factor, which cover the rounding of the records and of the keys.
        constexpr float margin = 6;
        constexpr float marginFactor = 1.1F;
        const Lanes<float> widest = gap * SearchRecord::perMetre * marginFactor + margin;
        const Lanes<float> separation =
            ((radius_ + largestRadius) * 2 + widest) * widest + radius_ * radius_ * 4;
        passive_ = lanes;
        touchingKey_ = min(keyOf(separation * marginFactor), rangeKey_);
    }

    /// Runs of lanes that have many other agents between them are searched for apart.
    template <Number Real>
    HWY_INLINE void run(const Snapshot<Real>& snapshot) {
        // In slots. Across fewer, two searches would rank more agents twice than lie between them.
        constexpr int widestGap = 20;
        if (slots_.largest() - slots_.smallest() < laneCount + widestGap) {
            runFor(!Mask::none(), snapshot);
            return;
        }
        LaneArray<SnapshotSlot> slots;
        hn::Store(slots_.raw, IntTag{}, slots.data());
        const IntLanes lanes = laneNumbers();
        for (int first = 0, lane = 1; lane <= laneCount; ++lane) {
            if (lane == laneCount || std::abs(slots[lane] - slots[lane - 1]) > widestGap) {
                runFor((lanes >= std::exchange(first, lane)) & (lanes < lane), snapshot);
            }
        }
    }

    /// Whether there is an nth nearest, and its slot.
    HWY_INLINE Mask found(int nth) const { return best_.keys[nth] < rangeKey_; }
    HWY_INLINE IntLanes slot(int nth) const {
        return select(found(nth), IntLanes(hn::And(best_.keys[nth].raw, hn::Set(IntTag{}, slotMask))),
                      slots_);
    }

private:
    /// How many candidates are listed before they are ranked.
    static constexpr std::size_t batchSize = 128;

    using Row = SlotGrid::Row;
    using Cells = SlotGrid::Cells;

    struct Box {
        /// Both columns are included.
        int west;
        int east;
        float middle;
        float halfDepth;
    };

    static constexpr Box everywhere{0, 0, 0, 0x1p30F};

    /// The agents' own row comes first: it holds most of their neighbours, and so narrows the rest.
    template <Number Real>
    HWY_NOINLINE void runFor(Mask lanes, const Snapshot<Real>& snapshot) {
        // To the other lanes, every candidate is out of range.
        constexpr float nowhere = 0x1p24F;
        lanes_ = lanes;
        rankedX_ = select(lanes, x_, nowhere);
        // With one lane that needs them all, the others would gain nothing.
        const bool onlyTouching =
            !any(lanes & !passive_) && isStill(remainingBox(snapshot.largestRadius()), snapshot);
        if (onlyTouching) {
            rangeKey_ = select(lanes, touchingKey_, rangeKey_);
            for (IntLanes& key : best_.keys) {
                key = min(key, rangeKey_);
            }
        }
        const Row& home = snapshot.grid().row(rowAt(y_.first()));
        // How far the first scan reaches past the block. It changes only the speed: a shorter scan narrows
        // the second one less, and a longer one ranks agents that the second would have left out.
        constexpr float margin = 1.5F * SearchRecord::perMetre;
        const float reach = onlyTouching ? 0 : margin;
        const Cells nearby = home.cellsOver(columnAt(least(x_) - reach), columnAt(most(x_) + reach));
        scan(home, nearby, everywhere);
        // So short a range could hardly be narrowed.
        if (!onlyTouching) {
            rank();
        }

        const Box box = remainingBox(snapshot.largestRadius());
        for (const Row& row :
             snapshot.grid().rows(rowAt(box.middle - box.halfDepth), rowAt(box.middle + box.halfDepth))) {
            const Cells cells = row.cellsOver(box.west, box.east);
            if (&row == &home) {
                scan(row, {cells.begin, nearby.begin}, box);
                scan(row, {nearby.end, cells.end}, box);
            } else {
                scan(row, cells, box);
            }
            row.prefetchEastOf(cells);
            snapshot.prefetchEastOf(row.slotsIn(cells).end, laneCount);
        }
        rank();
    }

    template <Number Real>
    HWY_INLINE static bool isStill(const Box& box, const Snapshot<Real>& snapshot) {
        return snapshot.areStill(rowAt(box.middle - box.halfDepth), rowAt(box.middle + box.halfDepth),
                                 box.west, box.east);
    }

    /// Of the lanes that are being searched for.
    HWY_INLINE float least(Lanes<float> values) const { return select(lanes_, values, 0x1p30F).smallest(); }
    HWY_INLINE float most(Lanes<float> values) const { return select(lanes_, values, -0x1p30F).largest(); }

    /// Holds every agent that could still displace some lane's farthest neighbour.
    HWY_INLINE Box remainingBox(float largestRadius) const {
        // In search units. It covers the rounding of the root and of the box's edges.
        constexpr float roundingMargin = 2;
        const Lanes<float> sizes = (radius_ * 2 + largestRadius) * largestRadius - bias_;
        const Lanes<float> reach = sqrt(separationBound(best_.keys.back()) + sizes) + roundingMargin;
        const float south = least(y_ - reach);
        const float halfDepth = (most(y_ + reach) - south) / 2;
        return {columnAt(least(x_ - reach)), columnAt(most(x_ + reach)), south + halfDepth, halfDepth};
    }

    HWY_INLINE void scan(const Row& row, Cells cells, const Box& box) {
        const int stride = row.piled ? 1 : row.cellCount;
        for (int cell = cells.begin; cell < cells.end; cell += stride) {
            const SlotSpan span = row.slotsIn({cell, std::min(cell + stride, cells.end)});
            list(span.begin, row.piled ? std::min(span.end, span.begin + SlotGrid::seenPerCell) : span.end,
                 box);
        }
    }

    /// Keeps those that are in the box, a register at a time.
    HWY_INLINE void list(SnapshotSlot slot, SnapshotSlot end, const Box& box) {
        // A local, since the compiler must take each store of slots to change a member.
        std::size_t count = count_;
        for (; slot < end; slot += laneCount) {
            const IntLanes slots = laneNumbers() + slot;
            const Lanes<float> y(hn::LoadU(LaneTag<float>{}, searchYs_ + slot));
            const Mask inBox = (slots < end) & (abs(y - box.middle) <= box.halfDepth);
            const LaneCompressor kept(inBox);
            hn::StoreU((kept.keptLanes() + slot).raw, IntTag{}, &candidates_[count]);
            count += kept.count();
            if (count + laneCount > batchSize) {
                count_ = std::exchange(count, 0);
                rank();
            }
        }
        count_ = count;
    }

    template <bool AllMeet>
    HWY_INLINE IntLanes keyFor(std::size_t candidate) const {
        const SearchRecord& record = searchRecords_[candidates_[candidate]];
        const IntLanes slot = record.slot;
        const Lanes<float> dx = rankedX_ - record.x;
        const Lanes<float> dy = y_ - record.y;
        const Lanes<float> separation =
            dx * dx + dy * dy + (bias_ - (radius_ * 2 + record.radius) * record.radius);
        const IntLanes key = select(slots_.equals(slot), rangeKey_, keyOf(separation) + slot);
        if constexpr (AllMeet) {
            return key;
        } else {
            const Mask ignored =
                IntLanes(hn::And(heededGroups_.raw, IntLanes(record.groupBit).raw)).equals(0);
            const Mask level = (bottom_ < record.top) & (top_ > record.bottom);
            return select(level & !ignored, key, rangeKey_);
        }
    }

    /// Takes the waiting candidates into each lane's best.
    HWY_NOINLINE void rank() { allMeet_ ? rankAll<true>() : rankAll<false>(); }

    template <bool AllMeet>
    HWY_INLINE void rankAll() {
        const std::size_t count = std::exchange(count_, 0);
        SmallestKeys<maxNeighbors> best = best_;
        std::size_t nth = 0;
        for (; nth + 4 <= count; nth += 4) {
            best.add(keyFor<AllMeet>(nth), keyFor<AllMeet>(nth + 1), keyFor<AllMeet>(nth + 2),
                     keyFor<AllMeet>(nth + 3));
        }
        if (nth < count) {
            best.add(keyFor<AllMeet>(nth), nth + 1 < count ? keyFor<AllMeet>(nth + 1) : rangeKey_,
                     nth + 2 < count ? keyFor<AllMeet>(nth + 2) : rangeKey_, rangeKey_);
        }
        best_ = best;
    }

    std::span<const SearchRecord> searchRecords_;
    const float* searchYs_;
    bool allMeet_;
    IntLanes slots_;
    Lanes<float> x_;
    Lanes<float> rankedX_;
    Lanes<float> y_;
    Lanes<float> radius_;
    Lanes<float> bias_;
    Lanes<float> bottom_;
    Lanes<float> top_;
    IntLanes heededGroups_;
    IntLanes rangeKey_;
    IntLanes touchingKey_ = 0;
    Mask passive_ = Mask::none();
    Mask lanes_ = Mask::none();
    SmallestKeys<maxNeighbors> best_;
    std::array<SnapshotSlot, batchSize> candidates_;
    std::size_t count_ = 0;
};

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
