// Who has won a battle.
#pragma once

#include "core/sim/simulation.h"

namespace muster {

/// As checks and sweeps count them, in order: the team whose victory condition has fired or, in a scenario
/// with none, the allies who are left once all their enemies are wiped out, the fallen among them too.
std::vector<TeamId> winnersOf(const Simulation& simulation);

/// The winner and its allies, in order, the fallen among them too. With no victory conditions, allies win
/// together once all their enemies are wiped out. It lists nobody for a draw, and is absent while the battle
/// is undecided.
std::optional<std::vector<TeamId>> winningSideOf(const Simulation& simulation);

} // namespace muster
