// Which enemies are doomed by the shots that are on their way or being aimed, so that other shooters can turn
// elsewhere.
#pragma once

#include "core/base/large_blocks.h"
#include "core/behavior/agent_index.h"
#include "core/behavior/battle_state.h"
#include "core/behavior/rules.h"

namespace muster {

class Volleys {
public:
    /// Raises `WastesShot` in the index.
    void count(const Rules& rules, const ecs::Registry& registry, AgentIndex& index,
               std::span<const Blow> projectiles);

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
