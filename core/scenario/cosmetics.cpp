#include "core/scenario/cosmetics.h"

#include "core/scenario/schema.h"

#include <algorithm>

namespace muster {
namespace {

/// There may be millions of agents, and they have no cosmetic field, so they are not walked one by one.
bool listsAgents(const Field& field) {
    return field.group == &schemaOf<Placement>();
}

void clearCosmetics(const Schema& schema, void* owner, bool isInsideOne) {
    for (const Field& field : schema.fields) {
        const bool clears = isInsideOne || field.isCosmetic;
        if (field.group == nullptr) {
            if (clears) {
                field.set(owner, field.defaultValue);
            }
        } else if (!listsAgents(field)) {
            if (clears) {
                field.resize(owner, 0);
            }
            for (std::size_t index = 0; index < field.size(owner); ++index) {
                clearCosmetics(*field.group, field.mutableItem(owner, index), clears);
            }
        }
    }
}

bool agreeButForCosmetics(const Schema& schema, const void* one, const void* other) {
    const auto agrees = [&](const Field& field) {
        if (field.isCosmetic || listsAgents(field)) {
            return true;
        }
        if (field.group == nullptr) {
            return field.get(one) == field.get(other);
        }
        bool agree = field.size(one) == field.size(other);
        for (std::size_t index = 0; agree && index < field.size(one); ++index) {
            agree = agreeButForCosmetics(*field.group, field.item(one, index), field.item(other, index));
        }
        return agree;
    };
    return (!schema.name || schema.name(one) == schema.name(other)) &&
           std::ranges::all_of(schema.fields, agrees);
}

/// They decide which heirs follow a change to a field in mid-run.
FieldPaths pinsThatMatter(const Archetype& archetype) {
    FieldPaths pins = archetype.pinned;
    std::erase_if(pins, [](std::string_view path) {
        const Field* outermost = schemaOf<Archetype>().find(path.substr(0, path.find('.')));
        return outermost != nullptr && outermost->isCosmetic;
    });
    return pins;
}

} // namespace

Scenario withoutCosmetics(Scenario scenario) {
    clearCosmetics(schemaOf<Scenario>(), &scenario, false);
    for (Archetype& archetype : scenario.archetypes) {
        archetype.pinned = pinsThatMatter(archetype);
    }
    return scenario;
}

MapSpec withoutCosmetics(MapSpec map) {
    clearCosmetics(schemaOf<MapSpec>(), &map, false);
    return map;
}

bool runAlike(const Scenario& one, const Scenario& other) {
    return one.numbers == other.numbers && one.agents == other.agents &&
           std::ranges::equal(one.archetypes, other.archetypes, {}, pinsThatMatter, pinsThatMatter) &&
           agreeButForCosmetics(schemaOf<Scenario>(), &one, &other);
}

} // namespace muster
