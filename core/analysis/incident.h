// Something that went wrong in a run, at one place and time.
#pragma once

#include "core/math/ids.h"
#include "core/math/vec.h"
#include "core/scenario/expectation.h"

#include <span>
#include <string>
#include <vector>

namespace muster {

/// One agent's part in an incident.
struct AgentIncident {
    IncidentKind kind{};
    AgentId agent{};
    /// When it began, which is earlier than when it was detected.
    Tick tick = 0;
    Tick lastTick = 0;
    /// Where the agent was or, for `Unreachable`, its goal.
    Vec3d position;
};

/// The parts of one kind that touch in place and time, so that a jam is one incident. It takes its agent,
/// tick and position from the earliest.
struct Incident : AgentIncident {
    /// All that took part, in id order.
    std::vector<AgentId> agents;
};

/// In order of time.
std::vector<Incident> groupIncidents(std::span<const AgentIncident> parts, int tickRate);

/// "34 agents get nowhere"
std::string describe(const Incident& incident);

} // namespace muster
