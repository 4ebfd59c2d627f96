#include "core/trials/winner.h"

#include <set>

namespace muster {

std::optional<TeamId> winnerOf(const Simulation& simulation) {
    if (!simulation.battle().scenario.victory.empty()) {
        return simulation.outcome().value_or(Outcome{}).winner;
    }
    std::vector<TeamReport> teams = simulation.results().teams;
    const bool anyFell = std::erase_if(teams, [](const TeamReport& team) { return team.wipedOut; }) > 0;
    return anyFell && teams.size() == 1 ? std::optional(teams.front().team) : std::nullopt;
}

std::optional<std::vector<TeamId>> winningSideOf(const Simulation& simulation) {
    const std::optional<Outcome> outcome = simulation.outcome();
    if (!outcome && !simulation.battle().scenario.victory.empty()) {
        return std::nullopt;
    }
    const BattleReport report = simulation.results();
    std::vector<TeamId> victors;
    if (outcome && outcome->winner) {
        victors.push_back(*outcome->winner);
    }
    for (const TeamReport& team : report.teams) {
        if (!outcome && !team.wipedOut) {
            victors.push_back(team.team);
        }
    }
    if (victors.empty()) {
        return outcome || !report.teams.empty() ? std::optional(victors) : std::nullopt;
    }
    const auto isOnTheirSide = [&](TeamId team) {
        return std::ranges::all_of(
            victors, [&](TeamId victor) { return simulation.alliances().areFriends(team, victor); });
    };
    std::set<TeamId> side(victors.begin(), victors.end());
    for (const TeamReport& team : report.teams) {
        if (isOnTheirSide(team.team)) {
            side.insert(team.team);
        }
    }
    // A shot in the air may still make it a draw.
    const bool hasBeatenAll = std::ranges::all_of(victors, isOnTheirSide) &&
                              side.size() < report.teams.size() && report.projectiles.empty();
    return outcome || hasBeatenAll ? std::optional(std::vector(side.begin(), side.end())) : std::nullopt;
}

} // namespace muster
