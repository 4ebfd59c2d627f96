// Logic levels of detail: how much each agent matters to the viewers, and so how often it thinks. It is all
// in integers, and viewers are part of a run's state, so a run with it is as reproducible as one without.
#pragma once

#include "core/agents/alliances.h"
#include "core/behavior/agent_index.h"
#include "core/behavior/rules.h"
#include "core/scenario/lod_fields.h"
#include "core/world/world.h"

namespace muster {

/// Relative to the map's centre.
struct PlacedViewer {
    Vec3x eye;
    Vec2x facing;
    /// Of half its field of view.
    Fixed cosine;
    std::uint32_t id = 0;

    static constexpr void describeState(auto& field) {
        field(&PlacedViewer::eye, "eye");
        field(&PlacedViewer::facing, "facing");
        field(&PlacedViewer::cosine, "cosine");
        field(&PlacedViewer::id, "id");
    }
};

/// In order of id.
using Viewers = std::vector<PlacedViewer>;

/// Without a viewer, removes the one with this id.
void setViewer(Viewers& viewers, ViewerId id, const std::optional<Viewer>& viewer, const World& world);

struct LogicContext {
    const LogicLod& settings;
    const Viewers& viewers;
    const World& world;
    const Alliances& alliances;
    int tickRate = 0;
    const Rules& rules;
    /// Only read in a battle with fighters, where its teams must be mapped.
    const AgentIndex& agentIndex;
};

/// Gives each agent its significance and level, and holds each level to its maximum count. A crowd that
/// coasts is a little slower, so one that could decide the battle is at level 0 wherever the viewers stand.
template <Number Real>
void assignLogicLevels(ecs::Registry& registry, const LogicContext& context);

/// Says for each agent whether it perceives and decides in this tick.
template <Number Real>
void markDue(ecs::Registry& registry, const LogicContext& context, Tick now);

} // namespace muster
