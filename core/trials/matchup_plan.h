// Which battles a matchup matrix plays: each fighting archetype against each other, at equal cost.
#pragma once

#include "core/scenario/scenario.h"

namespace muster {

/// The most agents on one side of a matchup.
inline constexpr int largestMatchupArmy = 2'000;
inline constexpr int longestMatchupSeconds = 100'000;
inline constexpr std::size_t mostMatchupBattles = 1'000'000;

struct MatchupSettings {
    /// Each is played twice, with the sides swapped.
    std::size_t seeds = 3;
    /// Agents on each side if their costs are equal. Otherwise the cheaper has more, and the dearer fewer.
    int size = 20;
    /// A battle that lasts this long is judged by the share of each side's cost that is left.
    int seconds = 120;
};

struct Contender {
    ArchetypeId archetype{};
    std::string name;
    double cost = 1;
    /// Its archetype has no cost. It is given the mean of those that have one, or 1 if none has.
    bool isCostAssumed = false;
};

struct MatchupArmy {
    /// Its place in the plan's contenders.
    std::size_t contender = 0;
    int count = 0;
};

/// The two armies of a battle.
using Pairing = std::array<MatchupArmy, 2>;

struct MatchupPlan {
    MatchupSettings settings;
    /// In the order of the scenario's file.
    std::vector<Contender> contenders;
    /// Each two contenders once, with the earlier first.
    std::vector<Pairing> pairings;

    std::size_t battlesPerPairing() const { return 2 * settings.seeds; }
    std::size_t battleCount() const { return pairings.size() * battlesPerPairing(); }
};

/// Throws InputError, with no file, if fewer than two archetypes fight, or if it would pass a limit.
MatchupPlan planMatchups(const Scenario& scenario, const MatchupSettings& settings);

/// Names those whose cost was assumed, and what it is. Empty if there are none.
std::string describeAssumedCosts(const MatchupPlan& plan);

} // namespace muster
