// Finds the brains that have to think in this tick. The rest go on chasing, attacking or marching as they
// last decided, and only have their goal moved with their target.
#pragma once

#include "core/agents/goal_fragments.h"
#include "core/base/large_blocks.h"
#include "core/behavior/fragments.h"
#include "core/behavior/volleys.h"
#include "core/ecs/query.h"

namespace muster {

struct BattleContext;

using BrainQuery = ecs::Query<Brain, Maneuver, Vitals, ecs::Optional<ChargeState>, ecs::Optional<HealerState>,
                              ecs::Optional<MoraleState>, ecs::None<Dead>>;

class Tracker {
public:
    struct Due {
        /// Its place among the batch's chunks, and its row in that chunk.
        std::uint16_t chunk = 0;
        std::uint16_t row = 0;
        /// Rows of the agent index. The second is its own too, if it has no target.
        std::uint32_t body = 0;
        std::uint32_t target = 0;
        /// For a prefetch.
        std::uint32_t targetHandle = 0;
    };

    /// A few chunks, which are tracked in one task and think in one.
    struct alignas(cacheLineBytes) Batch {
        static constexpr std::size_t mostChunks = 16;

        std::span<const BrainQuery::Chunk> chunks;
        /// Those who have to think, in order.
        std::span<Due> due;
        /// For each who has its target in view, that target's row of the agent index.
        std::span<std::uint32_t> pursued;
        std::vector<Shot> aimed;

        /// Makes the one in that row of the index think, if a flag that it has just been given calls for
        /// that.
        void interrupt(std::uint32_t body, const AgentIndex& index);
    };

    /// Runs on the threads of the caller's arena.
    template <Number Real>
    void track(const BattleContext& battle);
    /// Of the index's `agents`. On one thread, since atomic sums take eight times as long.
    void countPursuers(std::size_t agents);
    /// Counts the shots that are being aimed, raises `WastesShot` in the index, and makes those think whom
    /// that interrupts.
    void countAimedShots(Volleys& volleys, AgentIndex& index);

    std::span<const Batch> batches() const { return batches_; }
    /// For each row of the agent index, how many have it in view as their target, once they are counted.
    std::span<const std::int32_t> pursuers() const { return pursuers_; }

private:
    template <Number Real>
    void trackChunk(const BattleContext& battle, Batch& batch, std::size_t nth);

    std::vector<BrainQuery::Chunk> chunks_;
    std::vector<Batch> batches_;
    /// In both, each batch has room for all its agents.
    LargeVector<Due> due_;
    LargeVector<std::uint32_t> pursued_;
    LargeVector<std::int32_t> pursuers_;
};

/// Makes those who are after one of `targets` think in this tick. Tracking watches only where a target is on
/// the level, so any other change to its body calls for this.
void interruptPursuers(ecs::Registry& registry, std::vector<ecs::Entity> targets);

} // namespace muster
