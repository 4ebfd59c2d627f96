// The tuned numbers that several sections share. The others stand beside the code that uses them.
#pragma once

namespace muster {

/// Metres: the gap to a wall or neighbour that is not there. It is beyond any range, and a sum of a few still
/// fits a Fixed.
inline constexpr double farAway = 1000;

/// Seconds at which a timer or a forecast stops, so that it fits a Fixed. No agent is patient for this long.
inline constexpr double longestWait = 10'000;

/// Metres a second below which a velocity has no direction. Lower, the direction would be rounding error in
/// Fixed.
inline constexpr double stillSpeed = 0.01;

/// Metres a second below which an agent counts as stopped, and the least speed that a rule divides by. Lower,
/// jostling passes for motion; higher, slow walkers pass for stopped.
inline constexpr double crawlingSpeed = 0.1;

/// Seconds of pushing against what will not move, after which an agent stands and waits for the way to open.
/// Shorter, it stops for a passing jam; longer, a blocked crowd seethes.
inline constexpr double secondsBeforeWaiting = 1.5;

/// Metres of overlap that are left alone. With less, a packed crowd never comes to rest; more shows.
inline constexpr double overlapTolerance = 0.005;

/// How fast being pushed may move an agent, as a multiple of its top speed. At 1, an agent at full speed
/// could not be pushed along; much higher, a crush flings agents out.
inline constexpr double pushedSpeedFactor = 1.25;

/// Metres within which the traffic rules see walls. Shorter, agents swing wide too late and miss the far side
/// of a passage; longer, every query of the world costs more.
inline constexpr double wallViewDistance = 2;

/// The jam from which an agent counts as queueing.
inline constexpr double queueingJam = 0.5;

} // namespace muster
