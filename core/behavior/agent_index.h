// Every living agent as it stood at the start of the tick. Brains read each other only through this, so the
// order in which they think cannot matter.
#pragma once

#include "core/base/large_blocks.h"
#include "core/base/prefetch.h"
#include "core/behavior/agent_view.h"
#include "core/behavior/fragments.h"
#include "core/behavior/place_grid.h"
#include "core/behavior/team_lists.h"
#include "core/ecs/registry.h"
#include "core/platform/compiler.h"

namespace muster {

class AgentIndex {
public:
    /// One team's walkers, or its flyers, by place: all of them, and those that have fought lately.
    /// Structures are found by their footprints instead.
    struct Team {
        TeamId id{};
        bool flies = false;
        TeamExtent extent;
        PlaceGrid all;
        PlaceGrid exposed;
    };

    struct Listing {
        std::uint32_t serial = 0;
        std::uint32_t row = 0;
    };

    /// Runs on the threads of the caller's arena.
    template <Number Real>
    void take(const ecs::Registry& registry, Tick now);
    /// Sorts the teams by place, which only a battle with fighters needs. A search for a target needs
    /// the `pursuers` of each row too.
    void mapTeams(const ecs::Registry& registry, std::span<const std::int32_t> pursuers = {});

    /// Finds agents by their handles. A loop keeps one, so that what it writes does not make it load the
    /// index's own pointers again.
    struct Finder {
        std::span<const Listing> listings;
        const AgentView* rows;

        /// False for one that is dead or gone. It reads no view, which may lie outside the cache.
        bool has(ecs::Entity entity) const {
            return entity.index < listings.size() && listings[entity.index].serial == entity.serial &&
                   entity.serial != nobody.serial;
        }
        std::uint32_t rowOf(ecs::Entity entity) const { return listings[entity.index].row; }
        MUSTER_ALWAYS_INLINE void prefetchListing(ecs::Entity entity) const {
            prefetchRow(entity.index, std::tuple(listings.data()));
        }
        const AgentView* find(ecs::Entity entity) const {
            return has(entity) ? rows + rowOf(entity) : nullptr;
        }
    };

    Finder finder() const { return {index_, rows_.data()}; }
    bool has(ecs::Entity entity) const { return finder().has(entity); }
    const AgentView* find(ecs::Entity entity) const { return finder().find(entity); }
    std::uint32_t rowOf(const AgentView& agent) const {
        return static_cast<std::uint32_t>(&agent - rows_.data());
    }

    void raise(std::uint32_t row, AgentFlag flag) { rows_[row].flags = rows_[row].flags.with(flag); }

    MilliPoints healthOf(std::uint32_t row) const { return healths_[row]; }
    MUSTER_ALWAYS_INLINE void prefetchHealth(std::uint32_t row) const { prefetchLine(&healths_[row]); }
    /// Once the teams are mapped.
    bool isRouting(std::uint32_t row) const { return !routing_.empty() && routing_[row] != 0; }

    std::span<const AgentView> living() const { return rows_; }
    std::span<const Team> teams() const { return teams_; }
    /// No living agent has a higher id.
    AgentId newest() const { return newest_; }
    Fixed largestRadius() const { return largestRadius_; }

private:
    /// What one task has found in its run of rows.
    struct alignas(cacheLineBytes) Part {
        AgentId newest{};
        TeamLists teams;
    };

    void listTeams();
    void markRouting(const ecs::Registry& registry);

    LargeVector<AgentView> rows_;
    /// By a handle's index.
    LargeVector<Listing> index_;
    LargeVector<MilliPoints> healths_;
    /// Empty if nobody has morale.
    LargeVector<std::uint8_t> routing_;
    std::vector<Team> teams_;
    std::vector<Part> parts_;
    AgentId newest_{};
    Fixed largestRadius_;
};

} // namespace muster
