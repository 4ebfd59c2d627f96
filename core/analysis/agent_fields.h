// What can be asked about an agent between two ticks, by name. Filters, breakpoints and diffs share it.
#pragma once

#include "core/scenario/field_types.h"
#include "core/scenario/scenario.h"
#include "core/sim/agent_pose.h"

#include <functional>
#include <span>

namespace muster {

struct AgentField {
    std::string name;
    Unit unit = Unit::None;
    /// NaN for what the agent lacks, such as a goal.
    std::function<double(const AgentPose&)> read;
    /// For a field that is one of a few states, their names in order.
    std::vector<std::string_view> choices{};
    /// A stored frame holds it exactly.
    bool isInFrames = false;
};

/// Causes come before their effects, so a diff names the first. A variable goes by its own name, or by
/// `variables.` and that if the name is taken.
std::vector<AgentField> agentFields(const Scenario& scenario);

/// Null if it is not among `poses`, which must be in id order.
const AgentPose* findPose(std::span<const AgentPose> poses, AgentId agent);

} // namespace muster
