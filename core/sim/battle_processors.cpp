#include "core/sim/battle_processors.h"

#include "core/behavior/blows.h"
#include "core/behavior/formations.h"
#include "core/behavior/orders.h"
#include "core/behavior/script.h"
#include "core/behavior/thinking.h"
#include "core/sim/apply_commands.h"

namespace muster {
namespace {

/// A crowd with no fighters, minds or script pays for nothing but this.
template <Number Real>
bool isBattle(const Run<Real>& run) {
    const auto isOrder = [](const Command& command) { return std::holds_alternative<OrderCommand>(command); };
    return run.rules.hasFighters || !run.state.battle.firesAt.empty() ||
           !run.state.battle.standingOrders.empty() || std::ranges::any_of(run.commands, isOrder) ||
           ecs::Query<const Brain>(run.state.registry).count() > 0;
}

template <Number Real>
void indexAgents(Run<Real>& run) {
    run.agentIndex.template take<Real>(run.state.registry, run.now());
}

template <Number Real>
void giveOrders(Run<Real>& run) {
    const BattleContext field = run.battleContext();
    if (giveStandingOrders(field, countNewcomers(field))) {
        indexAgents(run);
    }
    std::vector<const Order*> orders =
        watchTriggers(field, [&](const Losses& losses) { return run.expectsWaves(losses, run.now()); });
    for (const Command& command : run.commands) {
        if (const auto* given = std::get_if<OrderCommand>(&command); given && given->order) {
            orders.push_back(given->order.get());
        }
    }
    for (const Order* order : orders) {
        if (order->worksGate()) {
            const Command command =
                GateCommand{run.rules.gateNamed(order->gate), order->kind == OrderKind::OpenGate};
            applyCommands(run, {&command, 1});
        } else {
            giveOrder(field, *order, [&](AgentId id) { return run.state.find(id); });
        }
    }
    // An order gives a mind to one that had none, which moves it to another table.
    if (!orders.empty()) {
        indexAgents(run);
    }
    if (run.rules.hasFighters) {
        run.agentIndex.mapTeams(run.state.registry);
    }
}

template <Number Real>
void kill(Run<Real>& run, ecs::Entity entity) {
    const auto agent = BehavingAgent<Real>::of(run.state.registry.view(entity));
    startBehavior(agent, Behavior::Die, std::nullopt, run.now());
    run.state.signals.template raise<Despawn>(entity,
                                              run.now() + run.rules.of(agent.identity->archetype).dying);
    if (Maneuver* maneuver = run.state.registry.view(entity).template find<Maneuver>()) {
        *maneuver = {};
    }
    countDeparture(run.state.battle, run.state.registry.view(entity), Departure::Lost);
    run.state.registry.add(entity, Dead{});
    run.state.battle.crowdsStale = true;
}

std::vector<Command> commandsFor(std::span<const HitEffect> effects) {
    std::vector<Command> commands;
    for (const HitEffect& effect : effects) {
        commands.emplace_back(LaunchCommand{effect.victim, as<double>(effect.knockback), effect.attacker});
        if (effect.slow) {
            commands.emplace_back(SlowCommand{effect.victim, effect.slow->strength, effect.slow->duration});
        }
    }
    return commands;
}

template <Number Real>
void thinkAndStrike(Run<Real>& run) {
    const BattleContext field = run.battleContext();
    BattleState& battle = field.state;
    if (run.now() % run.tickRate == 0) {
        forgetMissions(field);
    }
    const std::vector<ecs::Entity> formedUp = leadFormations(field);
    // A slot moves, so reaching it is no arrival. Its members arrive together, when the formation stands.
    for (const ecs::Entity entity : formedUp) {
        field.registry.view(entity).template get<Motion<Real>>().events |= bitOf(MoveEventKind::Arrived);
    }
    DecisionOutput output = letAllThink<Real>(field);
    battle.crowdsStale |= output.goalsChanged;
    battle.happenings = std::move(output.happenings);
    startQueued(field, output.finished);
    startQueued(field, formedUp);
    if (battle.outcome) {
        battle.projectiles.clear();
    }
    const HitResults hits = landBlows(field, output.blows);
    for (const ecs::Entity entity : hits.killed) {
        kill(run, entity);
    }
    applyCommands(run, commandsFor(hits.effects));

    // Measuring sorts every goal, and in a battle some goal changes in every tick.
    if (run.now() % std::max(run.tickRate / 2, 1) == 1 && std::exchange(battle.crowdsStale, false)) {
        run.goalsChanged = true;
    }
}

} // namespace

template <Number Real>
void addBattleProcessors(TickProcessors<Real>& processors) {
    const auto add = [&](std::string name, void (*work)(Run<Real>&), std::string after) {
        const auto inBattle = [work](Run<Real>& run) {
            if (isBattle(run)) {
                work(run);
            }
        };
        processors.push_back(
            {std::move(name), TickPhase::Prepare, {std::move(after)}, {}, inBattle, "battle"});
    };
    add("census", indexAgents, "observers");
    add("orders", giveOrders, "census");
    add("minds and blows", thinkAndStrike, "lod");
}

template void addBattleProcessors(TickProcessors<float>&);
template void addBattleProcessors(TickProcessors<Fixed>&);

} // namespace muster
