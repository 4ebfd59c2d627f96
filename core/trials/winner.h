// Who has won a battle.
#pragma once

#include "core/sim/simulation.h"

namespace muster {

/// As checks and sweeps count it: by the scenario's victory conditions or, with none, the one team that is
/// left once the others are wiped out.
std::optional<TeamId> winnerOf(const Simulation& simulation);

/// The winner and its allies, in order, the fallen among them too. With no victory conditions, allies win
/// together once all their enemies are wiped out. It lists nobody for a draw, and is absent while the battle
/// is undecided.
std::optional<std::vector<TeamId>> winningSideOf(const Simulation& simulation);

} // namespace muster
