// Something that went wrong in a run, at one place and time.
#pragma once

#include "core/math/ids.h"
#include "core/math/vec.h"

#include <span>
#include <string>
#include <vector>

namespace muster {

enum class IncidentKind : std::uint8_t { Stuck, Unreachable, Jitter, Orbit, Overlap, Fell };
inline constexpr int incidentKindCount = 6;

/// "stuck", as scripts read it.
std::string_view nameOf(IncidentKind kind);

/// One agent's share of an incident.
struct Episode {
    IncidentKind kind{};
    AgentId agent{};
    /// When it began, which is earlier than when it could be told.
    Tick tick = 0;
    Tick lastTick = 0;
    /// Where the agent was or, for `Unreachable`, its goal.
    Vec3d position;
};

/// Episodes of one kind that touch in place and time, so that a jam is one incident. It takes its agent, tick
/// and position from the earliest.
struct Incident : Episode {
    /// All that took part, in id order.
    std::vector<AgentId> agents;
};

/// In order of time.
std::vector<Incident> groupEpisodes(std::span<const Episode> episodes, int tickRate);

/// "34 agents get nowhere"
std::string describe(const Incident& incident);

} // namespace muster
