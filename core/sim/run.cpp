#include "core/sim/run.h"

#include "core/sim/observers.h"
#include "core/sim/traits.h"

namespace muster {
namespace {

template <typename Value>
Hash hashValues(std::span<const Value> values, Hash seed) {
    static_assert(std::has_unique_object_representations_v<Value>);
    return hashBytes(std::as_bytes(values), seed);
}

double lowestGround(const World& world) {
    Fixed lowest = skyHeight;
    const CellTile* previous = nullptr;
    for (const auto& tile : world.data().tiles) {
        if (tile && std::exchange(previous, tile.get()) != tile.get()) {
            for (const Cell& cell : tile->cells) {
                lowest = min(lowest, cell.height);
            }
        }
    }
    return lowest == skyHeight ? 0 : lowest.toDouble();
}

} // namespace

Hash RunState::hash() const {
    Hash result = hashValues<Tick>({&tick, 1}, {});
    result = hashValues<ActiveSlow>(slows, result);
    for (const auto& [team, load] : planning) {
        result = hashValues<PlanningLoad>({&load, 1}, hashValues<TeamId>({&team, 1}, result));
    }
    result = hashValues<GateSet>({&gates, 1}, result);
    const AgentId nextId = agents.nextId();
    result = hashValues<AgentId>({&nextId, 1}, result);
    result = hashValues<PendingSpawn>(spawning.pending, result);
    result = hashValues<PlacedViewer>(viewers, result);
    return registry.hash(signals.hash(battle.hash(result)));
}

std::size_t RunState::bytes() const {
    return sizeof(RunState) + registry.bytes() + agents.bytes() + signals.bytes() + battle.bytes() +
           std::span(spawning.pending).size_bytes() + std::span(viewers).size_bytes() +
           std::span(slows).size_bytes() + std::span(events).size_bytes() +
           planning.size() * sizeof(PlanningLoad);
}

template <Number Real>
Run<Real>::Run(const Battle& battle, Simd instructions)
    : scenario(battle.scenario),
      world(*battle.world),
      tickRate(battle.scenario.sim.tickRate),
      simd(instructions),
      physics(makePhysics<Real>(battle.scenario.sim, lowestGround(world))),
      rules(scenario, world),
      factory(scenario, world, battleTraits<Real>(scenario)),
      navigator(world, factory.navProfiles(),
                {.tickRate = tickRate, .preparedProfiles = factory.navProfilesInUse()}),
      observers(tickObservers<Real>()) {
    state.gates = world.initialGates();
    state.battle.firesAt.resize(scenario.orders.size() + scenario.victory.size());
    state.battle.gateDamage.resize(rules.gates.size());
    observers.attach(state.registry);
}

template <Number Real>
bool Run<Real>::expectsWaves(const Losses& party, Tick tick) const {
    for (std::size_t index = 0; index < scenario.spawners.size(); ++index) {
        const Spawner& spawner = scenario.spawners[index];
        const bool supplies = party.team ? spawner.team == *party.team : spawner.squad == party.squad;
        if (supplies && state.spawning.expects(scenario, static_cast<SpawnerId>(index), tick)) {
            return true;
        }
    }
    return false;
}

template struct Run<float>;
template struct Run<Fixed>;

} // namespace muster
