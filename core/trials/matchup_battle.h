// One battle of a matchup: two armies on a level, empty field, and how it is judged.
#pragma once

#include "core/sim/battle.h"
#include "core/trials/matchup_plan.h"
#include "core/trials/parallel_runs.h"

namespace muster {

/// The first army is team 0 and starts in the west. It takes the archetypes and the settings of `base`, and
/// the seed that is `seedOffset` after its own.
Scenario matchupScenario(const Scenario& base, const MatchupPlan& plan, const Pairing& armies,
                         std::size_t seedOffset);

struct MatchupVerdict {
    /// For each team, the share of its cost that is left. A wounded agent counts for its share of health, and
    /// one that flees for nothing.
    std::array<double, 2> left{};
    /// Empty for a draw.
    std::optional<TeamId> winner;
    /// Neither side was destroyed or had fled for good.
    bool timedOut = false;
};

/// `battle` is of a `matchupScenario`. Empty after a stop.
std::optional<MatchupVerdict> playMatchup(Battle battle, int seconds, const TrialOptions& options);

} // namespace muster
