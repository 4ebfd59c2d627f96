// How an agent holds itself. It follows from the agent's state and the tick, so scrubbing shows the same.
#pragma once

#include "core/sim/agent_pose.h"
#include "editor_ui/viewport/rig.h"

namespace muster::editor {

struct WalkCycle {
    /// The speed at which the walk is at its fullest. At 0 it always is, as for wings.
    float fullSpeed = 1;
    /// How many pairs of steps have been taken.
    float cycles = 0;
};

/// Mixes the `blend` heaviest of the idle, walk and attack poses.
PoseMix poseMixOf(const AgentPose& agent, WalkCycle stride, int blend);

/// The way that its body points up: it topples backward as it dies.
QVector3D uprightOf(const AgentPose& agent);

} // namespace muster::editor
