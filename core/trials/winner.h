// Who has won a battle, as checks and sweeps count it.
#pragma once

#include "core/sim/simulation.h"

namespace muster {

/// By the scenario's victory conditions. With none, the one team that is left once the others are wiped out.
inline std::optional<TeamId> winnerOf(const Simulation& simulation) {
    if (!simulation.battle().scenario.victory.empty()) {
        return simulation.outcome().value_or(Outcome{}).winner;
    }
    std::vector<TeamReport> teams = simulation.results().teams;
    const bool anyFell = std::erase_if(teams, [](const TeamReport& team) { return team.wipedOut; }) > 0;
    return anyFell && teams.size() == 1 ? std::optional(teams.front().team) : std::nullopt;
}

} // namespace muster
