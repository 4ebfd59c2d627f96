// Waves: when they are due, how they are shared out, and where there is room for them. A wave is first owed,
// and then placed; whoever finds no room stays owed, so a count is never cut short.
#pragma once

#include "core/agents/newcomer.h"
#include "core/agents/occupancy.h"
#include "core/navigation/navigator.h"
#include "core/scenario/scenario.h"

namespace muster {

/// On every agent that a spawner made.
struct Spawned {
    static constexpr std::string_view ecsName = "spawned";

    SpawnerId spawner{};

    static constexpr void describeState(auto& field) { field(&Spawned::spawner, "spawner"); }
};

/// The signal that takes an agent out of the run.
struct Despawn {
    static constexpr std::string_view ecsName = "despawn";
};

/// Agents of one of a spawner's archetypes that one of its generators has yet to place.
struct PendingSpawn {
    SpawnerId spawner{};
    std::uint8_t generator = 0;
    std::uint8_t share = 0;
    std::uint32_t count = 0;

    static constexpr void describeState(auto& field) {
        field(&PendingSpawn::spawner, "spawner");
        field(&PendingSpawn::generator, "generator");
        field(&PendingSpawn::share, "share");
        field(&PendingSpawn::count, "count");
    }
};

/// Where new agents may stand.
struct SpawnGround {
    const World& world;
    const Navigator& navigator;
    /// By ArchetypeId, for those that spawners make.
    std::span<const NavProfileId> navProfiles;
    Occupancy occupancy;
};

/// How many of its own waves have been due up to and with `tick`, which counts from its trigger's firing if
/// it has one. Each comes in the tick nearest its time.
int wavesBy(const Spawner& spawner, Tick tick, int tickRate);

inline int wavesAtStart(const Spawner& spawner, int tickRate) {
    return spawner.when ? 0 : wavesBy(spawner, 0, tickRate);
}

/// For a generator that gives none.
double defaultSpacing(const Scenario& scenario, const Spawner& spawner);

/// What all of its agents have in common.
Placement placementOf(const Spawner& spawner);

struct Spawning {
    /// By spawner, generator and share.
    std::vector<PendingSpawn> pending;

    void addWaves(const Scenario& scenario, SpawnerId spawner, int waves);
    void cancel(SpawnerId spawner);

    /// Takes those that have room off the list, and adds them to the ground. They get ids from `firstId` on,
    /// which seeds the draws too, and have yet to be given a placement.
    std::vector<Newcomer> place(const Scenario& scenario, SpawnerId spawner, SpawnGround& ground,
                                AgentId firstId);

    /// Whether a spawner has agents that wait for room.
    bool owes(SpawnerId id) const;

    static constexpr void describeState(auto& field) { field(&Spawning::pending, "pending"); }
};

} // namespace muster
