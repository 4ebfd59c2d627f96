// Copies the bodies of a chunk into the agent index, in SIMD lanes.
#pragma once

#include "core/agents/fragments.h"
#include "core/behavior/agent_view.h"
#include "core/behavior/team_lists.h"

namespace muster {

template <Number Real>
struct BodyColumns {
    const AgentBody<Real>* bodies = nullptr;
    const Pose<Real>* poses = nullptr;
    const Motion<Real>* motions = nullptr;
};

/// Fills each view up to its entity, with no footprint. It starts to load the bodies and poses of `next`.
void readBodies(const BodyColumns<float>& chunk, const BodyColumns<float>& next, std::span<AgentView> views);
void readBodies(const BodyColumns<Fixed>& chunk, const BodyColumns<Fixed>& next, std::span<AgentView> views);

/// Adds each to the list of its team. The views are those of the index from `firstRow` on.
void listByTeam(std::span<const AgentView> views, std::uint32_t firstRow, bool flies, TeamLists& lists);

} // namespace muster
