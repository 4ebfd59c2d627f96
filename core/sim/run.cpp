#include "core/sim/run.h"

#include "core/agents/link_layout.h"
#include "core/agents/nav_profile.h"
#include "core/behavior/script.h"
#include "core/sim/observers.h"
#include "core/sim/subscribers.h"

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
Run<Real>::Run(std::shared_ptr<const Battle> source, Simd instructions)
    : battle(std::move(source)),
      world(*battle->world),
      tickRate(battle->scenario.sim.tickRate),
      simd(instructions),
      physics(makePhysics<Real>(battle->scenario.sim, lowestGround(world))),
      observers(tickObservers<Real>()),
      subscribers(tickSubscribers<Real>()),
      navigator(world, {}, {.tickRate = tickRate, .cache = battle->graphs}) {
    const Scenario& scenario = battle->scenario;
    state.alliances = Alliances(scenario);
    state.gates = world.initialGates();
    state.links = startingLinks(world, scenario);
    for (std::size_t gate = 0; gate < scenario.map.gates.size(); ++gate) {
        if (const GateSpec& spec = scenario.map.gates[gate]; spec.admitsFriends && spec.team && !spec.open) {
            state.gatesOpenFor[static_cast<GateId>(gate)] = *spec.team;
        }
    }
    state.battle.triggers.resize(triggerCount(scenario));
    state.battle.gateDamage.resize(scenario.map.gates.size());
}

template <Number Real>
void Run<Real>::adoptState() {
    observers.attach(state.registry);
    outdatedFootprints.clear();
    mapChange = {};
    linksChanged = false;
    newlyModified.clear();
    if (!book || book->tuning != state.tuning) {
        book = std::make_shared<const Rulebook<Real>>(battle, state.tuning);
    }
    if (!state.footprints) {
        state.footprints = allFootprints(*this);
    }
    world = world.with(state.footprints);
    if (!std::ranges::equal(world.links(), state.links)) {
        world = world.withLinks(state.links);
    }
    navigator.setWorld(world);
    updateNavProfiles();
}

template <Number Real>
NavProfileId Run<Real>::navProfileFor(ArchetypeId archetype, double scale) {
    const NavSize size{archetype, static_cast<std::uint16_t>(routingScale(scale) * routingScaleSteps)};
    if (const auto found = navProfileIds.lower_bound(size);
        found != navProfileIds.end() && found->first == size) {
        return found->second;
    }
    // With every id taken, another size has to serve.
    if (state.navSizes.size() == UINT16_MAX) {
        return std::prev(navProfileIds.upper_bound(std::max(size, navProfileIds.begin()->first)))->second;
    }
    state.navSizes.push_back(size);
    return navProfileIds[size] = navigator.addProfile(
               navProfileOf(scenario(), world, scenario().archetypes[indexOf(archetype)], size.scale()));
}

template <Number Real>
void Run<Real>::updateNavProfiles() {
    std::vector<NavProfile> profiles;
    navProfileIds.clear();
    for (const NavSize size : state.navSizes) {
        navProfileIds[size] = static_cast<NavProfileId>(profiles.size());
        profiles.push_back(
            navProfileOf(scenario(), world, scenario().archetypes[indexOf(size.archetype)], size.scale()));
    }
    navigator.setProfiles(std::move(profiles));
}

template <Number Real>
void Run<Real>::prepareRoutes() {
    for (std::size_t profile = 0; profile < state.navSizes.size(); ++profile) {
        if (const Archetype& archetype = scenario().archetypes[indexOf(state.navSizes[profile].archetype)];
            archetype.plansRoutes()) {
            navigator.prepare(static_cast<NavProfileId>(profile));
        }
    }
    navigator.updateFields(state.routes);
}

template <Number Real>
void Run<Real>::startTick(std::span<const Command> given) {
    commands.sort(given, battle->scenario);
    report = {};
    changedBodies.clear();
    arrivals.clear();
    departures.clear();
}

template <Number Real>
bool Run<Real>::expectsWaves(const Losses& party, Tick tick) const {
    for (std::size_t index = 0; index < scenario().spawners.size(); ++index) {
        const Spawner& spawner = scenario().spawners[index];
        const bool supplies = party.team ? spawner.team == *party.team : spawner.squad == party.squad;
        const auto id = static_cast<SpawnerId>(index);
        if (supplies && (state.spawning.owes(id) || hasWavesToCome(scenario(), state.battle, id, tick))) {
            return true;
        }
    }
    return false;
}

template struct Run<float>;
template struct Run<Fixed>;

} // namespace muster
