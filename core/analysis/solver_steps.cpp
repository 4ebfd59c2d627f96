#include "core/analysis/solver_steps.h"

#include "core/analysis/sections.h"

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
    return seen.lines[index].agent || index >= seen.walls.size()
               ? describeAgentOrWall(seen.lines[index].agent)
               : describeWall(move, seen.walls[index]);
}

/// "a", "a and b", "a, b and c", and past a few "a, b, c and 4 more".
std::string listed(std::vector<std::string> names) {
    constexpr std::size_t mostNamed = 3;
    if (names.size() > mostNamed + 1) {
        names[mostNamed] = fmt::format("{} more", names.size() - mostNamed);
        names.resize(mostNamed + 1);
    }
    return names.size() < 2
               ? fmt::to_string(fmt::join(names, ""))
               : fmt::format("{} and {}", fmt::join(std::span(names).first(names.size() - 1), ", "),
                             names.back());
}

/// `step` adds a line to a solver that had got as far as `before`.
void describeLine(OrcaStep& step, const MoveRecord& move, Vec2d before) {
    const std::size_t line = step.lines - 1;
    const std::size_t failedLine = move.avoidance.failedLine.value_or(move.avoidance.lines.size());
    const std::string owner = ownerOfLine(move, line);
    if (line < failedLine && step.optimum == before) {
        step.effect = "not in its way";
        step.words = {sentence(owner + " is not in the way of this velocity, so nothing changes"),
                      "The optimum satisfies the new half-plane, so linear program 2 keeps it."};
    } else if (line < failedLine) {
        step.effect = describeChange(before, step.optimum);
        step.words = {sentence(fmt::format("to keep clear of {}, it {}", owner, step.effect)),
                      "The optimum breaks the new half-plane, so linear program 1 moves it onto the line."};
    } else if (line == failedLine) {
        step.effect = "boxes it in";
        step.words = {
            sentence(fmt::format("it is boxed in: no velocity avoids {} and all those before", owner)),
            "Linear program 1 finds no feasible point on the line, so program 2 gives up."};
    } else {
        step.effect = "left for the compromise";
        step.words = {
            sentence(fmt::format("it is boxed in already, so {} counts only in the compromise", owner)),
            "This half-plane is left for linear program 3."};
    }
}

void describeOrcaResult(OrcaStep& step, const MoveRecord& move) {
    const AvoidanceRecord& seen = move.avoidance;
    std::vector<std::string> owners;
    for (const std::size_t line : bindingLines(seen)) {
        owners.push_back(ownerOfLine(move, line));
    }
    const bool isCapped = length(seen.preferred) > seen.maxSpeed + leastShownSpeed;
    const bool changed = seen.velocity != seen.orcaStart;
    step.effect = changed || isCapped ? describeChange(seen.preferred, seen.velocity) : "unchanged";
    if (seen.maxSpeed == 0) {
        step.words = {"It stands its ground, and makes way for nobody.",
                      "Its top speed is zero in this tick, so no other velocity is feasible."};
    } else if (seen.failedLine) {
        step.words = {sentence(fmt::format("it cannot avoid everyone, so it {}, which presses least on {}",
                                           step.effect, listed(owners))),
                      "Infeasible: linear program 3 minimises the worst violation of the lines in bold."};
    } else if (changed && !owners.empty()) {
        step.words = {sentence(fmt::format("to keep clear of {}, it {}", listed(owners), step.effect)),
                      "The result lies on the lines in bold, which are the binding constraints."};
    } else if (isCapped) {
        step.words = {sentence("nothing is in its way, but its top speed holds it to " +
                               describeVelocity(seen.velocity)),
                      "The preferred velocity, cut to the top speed, satisfies every half-plane."};
    } else {
        step.words = {
            sentence("nothing is in its way, so it keeps what it wants: " + describeVelocity(seen.velocity)),
            "The preferred velocity satisfies every half-plane."};
    }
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

StepWords describeCorrection(const MoveRecord& move, const CorrectionRecord& correction) {
    const std::string way = fmt::format("{:.1f} mm {}", 1000 * length(correction.correction),
                                        compassPoint(correction.correction));
    switch (correction.pass) {
    case CollisionPass::Push:
        return {fmt::format("Its step would end inside {}, so it is pushed {}.",
                            counted(move.collision.contacts, "neighbour"), way),
                "Soft push: the mean of its shares of the overlaps, times collision.stiffness."};
    case CollisionPass::Project:
        return {fmt::format("It would press too far into {}, so it gives way by {}.",
                            correction.wall ? describeWall(move, move.avoidance.walls.at(*correction.wall))
                                            : describeAgentOrWall(correction.agent),
                            way),
                fmt::format("Iteration {} projects the step onto that contact's constraint.",
                            correction.iteration)};
    case CollisionPass::Damp:
        return {fmt::format("It is wedged in a crush, so it holds back by {}, or it would shake.", way),
                "Damping: a step that the next tick would undo is scaled down."};
    case CollisionPass::Shorten:
        return {fmt::format("There is still no room for its whole step, so it holds back by {}.", way),
                "Projections can undo each other, so the step is scaled until every constraint holds."};
    case CollisionPass::Confine:
        break;
    }
    return {fmt::format("The map's walls have the last word, and move it {}.", way),
            "The corrected step is confined to the walkable ground."};
}

std::string describeStride(Vec2d step) {
    // Metres. Less would be written as 0.0 mm.
    constexpr double shortest = 5e-5;
    return length(step) < shortest
               ? "stay where it is"
               : fmt::format("move {:.1f} mm {}", 1000 * length(step), compassPoint(step));
}

TrafficStep ruleStep(const MoveRecord& move, const RuleRecord& rule, Vec2d before) {
    TrafficStep step{rule.rule, before, rule.velocity, {}, {}};
    std::vector<std::string> names;
    for (const EncounterRecord& other : move.avoidance.encounters) {
        if (std::ranges::count(other.rules, rule.rule) > 0) {
            step.causes.push_back(other.agent);
            names.push_back(fmt::to_string(indexOf(other.agent)));
        }
    }
    const std::string causes =
        names.empty() ? "" : fmt::format(" ({} {})", names.size() == 1 ? "agent" : "agents", listed(names));
    step.words = {fmt::format("It {}{}, so it {}.", wordsOf(rule.rule).effect, causes,
                              describeChange(before, rule.velocity)),
                  fmt::format(R"(The rule "{}" changes the preferred velocity by {:.2f} m/s.)",
                              nameOf(rule.rule), length(rule.velocity - before))};
    return step;
}

} // namespace

