// Plays a plan's matchups on every core, and adds up how each contender fared against each other.
#pragma once

#include "core/trials/matchup_battle.h"

#include <map>

namespace muster {

/// How one contender has fared against another.
struct MatchupRecord {
    /// The agents that it and its enemy field.
    int count = 0;
    int enemyCount = 0;
    std::size_t wins = 0;
    std::size_t draws = 0;
    std::size_t losses = 0;
    /// Those of the battles that were judged when their time ran out.
    std::size_t timeouts = 0;
    /// The mean shares of cost that were left to it and to its enemy.
    double left = 0;
    double enemyLeft = 0;

    std::size_t battles() const { return wins + draws + losses; }
    /// A draw counts as half a win.
    double winRate() const {
        return (static_cast<double>(wins) + static_cast<double>(draws) / 2) / static_cast<double>(battles());
    }
    /// From -1, for defeats that cost the enemy nothing, to 1.
    double margin() const { return left - enemyLeft; }
};

struct Matchups {
    MatchupPlan plan;
    /// By the battle's number. Some may be missing. Battles are numbered pairing by pairing and then seed by
    /// seed, and an odd one has the sides swapped.
    std::map<std::size_t, MatchupVerdict> verdicts{};

    /// Of two different contenders, with `contender` first.
    Pairing pairingOf(std::size_t contender, std::size_t enemy) const;
    /// Empty for a contender against itself, and until one of their battles has ended.
    std::optional<MatchupRecord> recordOf(std::size_t contender, std::size_t enemy) const;
};

/// `finished` is called for each battle, in no fixed order, on any thread but on one at a time. Throws
/// InputError, with no file.
void playMatchups(const Scenario& base, const MatchupPlan& plan, const TrialOptions& options,
                  const std::function<void(std::size_t battle, const MatchupVerdict&)>& finished);

} // namespace muster
