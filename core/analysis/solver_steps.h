// The solvers' work in one move, a step at a time. Every velocity and correction here is the probe's; only
// the outline of the feasible region and the overlaps are worked out from them, for drawing.
#pragma once

#include "core/movement/move_record.h"

#include <string>

namespace muster {

/// One step, said twice.
struct StepWords {
    /// What the agent does and why, for a designer.
    std::string plain;
    /// The same in the solver's terms.
    std::string technical;
};

struct OrcaStep {
    /// How many lines hold by now.
    std::size_t lines = 0;
    /// Whether the last of those is new. The first step and the result add none.
    bool addsLine = false;
    Vec2d optimum;
    /// The velocities that all those lines allow, counter-clockwise. Empty when there are none.
    Polygon region;
    /// A few words, for a list.
    std::string effect;
    StepWords words;
};

/// Counter-clockwise. Empty when the lines leave none.
Polygon allowedVelocities(double maxSpeed, std::span<const LineRecord> lines);

/// The preferred velocity alone, then each line, then the solver's result. Empty unless ORCA ran.
std::vector<OrcaStep> orcaSteps(const MoveRecord& move);

/// Positive when `velocity` is on the forbidden side, in m/s.
inline double violationOf(const LineRecord& line, Vec2d velocity) {
    return line.offset - dot(line.normal, velocity);
}

/// The lines that the result lies on or, if not all could be met, those that it breaks most.
std::vector<std::size_t> bindingLines(const AvoidanceRecord& seen);

struct ForceStep {
    Vec2d velocity;
    /// A few words, for a list.
    std::string effect;
    StepWords words;
};

/// For the force-field solver: the preferred velocity, the sum after each force, and the result.
std::vector<ForceStep> forceSteps(const MoveRecord& move);

struct PbdStep {
    /// Empty for the proposal and for the result.
    std::optional<CorrectionRecord> correction;
    Vec2d step;
    /// How far, in metres, it still passes any contact's allowance or wall plane.
    double overlap = 0;
    StepWords words;
};

/// The proposal, each correction, and the step that the agent took.
std::vector<PbdStep> pbdSteps(const MoveRecord& move);

struct TrafficStep {
    /// Empty for what its route asks, and for the result.
    std::optional<TrafficRule> rule;
    /// The preferred velocity.
    Vec2d before;
    Vec2d after;
    /// The neighbours who have a part in it.
    std::vector<AgentId> causes;
    StepWords words;
};

/// What its route asks, each rule that fired and, if any did, what they come to together.
std::vector<TrafficStep> trafficSteps(const MoveRecord& move);

} // namespace muster