Polygon allowedVelocities(double maxSpeed, std::span<const LineRecord> lines) {
    Polygon region = discOf(maxSpeed);
    for (const LineRecord& line : lines) {
        region = clipped(region, line);
    }
    return region;
}

std::vector<OrcaStep> orcaSteps(const MoveRecord& move) {
    const AvoidanceRecord& seen = move.avoidance;
    if (!seen.orcaStart) {
        return {};
    }
    OrcaStep step{
        .optimum = *seen.orcaStart,
        .region = discOf(seen.maxSpeed),
        .effect = describeVelocity(seen.preferred),
        .words = {fmt::format("It wants {}. Each neighbour and wall will now rule out the velocities "
                              "that would run into it.",
                              describeVelocity(seen.preferred)),
                  fmt::format("The preferred velocity, within a top speed of {:.1f} m/s.", seen.maxSpeed)}};
    std::vector<OrcaStep> steps{step};
    step.addsLine = true;
    for (const LineRecord& line : seen.lines) {
        ++step.lines;
        step.optimum = line.optimum;
        step.region = clipped(step.region, line);
        describeLine(step, move, steps.back().optimum);
        steps.push_back(step);
    }
    step.addsLine = false;
    step.optimum = seen.velocity;
    describeOrcaResult(step, move);
    steps.push_back(step);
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

std::vector<ForceStep> forceSteps(const MoveRecord& move) {
    const AvoidanceRecord& seen = move.avoidance;
    std::vector<ForceStep> steps{
        {seen.preferred,
         describeVelocity(seen.preferred),
         {fmt::format("It wants {}. Each neighbour and wall that is close will now push it away.",
                      describeVelocity(seen.preferred)),
          "The preferred velocity. This archetype's solver is the force field."}}};
    for (const ForceRecord& force : seen.forces) {
        const Vec2d before = steps.back().velocity;
        const std::string effect = describeChange(before, before + force.push);
        steps.push_back(
            {before + force.push,
             effect,
             {sentence(fmt::format("{} pushes it away, so it {}", describeAgentOrWall(force.agent), effect)),
              fmt::format("A repulsive force adds {}.", describeVelocity(force.push))}});
    }
    const std::string effect = describeChange(seen.preferred, seen.velocity);
    steps.push_back(
        {seen.velocity,
         effect,
         {fmt::format("In all it {}.", effect), "The sum of the forces, held within its limits."}});
    return steps;
}

std::vector<PbdStep> pbdSteps(const MoveRecord& move) {
    const CollisionRecord& seen = move.collision;
    std::vector<PbdStep> steps{{std::nullopt,
                                seen.proposedStep,
                                overlapAfter(move, seen.proposedStep),
                                {fmt::format("It means to {}{}.", describeStride(seen.proposedStep),
                                             seen.corrections.empty() ? ", and nothing pushes it aside" : ""),
                                 "The proposed step: its velocity for one tick, before any constraint."}}};
    for (const CorrectionRecord& correction : seen.corrections) {
        steps.push_back({correction, correction.step, overlapAfter(move, correction.step),
                         describeCorrection(move, correction)});
    }
    if (!seen.corrections.empty()) {
        steps.push_back(
            {std::nullopt,
             seen.step,
             overlapAfter(move, seen.step),
             {fmt::format("It meant to {}, but {}, and has to {}.", describeStride(seen.proposedStep),
                          collisionInfluence(move).clause, describeStride(seen.step)),
              fmt::format("The corrected step, after {}.", counted(seen.corrections.size(), "correction"))}});
    }
    return steps;
}

std::vector<TrafficStep> trafficSteps(const MoveRecord& move) {
    const AvoidanceRecord& seen = move.avoidance;
    const Vec2d asked = move.velocity.velocity;
    std::vector<TrafficStep> steps{
        {std::nullopt,
         asked,
         asked,
         {},
         {fmt::format("{}{}.",
                      length(asked) > 0 ? "Its route asks for " + describeVelocity(asked)
                                        : "It wants to stand",
                      seen.rules.empty() ? ", and nobody gives it cause to change that" : ""),
          seen.rules.empty() ? "No traffic rule fires." : "The wanted velocity, before any traffic rule."}}};
    for (const RuleRecord& rule : seen.rules) {
        steps.push_back(ruleStep(move, rule, steps.back().after));
    }
    if (!seen.rules.empty()) {
        steps.push_back({std::nullopt,
                         asked,
                         seen.preferred,
                         {},
                         {fmt::format("In all it {}, mostly as it {}.", describeChange(asked, seen.preferred),
                                      trafficInfluence(move).clause),
                          fmt::format("The preferred velocity after {}, which the solver starts from.",
                                      counted(seen.rules.size(), "rule"))}});
    }
    return steps;
}

} // namespace muster
