#include "core/sim/battle_processors.h"

#include "core/behavior/blows.h"
#include "core/behavior/formations.h"
#include "core/behavior/morale.h"
#include "core/behavior/orders.h"
#include "core/behavior/script.h"
#include "core/behavior/thinking.h"
#include "core/sim/effects.h"
#include "core/sim/strike_commands.h"

namespace muster {
namespace {

/// A crowd with no fighters, brains or script pays for nothing but this.
template <Number Real>
bool isBattle(const Run<Real>& run) {
    return run.rules().hasFighters || run.rules().hasScript || !run.state.battle.standingOrders.empty() ||
           !run.commands.orders.empty() || !run.commands.strikes.empty() ||
           ecs::Query<const Brain>(run.state.registry).count() > 0;
}

template <Number Real>
void indexAgents(Run<Real>& run) {
    run.agentIndex.template take<Real>(run.state.registry, run.now());
}

/// Neither count can be shared among threads, so they run side by side.
template <Number Real>
void countAttackers(Run<Real>& run) {
    const std::size_t agents = run.agentIndex.living().size();
    const std::vector<Shot> inFlight =
        shotsInFlight(run.rules(), run.agentIndex, run.state.battle.projectiles);
    parallelPair(
        agents, [&] { run.tracker.countPursuers(agents); },
        [&] {
            run.volleys.reset(agents);
            run.volleys.count(inFlight);
            run.tracker.countAimedShots(run.volleys, run.agentIndex);
        });
}

template <Number Real>
void giveOrders(Run<Real>& run) {
    const BattleContext context = run.battleContext();
    const FindAgent find = [&](AgentId id) { return run.state.find(id); };
    std::vector<const AgentView*> newcomers = countNewcomers(context);
    const bool orderedWaves = giveWaveOrders(context, newcomers, find);
    if (giveStandingOrders(context, std::move(newcomers)) || orderedWaves) {
        indexAgents(run);
    }
    if (!run.commands.strikes.empty()) {
        applyStrikeCommands(run);
        indexAgents(run);
    }
    std::vector<const Order*> orders =
        watchTriggers(context, [&](const Losses& losses) { return run.expectsWaves(losses, run.now()); });
    std::vector<NoteId> notes(orders.size());
    run.commands.orders.forEach([&](const OrderCommand& command) {
        orders.push_back(command.order.get());
        notes.push_back(logNote(run.state, command));
    });
    for (std::size_t index = 0; index < orders.size(); ++index) {
        const Order* order = orders[index];
        if (order->worksGate()) {
            setGate(run, run.rules().gateNamed(order->gate), order->kind == OrderKind::OpenGate);
        } else {
            for (const AgentView* agent : giveOrder(context, *order, find)) {
                attachNote(context.registry, agent->entity, notes[index]);
            }
        }
    }
    updateFootprints(run);
    // An order gives a brain to one that had none, which moves it to another table.
    if (!orders.empty()) {
        indexAgents(run);
    }
    interruptPursuers(run.state.registry, run.changedBodies);
    run.tracker.template track<Real>(context);
    if (run.rules().hasFighters) {
        countAttackers(run);
        run.agentIndex.mapTeams(run.state.registry, run.tracker.pursuers());
    } else {
        run.tracker.countPursuers(run.agentIndex.living().size());
    }
}

/// Each change of health costs a repair of every field, so routes hear of them all together.
template <Number Real>
void noteDamagedStructures(Run<Real>& run) {
    for (const auto chunk :
         ecs::Query<Structure, const Vitals, const Identity, ecs::None<Dead>>(run.state.registry)) {
        const MilliPoints maximum =
            run.rules().of(chunk.template get<Identity>().front().archetype).toughness.maximum;
        for (std::size_t row = 0; row < chunk.size(); ++row) {
            const MilliPoints health = healthForRoutes(chunk.template get<Vitals>()[row].health, maximum);
            if (std::exchange(chunk.template get<Structure>()[row].routeHealth, health) != health) {
                markFootprint(run, chunk.entities()[row]);
            }
        }
    }
}

template <Number Real>
void thinkAndStrike(Run<Real>& run) {
    const BattleContext context = run.battleContext();
    BattleState& battle = context.state;
    if (run.now() % run.tickRate == 0) {
        forgetOrders(context);
    }
    const std::vector<ecs::Entity> formedUp = leadFormations(context);
    // A slot moves, so reaching it is no arrival. Its members arrive together, when the formation stands.
    for (const ecs::Entity entity : formedUp) {
        const Agent<Real> agent = agentOf<Real>(context.registry.view(entity));
        // One that is pinned has gone nowhere, and nothing would collect its event.
        if (!agent.pinned) {
            agent.motion->events |= bitOf(MoveEventKind::Arrived);
            agent.chunkRest->noteEvent();
        }
        wake(agent);
    }
    DecisionOutput output = thinkAll<Real>(context);
    battle.crowdsStale |= output.goalsChanged;
    battle.events.insert(battle.events.end(), output.events.begin(), output.events.end());
    startQueued(context, output.finished);
    startQueued(context, formedUp);
    if (battle.outcome) {
        battle.projectiles.clear();
    }
    applyHits(run, landBlows(context, output.blows, output.collisions));
    for (const Treatment& treatment : output.treatments) {
        heal(context, *treatment.patient, treatment.amount, treatment.healer);
    }
    if (run.rules().moraleRadius > 0) {
        witnessDeaths(context);
    }
    if (run.now() % run.tickRate == run.tickRate / 2) {
        noteDamagedStructures(run);
    }
    updateFootprints(run);

    // Measuring sorts every goal, and in a battle some goal changes in every tick.
    if (run.now() % (run.tickRate / 2) == 1 && std::exchange(battle.crowdsStale, false)) {
        run.goalsChanged = true;
    }
}

} // namespace

template <Number Real>
void addBattleProcessors(TickProcessors<Real>& processors) {
    using enum TickData;
    const auto inBattle = [](void (*work)(Run<Real>&)) {
        return [work](Run<Real>& run) {
            if (isBattle(run)) {
                work(run);
            }
        };
    };
    processors.push_back({.name = "index agents",
                          .phase = TickPhase::Prepare,
                          .run = inBattle(indexAgents<Real>),
                          .reads = {Entities, Bodies, Battle},
                          .writes = {AgentIndex},
                          .after = {"observers"}});
    processors.push_back(
        {.name = "orders",
         .phase = TickPhase::Prepare,
         .run = inBattle(giveOrders<Real>),
         .writes = {Entities, Bodies, Intents, Routes, Battle, UpdateRates, Footprints, Timers, AgentIndex},
         .after = {"index agents"}});
    processors.push_back(
        {.name = "think and strike",
         .phase = TickPhase::Prepare,
         .run = inBattle(thinkAndStrike<Real>),
         .reads = {AgentIndex},
         .writes = {Entities, Bodies, Intents, Routes, Battle, UpdateRates, Footprints, Timers},
         .after = {"turns"}});
}

template void addBattleProcessors(TickProcessors<float>&);
template void addBattleProcessors(TickProcessors<Fixed>&);

} // namespace muster
