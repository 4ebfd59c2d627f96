// Finds the brains that have to think in this tick. The rest go on chasing, attacking or marching as they
// last decided, and only have their goal moved with their target.
#pragma once

#include "core/agents/goal_fragments.h"
#include "core/base/large_blocks.h"
#include "core/behavior/fragments.h"
#include "core/ecs/query.h"

namespace muster {

struct BattleContext;

using BrainQuery = ecs::Query<Brain, Maneuver, Vitals, ecs::Optional<ChargeState>, ecs::Optional<HealerState>,
                              ecs::Optional<MoraleState>, ecs::None<Dead>>;

class Tracker {
public:
    struct Due {
        /// In its chunk.
        std::uint32_t row = 0;
        /// In the agent index. Its own, if it has none.
        std::uint32_t target = 0;
    };

    /// Runs on the threads of the caller's arena, once the volleys are counted.
    template <Number Real>
    void track(const BattleContext& battle);

    std::span<const BrainQuery::Chunk> chunks() const { return chunks_; }
    /// Those of that chunk who have to think.
    std::span<const Due> dueIn(std::size_t chunk) const {
        return std::span(due_).subspan(chunks_[chunk].firstRow(), counts_[chunk].due);
    }
    /// For each row of the agent index, how many have it in view as their target.
    std::span<const std::int32_t> pursuers() const { return pursuers_; }

private:
    struct Counts {
        std::uint32_t due = 0;
        std::uint32_t pursued = 0;
    };

    template <Number Real>
    void trackChunk(const BattleContext& battle, std::size_t index);

    std::vector<BrainQuery::Chunk> chunks_;
    /// In both, each chunk's list starts at its first row.
    LargeVector<Due> due_;
    LargeVector<std::uint32_t> pursued_;
    std::vector<Counts> counts_;
    LargeVector<std::int32_t> pursuers_;
};

/// Makes those who are after one of `targets` think in this tick. Tracking watches only where a target is on
/// the level, so any other change to its body calls for this.
void interruptPursuers(ecs::Registry& registry, std::vector<ecs::Entity> targets);

} // namespace muster
