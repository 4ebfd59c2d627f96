#include "core/trials/winner.h"

#include <set>

namespace muster {
namespace {

/// `victors`, and the teams that are friends of them all.
std::vector<TeamId> withAllies(const Simulation& simulation, const BattleReport& report,
                               const std::vector<TeamId>& victors) {
    std::set<TeamId> side(victors.begin(), victors.end());
    for (const TeamReport& team : report.teams) {
        const auto isFriend = [&](TeamId victor) {
            return simulation.alliances().areFriends(team.team, victor);
        };
        if (std::ranges::all_of(victors, isFriend)) {
            side.insert(team.team);
        }
    }
    return {side.begin(), side.end()};
}

/// Empty unless the teams that are left are all friends, and had an enemy.
std::vector<TeamId> lastSideStanding(const Simulation& simulation, const BattleReport& report) {
    std::vector<TeamId> left;
    for (const TeamReport& team : report.teams) {
        if (team.wipedOut) {
            continue;
        }
        const auto isFriend = [&](TeamId other) {
            return simulation.alliances().areFriends(team.team, other);
        };
        if (!std::ranges::all_of(left, isFriend)) {
            return {};
        }
        left.push_back(team.team);
    }
    const std::vector<TeamId> side = withAllies(simulation, report, left);
    return side.size() < report.teams.size() ? side : std::vector<TeamId>();
}

} // namespace

std::vector<TeamId> winnersOf(const Simulation& simulation) {
    if (simulation.battle().scenario.victory.empty()) {
        return lastSideStanding(simulation, simulation.results());
    }
    const std::optional<TeamId> winner = simulation.outcome().value_or(Outcome{}).winner;
    return winner ? std::vector{*winner} : std::vector<TeamId>();
}

std::optional<std::vector<TeamId>> winningSideOf(const Simulation& simulation) {
    if (const std::optional<Outcome> outcome = simulation.outcome()) {
        return outcome->winner ? withAllies(simulation, simulation.results(), {*outcome->winner})
                               : std::vector<TeamId>();
    }
    if (!simulation.battle().scenario.victory.empty()) {
        return std::nullopt;
    }
    const BattleReport report = simulation.results();
    if (!report.teams.empty() && std::ranges::all_of(report.teams, &TeamReport::wipedOut)) {
        return std::vector<TeamId>();
    }
    const std::vector<TeamId> side = lastSideStanding(simulation, report);
    // A shot in the air may still make it a draw.
    return !side.empty() && report.projectiles.empty() ? std::optional(side) : std::nullopt;
}

} // namespace muster
