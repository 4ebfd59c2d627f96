#include "core/agents/trait.h"

#include <fmt/core.h>

#include <algorithm>

namespace muster {

TemplateBuilder::TemplateBuilder(const Scenario& source, TemplateKey key)
    : scenario(source),
      archetype(source.archetypes[indexOf(key.archetype)]),
      archetypeId(key.archetype),
      control(key.control),
      spawned(key.spawned) {}

ecs::Prototype TemplateBuilder::build(std::span<const Trait> traits, const Scenario& scenario,
                                      TemplateKey key) {
    TemplateBuilder builder(scenario, key);
    for (const Trait& trait : traits) {
        builder.trait_ = trait.name;
        trait.build(builder);
    }
    for (const Mention& need : builder.needed_) {
        if (std::ranges::find(builder.added_, need.type, &Mention::type) == builder.added_.end()) {
            throw std::logic_error(
                fmt::format("in archetype '{}', trait '{}' needs '{}', which no trait adds",
                            builder.archetype.name, need.trait, need.type->name));
        }
    }
    return std::move(builder.prototype_);
}

void TemplateBuilder::claim(const ecs::PartType& type) {
    if (const auto earlier = std::ranges::find(added_, &type, &Mention::type); earlier != added_.end()) {
        throw std::logic_error(fmt::format("in archetype '{}', traits '{}' and '{}' both add '{}'",
                                           archetype.name, earlier->trait, trait_, type.name));
    }
    added_.push_back({trait_, &type});
}

} // namespace muster
