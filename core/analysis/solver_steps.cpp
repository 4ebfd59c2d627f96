#include "core/analysis/solver_steps.h"

#include "core/analysis/blame.h"
#include "core/analysis/wording.h"

#include <fmt/format.h>

#include <numbers>

namespace muster {
namespace {

Polygon discOf(double radius) {
    constexpr int corners = 64;
    Polygon disc;
    for (int corner = 0; corner < corners; ++corner) {
        const double angle = 2 * std::numbers::pi * corner / corners;
        disc.push_back(Vec2d{std::cos(angle), std::sin(angle)} * radius);
    }
    return disc;
}

Polygon clipped(const Polygon& region, const LineRecord& line) {
    Polygon kept;
    for (std::size_t corner = 0; corner < region.size(); ++corner) {
        const Vec2d from = region[corner];
        const Vec2d to = region[(corner + 1) % region.size()];
        const double before = violationOf(line, from);
        const double after = violationOf(line, to);
        if (before <= 0) {
            kept.push_back(from);
        }
        if ((before <= 0) != (after <= 0)) {
            kept.push_back(from + (to - from) * (before / (before - after)));
        }
    }
    return kept;
}

std::string ownerOfLine(const MoveRecord& move, std::size_t index) {
    const AvoidanceRecord& seen = move.avoidance;
    return seen.lines[index].agent || index >= seen.walls.size() ? describeObstacle(seen.lines[index].agent)
                                                                 : describeWall(move, seen.walls[index]);
}

std::string outcomeOf(const OrcaStep& step) {
    switch (step.program) {
    case OrcaProgram::Kept:
        return "the velocity already satisfies it, so program 2 keeps it";
    case OrcaProgram::Moved:
        return "program 1 moves the velocity onto it, to " + describeVelocity(step.optimum);
    case OrcaProgram::Failed:
        return "program 1 finds no room on it, so program 2 gives up";
    case OrcaProgram::Skipped:
        return "it is left for program 3";
    case OrcaProgram::Relaxed:
        break;
    }
    return "no velocity meets every line: program 3 breaks them least, with " +
           describeVelocity(step.optimum);
}

double overlapAfter(const MoveRecord& move, Vec2d step) {
    double deepest = 0;
    for (const ContactRecord& contact : move.collision.withinReach) {
        deepest = std::max(deepest, dot(step, contact.toward) - contact.allowance);
    }
    for (const WallRecord& wall : move.avoidance.walls) {
        deepest = std::max(deepest, -dot(step, wall.normal) - std::max(wall.gap, 0.0));
    }
    return deepest;
}

std::string describeCorrection(const MoveRecord& move, const CorrectionRecord& correction) {
    const double millimetres = 1000 * length(correction.correction);
    switch (correction.pass) {
    case CollisionPass::Push:
        return fmt::format("it is pushed {:.1f} mm by {}", millimetres,
                           counted(move.collision.contacts, "contact"));
    case CollisionPass::Project:
        return fmt::format("iteration {}: {} moves the step by {:.1f} mm", correction.iteration,
                           correction.wall ? describeWall(move, move.avoidance.walls.at(*correction.wall))
                                           : describeObstacle(correction.agent),
                           millimetres);
    case CollisionPass::Damp:
        return fmt::format("the step is cut by {:.1f} mm, so that it does not shake in the crush",
                           millimetres);
    case CollisionPass::Shorten:
        return fmt::format("the step is shortened by {:.1f} mm, to keep within every gap", millimetres);
    case CollisionPass::Confine:
        break;
    }
    return fmt::format("the map's walls have the last word, and move it by {:.1f} mm", millimetres);
}

} // namespace

std::vector<OrcaStep> orcaSteps(const MoveRecord& move) {
    const AvoidanceRecord& seen = move.avoidance;
    if (!seen.orcaStart) {
        return {};
    }
    OrcaStep step{0, OrcaProgram::Kept, *seen.orcaStart, discOf(seen.maxSpeed),
                  sentence(fmt::format("it prefers {}, and may go at up to {:.1f} m/s",
                                       describeVelocity(seen.preferred), seen.maxSpeed))};
    std::vector<OrcaStep> steps{step};
    for (const LineRecord& line : seen.lines) {
        const std::size_t index = step.lines++;
        if (seen.failedLine && index >= *seen.failedLine) {
            step.program = index == *seen.failedLine ? OrcaProgram::Failed : OrcaProgram::Skipped;
        } else {
            step.program = line.optimum == step.optimum ? OrcaProgram::Kept : OrcaProgram::Moved;
        }
        step.optimum = line.optimum;
        step.region = clipped(step.region, line);
        step.text = sentence(fmt::format("the line of {}: {}", ownerOfLine(move, index), outcomeOf(step)));
        steps.push_back(step);
    }
    if (seen.failedLine) {
        step.program = OrcaProgram::Relaxed;
        step.optimum = seen.velocity;
        step.text = sentence(outcomeOf(step));
        steps.push_back(step);
    }
    return steps;
}

std::vector<std::size_t> bindingLines(const AvoidanceRecord& seen) {
    constexpr double tolerance = 2e-3;
    double worst = 0;
    for (const LineRecord& line : seen.lines) {
        worst = std::max(worst, violationOf(line, seen.velocity));
    }
    std::vector<std::size_t> binding;
    for (std::size_t index = 0; index < seen.lines.size(); ++index) {
        // A wall's line is never broken.
        const LineRecord& line = seen.lines[index];
        if (violationOf(line, seen.velocity) > (line.agent ? worst : 0) - tolerance) {
            binding.push_back(index);
        }
    }
    return binding;
}

std::vector<PbdStep> pbdSteps(const MoveRecord& move) {
    const CollisionRecord& seen = move.collision;
    std::vector<PbdStep> steps{
        {std::nullopt, seen.proposedStep, overlapAfter(move, seen.proposedStep),
         sentence(fmt::format("it proposes a step of {:.1f} mm{}", 1000 * length(seen.proposedStep),
                              seen.corrections.empty() ? ", which needs no correction" : ""))}};
    for (const CorrectionRecord& correction : seen.corrections) {
        steps.push_back({correction, correction.step, overlapAfter(move, correction.step),
                         sentence(describeCorrection(move, correction))});
    }
    return steps;
}

} // namespace muster
