// Battles for tests and benchmarks alike.
#pragma once

#include "core/scenario/scenario.h"

namespace muster::scenes {

/// Two blocks of pikemen, 20 abreast and 30 m apart, each bound for the other's rear. Team 0 is in the west.
Scenario pitchedBattle(int west, int east);

/// Pairs of regiments of 500 on open ground, with about that many agents in all. They meet within 3 s, and
/// fight for over a minute.
Scenario clash(int agents);

inline constexpr Tick ticksPerWave = 15;

/// A tower of team 0, whose blast kills each wave of team 1 before the next comes.
Scenario slaughter(int waveSize, int waves);

} // namespace muster::scenes
