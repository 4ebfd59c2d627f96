// Changing what an agent is in mid-run. It keeps its id, its entity, its orders and its share of health.
#pragma once

#include "core/sim/run.h"

namespace muster {

/// What an agent is to be. What is left out stays as it is.
struct Refit {
    /// As the scenario knows it.
    std::optional<ArchetypeId> archetype = std::nullopt;
    std::optional<double> scale = std::nullopt;
    std::optional<Control> control = std::nullopt;
};

/// It also takes up its team's own fields. It is a structural change, and `updateFootprints` is due.
template <Number Real>
void refitAgent(Run<Real>& run, ecs::Entity entity, const Refit& refit);

/// Applies the tick's field commands to the rulebook, and to the agents that they touch.
template <Number Real>
void applyFieldCommands(Run<Real>& run);

} // namespace muster
