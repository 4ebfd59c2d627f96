#include "core/sim/spawn_processors.h"

#include "core/agents/ground_points.h"
#include "core/base/sort_unique.h"
#include "core/behavior/script.h"
#include "core/sim/effects.h"

namespace muster {
namespace {

template <Number Real>
SpawnGround groundOf(Run<Real>& run, std::span<const NavProfileId> profiles) {
    SpawnGround ground{run.world, run.navigator, profiles, {}};
    forEachAgent<Real>(run.state.registry, [&](const Agent<Real>& agent) {
        const Vec3x feet = agent.feet();
        const Body body = agent.body();
        ground.occupancy.add({feet.xy(), body.radius, feet.z, feet.z + body.height});
    });
    return ground;
}

template <Number Real>
std::vector<ecs::Entity> spawn(Run<Real>& run, std::span<const Newcomer> newcomers, const Spawner* spawner) {
    RunState& state = run.state;
    std::vector<ecs::Entity> entities =
        run.factory().spawn(run.world, state.registry, state.agents, newcomers, spawner, run.now());
    std::vector<TagTable::Entry> tagged;
    for (std::size_t nth = 0; const Newcomer& newcomer : newcomers) {
        const Placement& placement = *newcomer.placement;
        const Archetype& archetype = run.scenario().archetypes[indexOf(newcomer.archetype)];
        const ecs::Entity entity = entities[nth++];
        if (auto* nav = archetype.plansRoutes() ? state.registry.view(entity).find<NavState>() : nullptr) {
            nav->profile = run.navProfileFor(newcomer.archetype, placement.scale);
        }
        if (placement.tag != AgentTag::None) {
            tagged.push_back({placement.tag, newcomer.id});
        }
        if (archetype.structure) {
            markFootprint(run, entity);
        }
    }
    state.tags.add(std::move(tagged));
    updateFootprints(run);
    return entities;
}

/// Each goes to the nearest place where it fits.
template <Number Real>
std::vector<ecs::Entity> spawnPlacements(Run<Real>& run, std::span<const Placement> placements) {
    const Scenario& scenario = run.scenario();
    std::vector<Newcomer> newcomers;
    newcomers.reserve(placements.size());
    for (std::uint32_t id = indexOf(run.state.agents.nextId()); const Placement& placement : placements) {
        const ArchetypeId variant = run.variantOf(placement.archetype, placement.team);
        newcomers.push_back(
            {&placement, placement.yaw,
             placeSpawn(run.world, scenario.archetypes[indexOf(variant)], placement, scenario.sim.math),
             AgentId{id++}, variant});
    }
    return spawn(run, newcomers, nullptr);
}

/// As many as have room, of those that the spawner owes.
template <Number Real>
std::vector<ecs::Entity> spawnOwed(Run<Real>& run, SpawnerId id, SpawnGround& ground) {
    const Spawner& spawner = run.scenario().spawners[indexOf(id)];
    const Placement shared = placementOf(spawner);
    std::vector<Newcomer> newcomers =
        run.state.spawning.place(run.scenario(), id, ground, run.state.agents.nextId());
    const bool hasVariants = !run.state.tuning.variants.empty();
    for (Newcomer& newcomer : newcomers) {
        newcomer.placement = &shared;
        if (hasVariants) {
            newcomer.archetype = run.variantOf(newcomer.archetype, spawner.team);
        }
    }
    return spawn(run, newcomers, &spawner);
}

/// By ArchetypeId, for those that spawners make. It tells where a spawner may put one, even if that plans no
/// routes.
template <Number Real>
std::vector<NavProfileId> spawnProfilesOf(Run<Real>& run) {
    std::vector<NavProfileId> profiles(run.scenario().archetypes.size());
    for (const Spawner& spawner : run.scenario().spawners) {
        for (const SpawnedArchetype& share : spawner.archetypes) {
            profiles[indexOf(share.archetype)] = run.navProfileFor(share.archetype, 1);
        }
    }
    return profiles;
}

/// Owes this tick's waves, and lists their spawners. Those that lacked room try again once a second.
template <Number Real>
std::vector<SpawnerId> spawnersAtWork(Run<Real>& run, Tick tick) {
    const std::vector<Spawner>& spawners = run.scenario().spawners;
    std::vector<SpawnerId> atWork;
    const auto owe = [&](SpawnerId spawner, int waves) {
        run.state.spawning.addWaves(run.scenario(), spawner, waves);
        atWork.push_back(spawner);
    };
    for (std::size_t index = 0; index < spawners.size(); ++index) {
        const auto id = static_cast<SpawnerId>(index);
        if (const int due = wavesDue(run.scenario(), run.state.battle, id, tick); due > 0) {
            owe(id, due);
        }
    }
    run.commands.waves.forEach([&](const SpawnCommand& command) { owe(command.spawner, 1); });
    if (tick % run.tickRate == 0) {
        std::ranges::transform(run.state.spawning.pending, std::back_inserter(atWork),
                               &PendingSpawn::spawner);
    }
    sortUnique(atWork);
    return atWork;
}

template <Number Real>
void spawnWavesAt(Run<Real>& run, Tick tick) {
    const std::vector<SpawnerId> atWork = spawnersAtWork(run, tick);
    if (atWork.empty()) {
        return;
    }
    RunState& state = run.state;
    const std::vector<NavProfileId> profiles = spawnProfilesOf(run);
    SpawnGround ground = groundOf(run, profiles);
    for (const SpawnerId id : atWork) {
        const Spawner& spawner = run.scenario().spawners[indexOf(id)];
        for (const ecs::Entity entity : spawnOwed(run, id, ground)) {
            if (spawner.lifetime) {
                state.signals.raise<Despawn>(entity,
                                             tick + std::max(toTicks(*spawner.lifetime, run.tickRate), 1));
            }
        }
    }
}

template <Number Real>
void spawnFirstAgents(Run<Real>& run) {
    spawnPlacements(run, run.scenario().agents);
    spawnWavesAt(run, 0);
    // Nobody has a route yet. The graphs are built now, so that no first move stalls a tick.
    run.mapChange = {};
    spawnProfilesOf(run);
    run.prepareRoutes();
}

template <Number Real>
void spawnPlaced(Run<Real>& run) {
    std::vector<Placement> placements;
    std::vector<NoteId> notes;
    run.commands.placements.forEach([&](const PlaceCommand& command) {
        placements.push_back(*command.placement);
        notes.push_back(logNote(run.state, command));
    });
    for (std::size_t nth = 0; const ecs::Entity entity : spawnPlacements(run, placements)) {
        attachNote(run.state.registry, entity, notes[nth++]);
    }
}

template <Number Real>
void spawnWaves(Run<Real>& run) {
    spawnWavesAt(run, run.now());
}

void despawnAllOf(RunState& state, SpawnerId spawner, Tick now) {
    state.spawning.cancel(spawner);
    for (const auto chunk : ecs::Query<const Spawned>(state.registry)) {
        for (std::size_t row = 0; row < chunk.size(); ++row) {
            if (chunk.get<Spawned>()[row].spawner == spawner) {
                state.signals.raise<Despawn>(chunk.entities()[row], now);
            }
        }
    }
}

template <Number Real>
void despawn(Run<Real>& run) {
    RunState& state = run.state;
    run.commands.despawns.forEach(
        [&](const DespawnCommand& command) { despawnAllOf(state, command.spawner, run.now()); });
    run.deliverSignals();
    updateFootprints(run);
}

} // namespace

template <Number Real>
void addSpawnProcessors(TickProcessors<Real>& processors) {
    using enum TickData;
    processors.push_back(
        {.name = "first agents",
         .phase = TickPhase::Start,
         .run = spawnFirstAgents<Real>,
         .writes = {Entities, Bodies, Intents, Routes, Battle, UpdateRates, Footprints, Timers}});
    // The tick's other commands can then name them.
    processors.push_back(
        {.name = "place",
         .phase = TickPhase::Prepare,
         .run = spawnPlaced<Real>,
         .writes = {Entities, Bodies, Intents, Routes, Battle, UpdateRates, Footprints, Timers},
         .after = {"fields"}});
    processors.push_back(
        {.name = "despawn",
         .phase = TickPhase::Prepare,
         .run = despawn<Real>,
         .writes = {Entities, Bodies, Intents, Routes, Battle, UpdateRates, Footprints, Timers, Report},
         .after = {"commands"}});
    // Those that leave make room for those that come.
    processors.push_back(
        {.name = "spawn",
         .phase = TickPhase::Prepare,
         .run = spawnWaves<Real>,
         .writes = {Entities, Bodies, Intents, Routes, Battle, UpdateRates, Footprints, Timers},
         .after = {"despawn"}});
}

template void addSpawnProcessors(TickProcessors<float>&);
template void addSpawnProcessors(TickProcessors<Fixed>&);

} // namespace muster
