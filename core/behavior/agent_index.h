// Every living agent as it stood at the start of the tick. Brains read each other only through this, so the
// order in which they think cannot matter.
#pragma once

#include "core/base/large_blocks.h"
#include "core/base/prefetch.h"
#include "core/behavior/fragments.h"
#include "core/behavior/place_grid.h"
#include "core/ecs/registry.h"
#include "core/platform/compiler.h"
#include "core/world/footprint_id.h"

namespace muster {

/// Only what is asked in every tick, since the index costs what it copies. `BattleContext` finds the rest.
struct AgentView {
    Vec3x position;
    Vec2x velocity;
    Fixed radius;
    /// To the top of its capsule, as that is tilted.
    Fixed height;
    ecs::Entity entity;
    AgentId id = noAgent;
    ArchetypeId archetype{};
    TeamId team{};
    AgentFlags flags{};
    /// For a structure or a gate, whose radius and height are only rough: see faces.h.
    FootprintId footprint = FootprintId::None;

    bool hasFootprint() const { return footprint != FootprintId::None; }

    Vec3x eye() const { return withHeight(position.xy(), position.z + height * 0.875); }
    Vec3x centre() const { return withHeight(position.xy(), position.z + height * 0.5); }
};

/// How far one body is above or below the other. Zero if they are level anywhere.
inline Fixed heightGap(const AgentView& a, const AgentView& b) {
    return max(max(a.position.z - (b.position.z + b.height), b.position.z - (a.position.z + a.height)), 0);
}

/// Surface to surface.
MUSTER_ALWAYS_INLINE inline Fixed gapBetween(const AgentView& a, const AgentView& b) {
    const Fixed level = max(length(b.position.xy() - a.position.xy()) - a.radius - b.radius, 0);
    const Fixed rise = heightGap(a, b);
    return rise == 0 ? level : hypotenuse(level, rise);
}

class AgentIndex {
public:
    /// The ground and the heights that some agents lie within, and the sizes of the largest.
    struct Extent {
        Box2x box{{Fixed::largest(), Fixed::largest()}, {-Fixed::largest(), -Fixed::largest()}};
        /// Of their feet.
        Fixed lowest = Fixed::largest();
        Fixed highest = -Fixed::largest();
        Fixed tallest;
        Fixed largestRadius;

        void add(const Extent& other);
    };

    /// One team's walkers, or its flyers, by place: all of them, and those that have fought lately.
    /// Structures are found by their footprints instead.
    struct Team {
        TeamId id{};
        bool flies = false;
        Extent extent;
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
    /// Once the teams are mapped.
    bool isRouting(std::uint32_t row) const { return !routing_.empty() && routing_[row] != 0; }

    std::span<const AgentView> living() const { return rows_; }
    std::span<const Team> teams() const { return teams_; }
    /// No living agent has a higher id.
    AgentId newest() const { return newest_; }
    Fixed largestRadius() const { return largestRadius_; }

private:
    using TeamKey = std::pair<TeamId, bool>;

    struct TeamPart {
        TeamKey key;
        Extent extent{};
        /// The first `count` are in use.
        std::vector<PlaceEntry> entries{};
        std::size_t count = 0;

        /// Takes agents until one is of another team, and returns how many.
        std::uint32_t add(std::span<const AgentView> agents, std::uint32_t firstRow);
    };

    /// What one task has found in its run of rows.
    struct alignas(cacheLineBytes) Part {
        AgentId newest{};
        /// In order of key.
        std::vector<TeamPart> teams;

        void clear();
        void add(std::span<const AgentView> agents, std::uint32_t firstRow, bool flies);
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
