// Keeps a run's footprints in step with its structures and gates. Whatever changes one marks it, and calls
// `updateFootprints` before anyone next looks at the world.
#pragma once

#include "core/agents/agent.h"
#include "core/ecs/entity.h"
#include "core/math/number.h"
#include "core/world/footprint_layer.h"

namespace muster {

template <Number Real>
struct Run;

struct OutdatedFootprint {
    FootprintId id{};
    /// A point of its box.
    Vec2x point;
};

/// Does nothing for an agent that is no structure.
template <Number Real>
void markFootprint(Run<Real>& run, ecs::Entity entity);
template <Number Real>
void markFootprint(Run<Real>& run, GateId gate);

/// After a change of alliances.
template <Number Real>
void markAllFootprints(Run<Real>& run);

/// Makes the next layer, notes the change for routes, and puts out those whom something was built on.
template <Number Real>
void updateFootprints(Run<Real>& run);

/// The same layer, made afresh.
template <Number Real>
std::shared_ptr<const FootprintLayer> allFootprints(const Run<Real>& run);

/// Moves an agent that overlaps a footprint to the nearest place beside it.
template <Number Real>
void leaveFootprints(const World& world, const Agent<Real>& agent);

} // namespace muster
