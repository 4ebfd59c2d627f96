// Why an agent did not move as it wanted, weighed from the probe's numbers.
#pragma once

#include "core/movement/move_record.h"
#include "core/movement/section.h"

#include <array>
#include <string>

namespace muster {

struct Judgement {
    /// With no capital or full stop.
    std::string clause;
    /// The one that mattered most. Empty if the agent moved as it wanted.
    std::optional<Section> section = std::nullopt;
};

Judgement judge(const MoveRecord& move);

/// How much each section changed the velocity that it was handed, in m/s.
std::array<double, sectionCount> effectsOf(const MoveRecord& move);

bool wantsToMove(const MoveRecord& move);
/// It wants to move, and makes little headway along its route.
bool isHeldUp(const MoveRecord& move);
/// Those close ahead of it, the most squarely ahead first.
std::vector<AgentId> agentsInTheWay(const MoveRecord& move);
std::optional<WallRecord> wallInTheWay(const MoveRecord& move);

/// Far from every viewer, it skipped the sections in this tick.
bool coasts(const MoveRecord& move);
std::string whyCoasting(const MoveRecord& move);
std::string_view whyStanding(const MoveRecord& move);
/// "the wall 0.1 m to its left"
std::string describeWall(const MoveRecord& move, const WallRecord& wall);

} // namespace muster
