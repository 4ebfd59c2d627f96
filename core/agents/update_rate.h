// How often an agent thinks. Only present where the scenario has logic levels of detail.
#pragma once

#include "core/agents/slot_grid.h"
#include "core/base/padding.h"
#include "core/math/fixed.h"
#include "core/math/ids.h"

#include <bit>
#include <string_view>

namespace muster {

/// The first tick after `now` at which those in the row of the map that holds `y` are due. Rows take turns
/// so that each tick has its share of the work, and neighbours think together and fill the same lanes.
constexpr Tick nextTurn(Tick now, Fixed y, int interval) {
    constexpr int rowsToOrigin = 1 << 13;
    const int row = (y.floor() >> std::countr_zero(gridRowDepth)) + rowsToOrigin;
    return now + interval - ((now + row) % interval);
}

struct UpdateRate {
    static constexpr std::string_view ecsName = "updateRate";

    /// From 1, at a viewer, to 0, beyond the last level.
    Fixed significance;
    /// It coasts until this tick, unless something disturbs it.
    Tick nextMove = 0;
    Tick nextPerception = 0;
    Tick nextDecision = 0;
    std::uint8_t level = 0;
    /// The most ticks from one full move to the next.
    std::uint8_t moveInterval = 1;
    /// Ticks coasted since its last full move.
    std::uint8_t coasted = 0;
    /// Whether it coasts in this tick, and whether a wall is within reach before its next full move.
    bool coasts = false;
    bool nearWall = false;
    /// Whether it may look for enemies, and decide what to do, in this tick.
    bool perceives = true;
    bool decides = true;
    /// It may soon fight.
    bool nearEnemy = false;
    /// It is armed, or a trigger waits for it, so the time at which it gets somewhere can decide the battle.
    bool arrivalMatters = false;
    Padding<3> padding{};

    /// Whether it does everything in every tick, whatever the viewers.
    bool isDecisive(bool hasGoal) const { return nearEnemy || (arrivalMatters && hasGoal); }

    static constexpr void describeState(auto& field) {
        field(&UpdateRate::significance, "significance");
        field(&UpdateRate::nextMove, "nextMove");
        field(&UpdateRate::nextPerception, "nextPerception");
        field(&UpdateRate::nextDecision, "nextDecision");
        field(&UpdateRate::level, "level");
        field(&UpdateRate::moveInterval, "moveInterval");
        field(&UpdateRate::coasted, "coasted");
        field(&UpdateRate::coasts, "coasts");
        field(&UpdateRate::nearWall, "nearWall");
        field(&UpdateRate::perceives, "perceives");
        field(&UpdateRate::decides, "decides");
        field(&UpdateRate::nearEnemy, "nearEnemy");
        field(&UpdateRate::arrivalMatters, "arrivalMatters");
        field(&UpdateRate::padding);
    }
};

} // namespace muster
