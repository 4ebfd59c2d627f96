// How an agent holds itself. It follows from the agent's state and the tick, so scrubbing shows the same.
#pragma once

#include "core/model/baked_model.h"
#include "core/sim/agent_pose.h"
#include "editor_ui/viewport/rig.h"

namespace muster::editor {

/// The `blend` that mixes idle, walk and attack all at once.
inline constexpr int fullBlend = 3;

struct WalkCycle {
    /// The speed at which the walk is at its fullest. At 0 it always is, as for wings.
    float fullSpeed = 1;
    /// How many pairs of steps have been taken.
    float cycles = 0;
};

/// Steps have a fixed rate for each archetype. A rate that followed the speed would need state kept between
/// frames. `offset` is in cycles.
WalkCycle strideOf(const Archetype& archetype, float height, double seconds, double offset);

/// Mixes the `blend` heaviest of the idle, walk and attack poses.
PoseMix poseMixOf(const AgentPose& agent, WalkCycle stride, int blend);

/// Frames of a model's clips, with fractions, and their weights. The heaviest is first, and they add up to 1.
struct ClipMix {
    std::array<float, 3> frames{};
    std::array<float, 3> weights{};
};

/// Mixes the `blend` heaviest of the idle, walk and attack clips, or plays the death. A blow lands in the
/// middle of its clip. Idle loops at its own pace, by `seconds`.
ClipMix clipMixOf(const AgentPose& agent, const BakedModel& model, WalkCycle stride, double seconds,
                  int blend);

/// The way that its body points up: it topples backward as it dies.
QVector3D uprightOf(const AgentPose& agent);

} // namespace muster::editor
