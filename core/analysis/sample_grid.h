// Which agents stand near a place, for analyses that look at a run between ticks.
#pragma once

#include "core/agents/slot_grid.h"
#include "core/sim/agent_sample.h"

namespace muster {

class SampleGrid {
public:
    /// Keeps the span.
    explicit SampleGrid(std::span<const AgentSample> samples);

    /// The first sample within `reach` that `fits`, or null.
    const AgentSample* find(Vec2<float> centre, float reach, const auto& fits) const {
        const SlotGrid::Place low = placeOf(centre - Vec2<float>{reach, reach});
        const SlotGrid::Place high = placeOf(centre + Vec2<float>{reach, reach});
        for (const SlotGrid::Row& row : grid_.rows(low.row, high.row)) {
            const SlotSpan slots = row.slotsIn(row.cellsOver(low.column, high.column));
            for (SnapshotSlot slot = slots.begin; slot < slots.end; ++slot) {
                const Vec2<float> offset = entries_[slot].position - centre;
                if (dot(offset, offset) <= reach * reach && fits(samples_[entries_[slot].sample])) {
                    return &samples_[entries_[slot].sample];
                }
            }
        }
        return nullptr;
    }

private:
    struct Entry {
        Vec2<float> position;
        std::uint32_t sample = 0;
    };

    /// Rows are 2 m deep, and columns 1 m wide.
    static SlotGrid::Place placeOf(Vec2<float> point) {
        const auto whole = [](float metres) {
            return static_cast<std::int16_t>(std::clamp<float>(metres, INT16_MIN, INT16_MAX));
        };
        return {whole(point.y / 2), whole(point.x)};
    }

    std::span<const AgentSample> samples_;
    SlotGrid grid_;
    /// By slot.
    std::vector<Entry> entries_;
};

} // namespace muster
