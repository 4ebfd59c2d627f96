// Waves: when they are due, how they are shared out, and where there is room for them. A wave is first owed,
// and then placed; whoever finds no room stays owed, so a count is never cut short.
#pragma once

#include "core/agents/occupancy.h"
#include "core/scenario/scenario.h"
#include "core/world/world.h"

namespace muster {

/// On every agent that a spawner made.
struct Spawned {
    static constexpr std::string_view ecsName = "spawned";

    SpawnerId spawner{};
};

/// The signal that takes an agent out of the run.
struct Despawn {
    static constexpr std::string_view ecsName = "despawn";
};

/// Agents of one of a spawner's archetypes that one of its generators has yet to place.
struct Owed {
    SpawnerId spawner{};
    std::uint8_t generator = 0;
    std::uint8_t share = 0;
    std::uint32_t count = 0;
};

/// Where new agents may stand.
struct SpawnGround {
    const World& world;
    GateSet gates;
    Occupancy occupancy;
};

bool waveIsDue(const Spawner& spawner, Tick tick, int tickRate);

struct Spawning {
    /// By spawner, generator and share.
    std::vector<Owed> owed;

    void addWave(const Scenario& scenario, SpawnerId spawner);
    void cancel(SpawnerId spawner);

    /// Takes those that have room off the list, and adds them to the ground. `firstId` seeds the draws.
    std::vector<Placement> place(const Scenario& scenario, SpawnerId spawner, SpawnGround& ground,
                                 AgentId firstId);

    /// Whether a spawner has agents that wait for room, or waves that are due after `now`.
    bool expects(const Scenario& scenario, SpawnerId id, Tick now) const;
};

} // namespace muster
