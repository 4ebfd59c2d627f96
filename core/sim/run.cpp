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
      factory(scenario, *battle.world, battleTraits<Real>(scenario)),
      catalog(makeAgentCatalog(factory)),
      observers(tickObservers<Real>()),
      subscribers(tickSubscribers<Real>()),
      navigator(world, factory.navProfiles(),
                {.tickRate = tickRate, .preparedProfiles = 0, .cache = battle.graphs}) {
    state.alliances = Alliances(scenario);
    state.gates = world.initialGates();
    for (std::size_t gate = 0; gate < scenario.map.gates.size(); ++gate) {
        if (const GateSpec& spec = scenario.map.gates[gate]; spec.admitsFriends && spec.team && !spec.open) {
            state.gatesOpenFor[static_cast<GateId>(gate)] = *spec.team;
        }
    }
    state.battle.firesAt.resize(scenario.orders.size() + scenario.victory.size());
    state.battle.gateDamage.resize(rules.gates.size());
}

template <Number Real>
void Run<Real>::adoptState() {
    observers.attach(state.registry);
    outdatedFootprints.clear();
    mapChange = {};
    if (!state.footprints) {
        state.footprints = allFootprints(*this);
    }
    world = world.with(state.footprints);
    navigator.setWorld(world);
}

template <Number Real>
void Run<Real>::prepareRoutes() {
    for (std::size_t profile = 0; profile < factory.navProfilesInUse(); ++profile) {
        navigator.prepare(static_cast<NavProfileId>(profile));
    }
    navigator.updateFields(state.routes);
}

template <Number Real>
void Run<Real>::startTick(std::span<const Command> given) {
    commands.sort(given, scenario);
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
