#include "core/sim/spawn_processors.h"

#include "core/behavior/script.h"

namespace muster {
namespace {

template <Number Real>
SpawnGround groundOf(Run<Real>& run) {
    SpawnGround ground{run.world, run.navigator, run.factory.spawnProfiles(), {}};
    forEachAgent<Real>(run.state.registry, [&](const Agent<Real>& agent) {
        const Vec3x feet = agent.feet();
        const Body body = agent.body();
        ground.occupancy.add({feet.xy(), body.radius, feet.z, feet.z + body.height});
    });
    return ground;
}

template <Number Real>
std::vector<ecs::Entity> spawn(Run<Real>& run, std::span<const Placement> placements,
                               const Spawner* spawner) {
    std::vector<ecs::Entity> entities =
        run.factory.spawn(run.world, run.state.registry, run.state.agents, placements, spawner, run.now());
    for (const ecs::Entity entity : entities) {
        markFootprint(run, entity);
    }
    updateFootprints(run);
    return entities;
}

/// Owes this tick's waves, and lists their spawners. Those that lacked room try again once a second.
template <Number Real>
std::vector<SpawnerId> spawnersAtWork(Run<Real>& run, Tick tick) {
    const std::vector<Spawner>& spawners = run.scenario.spawners;
    std::vector<SpawnerId> atWork;
    const auto owe = [&](SpawnerId spawner, int waves) {
        run.state.spawning.addWaves(run.scenario, spawner, waves);
        atWork.push_back(spawner);
    };
    for (std::size_t index = 0; index < spawners.size(); ++index) {
        const Spawner& spawner = spawners[index];
        if (const int due = wavesBy(spawner, tick, run.tickRate) - wavesBy(spawner, tick - 1, run.tickRate);
            due > 0) {
            owe(static_cast<SpawnerId>(index), due);
        }
    }
    run.commands.waves.forEach([&](const SpawnCommand& command) { owe(command.spawner, 1); });
    if (tick % run.tickRate == 0) {
        std::ranges::transform(run.state.spawning.pending, std::back_inserter(atWork),
                               &PendingSpawn::spawner);
    }
    std::ranges::sort(atWork);
    atWork.erase(std::ranges::unique(atWork).begin(), atWork.end());
    return atWork;
}

template <Number Real>
void spawnWavesAt(Run<Real>& run, Tick tick) {
    const std::vector<SpawnerId> atWork = spawnersAtWork(run, tick);
    if (atWork.empty()) {
        return;
    }
    RunState& state = run.state;
    SpawnGround ground = groundOf(run);
    for (const SpawnerId id : atWork) {
        const Spawner& spawner = run.scenario.spawners[indexOf(id)];
        const std::vector<Placement> placements =
            state.spawning.place(run.scenario, id, ground, state.agents.nextId());
        for (const ecs::Entity entity : spawn(run, placements, &spawner)) {
            if (spawner.lifetime) {
                state.signals.raise<Despawn>(entity,
                                             tick + std::max(toTicks(*spawner.lifetime, run.tickRate), 1));
            }
        }
    }
}

template <Number Real>
void spawnFirstAgents(Run<Real>& run) {
    spawn(run, run.scenario.agents, nullptr);
    spawnWavesAt(run, 0);
    // Nobody has a route yet. The graphs are built now, so that no first move stalls a tick.
    run.mapChange = {};
    run.prepareRoutes();
}

template <Number Real>
void spawnPlaced(Run<Real>& run) {
    std::vector<Placement> placements;
    run.commands.placements.forEach(
        [&](const PlaceCommand& command) { placements.push_back(*command.placement); });
    spawn(run, placements, nullptr);
}

template <Number Real>
void spawnWaves(Run<Real>& run) {
    spawnPlaced(run);
    spawnWavesAt(run, run.now());
}

void recall(RunState& state, SpawnerId spawner, Tick now) {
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
        [&](const DespawnCommand& command) { recall(state, command.spawner, run.now()); });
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
    processors.push_back({.name = "despawn",
                          .phase = TickPhase::Prepare,
                          .run = despawn<Real>,
                          .writes = {Entities, Bodies, Intents, Battle, UpdateRates, Footprints, Timers},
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
