#include "core/sim/refit.h"

#include "core/agents/intent.h"
#include "core/sim/agent_catalog.h"

namespace muster {
namespace {

/// `earlier` is the scenario that its present archetype is of.
template <Number Real>
void refitFrom(Run<Real>& run, const Scenario& earlier, ecs::Entity entity, const Refit& refit) {
    static const std::vector<const ecs::PartType*> acquired = acquiredParts<Real>();
    ecs::Registry& registry = run.state.registry;
    const Identity before = registry.view(entity).get<Identity>();
    const Fixed scaleBefore = registry.view(entity).template get<AgentBody<Real>>().scale;
    const bool wasPinned = registry.view(entity).has<Pinned>();
    const double scale = refit.scale.value_or(scaleBefore.toDouble());
    const ArchetypeId archetype =
        run.variantOf(refit.archetype.value_or(run.rules().of(before.archetype).base), before.team);

    markFootprint(run, entity);
    run.factory().refit(registry, entity, archetype, refit.control.value_or(before.control), acquired,
                        {run.scenario(), run.world, earlier.archetypes[indexOf(before.archetype)],
                         run.scenario().archetypes[indexOf(archetype)], scale,
                         as<Fixed>(scale) != scaleBefore, registry.view(entity).has<Brain>(), run.now()});
    markFootprint(run, entity);
    if (registry.view(entity).has<Pinned>()) {
        registry.remove<Launched<Real>>(entity);
    }
    const Agent<Real> agent = agentOf<Real>(registry.view(entity));
    if (wasPinned && !agent.pinned) {
        // A game may have driven it off the map.
        if (const Vec2x feet = agent.feet().xy(); !run.world.bounds().contains(feet)) {
            agent.pose->position =
                withHeight(as<Real>(run.world.bounds().nearestTo(feet)), agent.pose->position.z);
        }
        setIntent(agent, Intent<Real>(*agent.intent), run.now());
    }
    if (const NavProfileId profile = agent.nav ? run.navProfileFor(archetype, scale) : NavProfileId{};
        agent.nav && agent.nav->profile != profile) {
        *agent.nav = {.profile = profile};
    }
    run.changedBodies.push_back(entity);
    run.goalsChanged = true;
}

/// Whether the change reaches into agents' own fragments, and not only into what they share.
template <Number Real>
bool reshapesAgents(const Rulebook<Real>& earlier, const Rulebook<Real>& later, ArchetypeId id) {
    const Archetype& a = earlier.scenario->archetypes[indexOf(id)];
    const Archetype& b = later.scenario->archetypes[indexOf(id)];
    const auto partsIn = [&](const Rulebook<Real>& book) {
        return book.factory.templates().at({id, Control::Own, false}).parts();
    };
    return !std::ranges::equal(partsIn(earlier), partsIn(later), {}, &ecs::AnyPart::type,
                               &ecs::AnyPart::type) ||
           a.collider != b.collider || a.health != b.health || a.structure != b.structure ||
           a.aircraft.hoverHeight != b.aircraft.hoverHeight || a.idle.follow != b.idle.follow ||
           a.chase.stance != b.chase.stance || a.attack.has_value() != b.attack.has_value() ||
           a.secondAttack.has_value() != b.secondAttack.has_value() ||
           a.sleep.has_value() != b.sleep.has_value();
}

template <Number Real>
void retuneAgents(Run<Real>& run, const Rulebook<Real>& earlier) {
    const bool hasNewVariants = run.state.tuning.variants != earlier.tuning.variants;
    std::vector<ecs::Entity> reshaped;
    for (const auto chunk : ecs::Query<Identity, ecs::Optional<Brain>>(run.state.registry)) {
        const auto first = BehavingAgent<Real>::of(chunk.front());
        const ArchetypeId id = first.identity->archetype;
        const bool differs =
            earlier.scenario->archetypes[indexOf(id)] != run.scenario().archetypes[indexOf(id)];
        const bool reshapes = differs && reshapesAgents(earlier, *run.book, id);
        for (Brain& brain : differs ? chunk.template get<Brain>() : std::span<Brain>()) {
            brain.tracking = {};
        }
        for (std::size_t row = 0; (differs || hasNewVariants) && row < chunk.size(); ++row) {
            if (reshapes ||
                (hasNewVariants && run.variantOf(run.rules().of(id).base, first.identity[row].team) != id)) {
                reshaped.push_back(chunk.entities()[row]);
            } else if (differs) {
                relabelBehavior(first + row, first.behavior[row].current);
                endCoast(first + row);
            }
            // What it can climb, may enter or can break may be other than it was.
            if (differs && first.nav && first.nav[row].route.kind != RouteKind::None) {
                first.nav[row].route.askFrom(run.now());
            }
        }
    }
    for (const ecs::Entity entity : reshaped) {
        refitFrom(run, *earlier.scenario, entity, {});
    }
}

} // namespace

template <Number Real>
void refitAgent(Run<Real>& run, ecs::Entity entity, const Refit& refit) {
    refitFrom(run, run.scenario(), entity, refit);
}

template <Number Real>
void applyFieldCommands(Run<Real>& run) {
    RunState& state = run.state;
    run.commands.fields.forEach([&](const FieldCommand& command) {
        const std::string& value = command.value.text;
        state.tuning.add({command.archetype,
                          command.team,
                          {command.path.begin(), command.path.end()},
                          {value.begin(), value.end()}},
                         run.battle->scenario);
    });
    if (run.commands.fields.empty() || state.tuning == run.book->tuning) {
        return;
    }
    const auto earlier =
        std::exchange(run.book, std::make_shared<const Rulebook<Real>>(run.battle, state.tuning));
    state.registry.replaceSharedValues(*run.book->catalog);
    run.updateNavProfiles();
    retuneAgents(run, *earlier);
    updateFootprints(run);
    std::erase_if(state.battle.projectiles,
                  [&](const Blow& shot) { return !run.rules().of(shot.archetype).shootsWith(shot.weapon); });
    run.goalsChanged = true;
    run.levelsOutdated = true;
}

template void refitAgent(Run<float>&, ecs::Entity, const Refit&);
template void refitAgent(Run<Fixed>&, ecs::Entity, const Refit&);
template void applyFieldCommands(Run<float>&);
template void applyFieldCommands(Run<Fixed>&);

} // namespace muster
