#include "core/agents/agent_factory.h"

#include "core/agents/move_traits.h"
#include "core/agents/storage_order.h"
#include "core/jobs/jobs.h"

namespace muster {
namespace {

/// Puts those of a template together and, if `byPlace`, in storage order. Empty if they are so already.
std::vector<Newcomer> inRowOrder(std::span<const Newcomer> newcomers, bool byPlace) {
    const auto keyOf = [byPlace](const Newcomer& newcomer) {
        return std::tuple(newcomer.archetype, newcomer.placement->control,
                          byPlace ? storageKeyOf(as<double>(newcomer.feet.xy())) : 0, newcomer.id);
    };
    if (std::ranges::is_sorted(newcomers, {}, keyOf)) {
        return {};
    }
    std::vector<decltype(keyOf(newcomers.front()))> keys(newcomers.size());
    std::ranges::transform(newcomers, keys.begin(), keyOf);
    parallelSort(std::span(keys), std::identity());
    std::vector<Newcomer> sorted(keys.size());
    std::ranges::transform(keys, sorted.begin(), [&](const auto& key) {
        return newcomers[indexOf(std::get<AgentId>(key)) - indexOf(newcomers.front().id)];
    });
    return sorted;
}

/// Those at the front who are `alike` the first.
std::span<const Newcomer> firstRunOf(std::span<const Newcomer> newcomers, const auto& alike) {
    return {newcomers.begin(), std::ranges::find_if_not(newcomers, [&](const Newcomer& other) {
                return alike(newcomers.front(), other);
            })};
}

} // namespace

template <Number Real>
AgentFactory<Real>::AgentFactory(const Scenario& scenario, std::vector<Trait> traits)
    : scenario_(scenario), traits_(moveTraits<Real>()) {
    std::ranges::move(traits, std::back_inserter(traits_));
    for (std::size_t index = 0; index < scenario.archetypes.size(); ++index) {
        const auto add = [&](Control control, bool spawned) {
            const TemplateKey key{static_cast<ArchetypeId>(index), control, spawned};
            templates_.emplace(key, TemplateBuilder::build(traits_, scenario_, key));
        };
        for (const Control control : enumValues<Control>) {
            add(control, false);
        }
        if (!scenario.spawners.empty()) {
            add(Control::Own, true);
        }
    }
}

template <Number Real>
std::vector<ecs::Entity>
AgentFactory<Real>::spawn(const World& world, ecs::Registry& registry, AgentDirectory& directory,
                          std::span<const Newcomer> newcomers, const Spawner* spawner, Tick now) const {
    const AgentId firstId = directory.nextId();
    MUSTER_ASSERT(newcomers.empty() || newcomers.front().id == firstId);
    const std::vector<Newcomer> sorted =
        inRowOrder(newcomers, registry.size() + newcomers.size() >= leastAgentsToOrder);
    std::vector<ecs::Entity> entities(newcomers.size());
    for (std::span left = sorted.empty() ? newcomers : std::span(sorted); !left.empty();) {
        const std::span kind = firstRunOf(left, [](const Newcomer& a, const Newcomer& b) {
            return a.archetype == b.archetype && a.placement->control == b.placement->control;
        });
        const std::vector<ecs::Entity> made = registry.create(
            templates_.at({kind.front().archetype, kind.front().placement->control, spawner != nullptr}),
            kind.size());
        setUp(world, registry, kind, made, spawner, now);
        for (std::size_t nth = 0; nth < kind.size(); ++nth) {
            entities[indexOf(kind[nth].id) - indexOf(firstId)] = made[nth];
        }
        left = left.subspan(kind.size());
    }
    directory.add(entities);
    return entities;
}

template <Number Real>
void AgentFactory<Real>::setUp(const World& world, ecs::Registry& registry,
                               std::span<const Newcomer> newcomers, std::span<const ecs::Entity> entities,
                               const Spawner* spawner, Tick now) const {
    const Archetype& archetype = scenario_.archetypes[indexOf(newcomers.front().archetype)];
    for (std::size_t done = 0; done < newcomers.size();) {
        const ecs::EntityView first = registry.view(entities[done]);
        const std::span batch =
            firstRunOf(newcomers.subspan(done, first.rowsLeft()),
                       [](const Newcomer& a, const Newcomer& b) { return a.placement == b.placement; });
        const SpawnContext context{scenario_, world, archetype, *batch.front().placement,
                                   batch,     first, spawner,   now};
        for (const Trait& trait : traits_) {
            if (trait.setUp) {
                trait.setUp(context);
            }
        }
        done += batch.size();
    }
}

template <Number Real>
void AgentFactory<Real>::refit(ecs::Registry& registry, ecs::Entity entity, ArchetypeId archetype,
                               Control control, std::span<const ecs::PartType* const> acquired,
                               const RefitContext& context) const {
    registry.reshape(entity, templates_.at({archetype, control, false}), acquired);
    const ecs::EntityView view = registry.view(entity);
    view.get<Identity>().archetype = archetype;
    view.get<Identity>().control = control;
    for (const Trait& trait : traits_) {
        if (trait.refit) {
            trait.refit(view, context);
        }
    }
}

template class AgentFactory<float>;
template class AgentFactory<Fixed>;

} // namespace muster
