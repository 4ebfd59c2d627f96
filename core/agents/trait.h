// A trait is one ability's part of an agent: it adds the fragments that an archetype needs for it, if any,
// and gives them their first values. All traits together make the archetype's template.
#pragma once

#include "core/agents/newcomer.h"
#include "core/ecs/prototype.h"
#include "core/ecs/view.h"
#include "core/scenario/scenario.h"

#include <functional>

namespace muster {

class World;
class TemplateBuilder;

/// Some agents that come into a run together. They have one placement and one archetype, and the rows from
/// `first` on of one chunk, so a trait works out once what they have in common.
struct SpawnContext {
    const Scenario& scenario;
    const World& world;
    const Archetype& archetype;
    const Placement& placement;
    std::span<const Newcomer> newcomers;
    ecs::EntityView first;
    /// Null for agents that the scenario or a command places.
    const Spawner* spawner = nullptr;
    /// The first tick in which they move.
    Tick now = 0;

    /// One for each newcomer. Empty if they lack that fragment.
    template <ecs::Part Fragment>
    std::span<Fragment> column() const {
        Fragment* values = first.find<Fragment>();
        return {values, values != nullptr ? newcomers.size() : 0};
    }
};

/// An agent's change of archetype, size or control in mid-run, or a change of its archetype's fields.
struct RefitContext {
    const Scenario& scenario;
    const World& world;
    const Archetype& before;
    const Archetype& after;
    double scale = 1;
    /// Whether its scale has changed.
    bool resized = false;
    bool hadBrain = false;
    Tick now = 0;
};

struct Trait {
    std::string_view name;
    std::function<void(TemplateBuilder&)> build;
    /// Called for all new agents, in the order of the traits. It may be empty.
    std::function<void(const SpawnContext&)> setUp{};
    /// The same, for an agent that has been given another template. Fragments that it had keep their values
    /// until then.
    std::function<void(ecs::EntityView, const RefitContext&)> refit{};
};

/// What agents must have in common to share a template.
struct TemplateKey {
    ArchetypeId archetype{};
    Control control{};
    bool spawned = false;

    auto operator<=>(const TemplateKey&) const = default;
};

class TemplateBuilder {
public:
    /// Throws std::logic_error, naming the traits and the part, if two traits add one part, or if one needs a
    /// part that none adds.
    static ecs::Prototype build(std::span<const Trait> traits, const Scenario& scenario, TemplateKey key);

    const Scenario& scenario;
    const Archetype& archetype;
    const ArchetypeId archetypeId;
    const Control control;
    const bool spawned;

    template <ecs::Part P>
    void add(P part) {
        claim(ecs::partType<P>());
        prototype_.add(std::move(part));
    }

    /// Any trait may add them, before or after this one.
    template <ecs::Part... Parts>
    void needs() {
        (needed_.push_back({trait_, &ecs::partType<Parts>()}), ...);
    }

private:
    struct Mention {
        std::string_view trait;
        const ecs::PartType* type;
    };

    TemplateBuilder(const Scenario& source, TemplateKey key);
    void claim(const ecs::PartType& type);

    std::string_view trait_;
    std::vector<Mention> added_;
    std::vector<Mention> needed_;
    ecs::Prototype prototype_;
};

} // namespace muster
