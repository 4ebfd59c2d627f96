// The things that panels show and tools act on.
#pragma once

#include "core/authoring/objects.h"

namespace muster::editor {

/// An agent in it may be one that a spawner made, which the scenario does not hold.
using Selection = ObjectSet;

/// The agent or the archetype, if it is all that is selected.
template <typename Id>
std::optional<Id> selected(const Selection& selection) {
    constexpr ObjectKind kind = std::is_same_v<Id, AgentId> ? ObjectKind::Agent : ObjectKind::Archetype;
    const std::optional<ObjectId> only = selection.only();
    return only && only->kind == kind ? std::optional(static_cast<Id>(only->index)) : std::nullopt;
}

/// The selected archetypes, and those of the selected agents and spawners.
ObjectSet archetypesOf(const Scenario& scenario, const Selection& selection);

/// All of the squads that the selected agents are in. For one in no squad, its team's agents of its
/// archetype.
Selection widenedToSquads(const Scenario& scenario, const Selection& selection);

} // namespace muster::editor
