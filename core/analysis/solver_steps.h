// The solvers' work in one move, a step at a time. Every velocity and correction here is the probe's; only
// the outline of the feasible region and the overlaps are worked out from them, for drawing.
#pragma once

#include "core/movement/move_record.h"

#include <string>

namespace muster {

/// Which of ORCA's three linear programs chose a step's velocity.
enum class OrcaProgram : std::uint8_t {
    /// The second kept it, since it satisfies the new line.
    Kept,
    /// The first moved it onto the new line.
    Moved,
    /// The first found no room on the new line, and the second gave up.
    Failed,
    /// The second had given up already.
    Skipped,
    /// The third chose the velocity that breaks the lines least.
    Relaxed,
};

struct OrcaStep {
    /// How many lines hold by now. The last is the one that this step adds, unless it is `Relaxed`.
    std::size_t lines = 0;
    OrcaProgram program = OrcaProgram::Kept;
    Vec2d optimum;
    /// The velocities that all those lines allow, counter-clockwise. Empty when there are none.
    Polygon region;
    std::string text;
};

/// First the preferred velocity alone; the last step's optimum is the solver's result. Empty unless ORCA ran.
std::vector<OrcaStep> orcaSteps(const MoveRecord& move);

/// Positive when `velocity` is on the forbidden side, in m/s.
inline double violationOf(const LineRecord& line, Vec2d velocity) {
    return line.offset - dot(line.normal, velocity);
}

/// The lines that the result lies on or, if not all could be met, those that it breaks most.
std::vector<std::size_t> bindingLines(const AvoidanceRecord& seen);

struct PbdStep {
    /// Empty for the first step, which is the proposal.
    std::optional<CorrectionRecord> correction;
    Vec2d step;
    /// How far, in metres, it still passes any contact's allowance or wall plane.
    double overlap = 0;
    std::string text;
};

/// The last is the step that the agent took.
std::vector<PbdStep> pbdSteps(const MoveRecord& move);

} // namespace muster
