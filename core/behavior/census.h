// Every living agent as it stood at the start of the tick. Minds read each other only through this, so the
// order in which they think cannot matter.
#pragma once

#include "core/behavior/fragments.h"
#include "core/behavior/place_grid.h"
#include "core/ecs/registry.h"

namespace muster {

struct Sighting {
    Vec3x position;
    Fixed radius;
    Fixed height;
    Vec2x velocity;
    Vec2x heading;
    ecs::Entity entity;
    AgentId id = noAgent;
    SquadId squad = SquadId::None;
    ArchetypeId archetype{};
    TeamId team{};
    bool exposed = false;
    /// How many have it in view as their target.
    std::int32_t pursuers = 0;

    Vec3x eye() const { return withHeight(position.xy(), position.z + height * 0.875); }
    Vec3x centre() const { return withHeight(position.xy(), position.z + height * 0.5); }
};

/// How far one body is above or below the other. Zero if they are level anywhere.
inline Fixed heightGap(const Sighting& a, const Sighting& b) {
    return max(max(a.position.z - (b.position.z + b.height), b.position.z - (a.position.z + a.height)), 0);
}

/// Surface to surface.
inline Fixed gapBetween(const Sighting& a, const Sighting& b) {
    const Fixed level = max(length(b.position.xy() - a.position.xy()) - a.radius - b.radius, 0);
    const Fixed rise = heightGap(a, b);
    return rise == 0 ? level : hypotenuse(level, rise);
}

class Census {
public:
    /// One team's agents by place: all of them, and those that have fought lately.
    struct Team {
        TeamId id{};
        PlaceGrid all;
        PlaceGrid exposed;
    };

    /// Runs on the threads of the caller's arena.
    template <Number Real>
    void take(const ecs::Registry& registry, Tick now);
    /// Sorts the teams by place, which only a battle with fighters needs.
    void mapTeams(const ecs::Registry& registry);

    /// Null for one that is dead or gone.
    const Sighting* find(ecs::Entity entity) const {
        const Sighting* found = entity.index < rowOf_.size() && rowOf_[entity.index] < rows_.size()
                                    ? &rows_[rowOf_[entity.index]]
                                    : nullptr;
        return found && found->entity == entity ? found : nullptr;
    }

    /// For one that will soon be found.
    void prefetch(ecs::Entity entity) const {
        if (entity.index < rowOf_.size() && rowOf_[entity.index] < rows_.size()) {
            const Sighting& row = rows_[rowOf_[entity.index]];
            __builtin_prefetch(&row.position);
            __builtin_prefetch(&row.pursuers);
        }
    }

    std::span<const Sighting> living() const { return rows_; }
    std::span<const Team> teams() const { return std::span(teams_).first(teamCount_); }
    Fixed largestRadius() const { return largestRadius_; }

private:
    void indexRows();

    std::vector<Sighting> rows_;
    /// By a handle's index. An entry may be left from an earlier tick, so `find` checks the row it leads to.
    std::vector<std::uint32_t> rowOf_;
    std::vector<Team> teams_;
    std::size_t teamCount_ = 0;
    Fixed largestRadius_;
};

} // namespace muster
