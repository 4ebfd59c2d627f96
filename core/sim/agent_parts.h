// Every part that an agent can have. Loading a save finds the parts that it names here.
#pragma once

#include "core/agents/move_traits.h"
#include "core/agents/spawning.h"
#include "core/behavior/behaving.h"
#include "core/lod/render_lod.h"

namespace muster {

/// Calls `visit(std::type_identity<P>{})` once for each. `ecs::PartTraits<P>::kind` tells fragments, tags and
/// shared fragments apart.
template <Number Real>
void forEachAgentPart(const auto& visit) {
    const auto visitAll = [&]<typename... Parts>() { (visit(std::type_identity<Parts>{}), ...); };
    ecs::forEachPartOf<Agent<Real>>(visit);
    visitAll.template
    operator()<BehaviorState, Brain, Vitals, Dead, SquadMember, Spawned, ecs::Shared<OfArchetype>,
               ecs::Shared<BehaviorIntents<Real>>, ecs::Shared<LodShared>>();
}

} // namespace muster
