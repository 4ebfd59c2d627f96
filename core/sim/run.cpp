#include "core/sim/run.h"

#include "core/sim/agent_catalog.h"
#include "core/sim/observers.h"
#include "core/sim/subscribers.h"
#include "core/sim/traits.h"

namespace muster {
namespace {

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

template <Number Real>
Run<Real>::Run(const Battle& battle, Simd instructions)
    : scenario(battle.scenario),
      world(*battle.world),
      tickRate(battle.scenario.sim.tickRate),
      simd(instructions),
      physics(makePhysics<Real>(battle.scenario.sim, lowestGround(world))),
      rules(scenario, world),
      factory(scenario, world, battleTraits<Real>(scenario)),
      catalog(makeAgentCatalog(factory)),
      navigator(world, factory.navProfiles(),
                {.tickRate = tickRate, .preparedProfiles = factory.navProfilesInUse()}),
      observers(tickObservers<Real>()),
      subscribers(tickSubscribers<Real>()) {
    state.gates = world.initialGates();
    state.battle.firesAt.resize(scenario.orders.size() + scenario.victory.size());
    state.battle.gateDamage.resize(rules.gates.size());
    observers.attach(state.registry);
}

template <Number Real>
void Run<Real>::startTick(std::span<const Command> given) {
    commands.sort(given, scenario);
    gatesBeforeTick = state.gates;
    report = {};
    arrivals.clear();
    departures.clear();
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
