// The traits that let an agent stand somewhere and move.
#pragma once

#include "core/agents/trait.h"

namespace muster {

/// Gives each archetype tables of its own. The order of agents then does not depend on which archetypes
/// happen to have equal shared values, so one that is left out of the hash cannot reach it that way.
struct OfArchetype {
    static constexpr std::string_view ecsName = "archetype";

    ArchetypeId id{};

    bool operator==(const OfArchetype&) const = default;
};

template <Number Real>
std::vector<Trait> moveTraits();

} // namespace muster
