// Which enemies are doomed by the shots that are on their way or being aimed, so that other shooters can turn
// elsewhere.
#pragma once

#include "core/base/large_blocks.h"
#include "core/behavior/agent_index.h"
#include "core/behavior/battle_state.h"
#include "core/behavior/rules.h"

namespace muster {

struct Shot {
    /// Rows of the agent index. A shot in flight has no shooter.
    std::uint32_t target = 0;
    std::optional<std::uint32_t> shooter;
    MilliPoints damage = 0;
    MilliPoints targetHealth = 0;
};

void addShot(std::vector<Shot>& shots, const Rules& rules, const AgentIndex& index, const Weapon& weapon,
             std::uint32_t target, std::optional<std::uint32_t> shooter);

/// Runs on the threads of the caller's arena.
std::vector<Shot> shotsInFlight(const Rules& rules, const AgentIndex& index,
                                std::span<const Blow> projectiles);

class Volleys {
public:
    /// For an index of that many.
    void reset(std::size_t agents);
    /// Returns the rows of the shooters whose targets were doomed before their shots.
    std::vector<std::uint32_t> count(std::span<const Shot> shots);

    /// Takes a row of the agent index.
    bool isDoomed(std::size_t row) const { return row < marks_.size() && marks_[row].doomed; }

private:
    struct Mark {
        bool shotAt = false;
        bool doomed = false;
    };

    LargeVector<Mark> marks_;
    /// Only for those that are shot at, so that it need not be cleared.
    LargeVector<MilliPoints> incoming_;
};

} // namespace muster
