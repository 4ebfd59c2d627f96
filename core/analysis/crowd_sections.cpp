// Sections 7 to 9: what the others and the walls made of it.
#include "core/analysis/sections.h"

#include "core/analysis/solver_steps.h"

#include <fmt/format.h>

namespace muster {
namespace {

void keepLarger(Influence& largest, double size, const auto& makeClause) {
    if (size > largest.size) {
        largest = {makeClause(), size};
    }
}

/// It names the nearest who stands firm in the way, since that is the one a designer will want to move.
std::string effectOf(TrafficRule rule, const AvoidanceRecord& seen) {
    const auto firm = std::ranges::find_if(seen.encounters, [&](const EncounterRecord& other) {
        return other.immovable && std::ranges::count(other.rules, rule) > 0;
    });
    if (firm == seen.encounters.end() || (rule != TrafficRule::GoRound && rule != TrafficRule::Pressure)) {
        return std::string(wordsOf(rule).effect);
    }
    return fmt::format("{} {}, which stands firm",
                       rule == TrafficRule::GoRound ? "goes round" : "backs off from",
                       describeAgentOrWall(firm->agent));
}

void addEncounter(const EncounterRecord& other, SectionWriter& out) {
    out.add(fmt::format("Agent {}", indexOf(other.agent)),
            fmt::format("{}, gap {:.2f} m, {}", nameOf(other.rank), other.gap,
                        other.ignored ? "its target, so not avoided"
                                      : fmt::format("yield {:.0f}%", other.yield * 100)));
    out.link(other.agent);
}

} // namespace

std::string avoiding(const MoveRecord& record, std::optional<AgentId> agent) {
    const auto& encounters = record.avoidance.encounters;
    const auto other =
        std::ranges::find_if(encounters, [&](const EncounterRecord& seen) { return seen.agent == agent; });
    return other == encounters.end()
               ? "steers clear of a wall"
               : fmt::format("yields {:.0f}% to {}", other->yield * 100, describeAgentOrWall(agent));
}

Influence trafficInfluence(const MoveRecord& record) {
    Influence largest;
    Vec2d before = record.velocity.velocity;
    for (const RuleRecord& rule : record.avoidance.rules) {
        keepLarger(largest, length(rule.velocity - before),
                   [&] { return effectOf(rule.rule, record.avoidance); });
        before = rule.velocity;
    }
    return largest;
}

Influence solverInfluence(const MoveRecord& record) {
    const AvoidanceRecord& seen = record.avoidance;
    const Vec2d start = limitLength(seen.preferred, seen.maxSpeed);
    Influence largest;
    for (const LineRecord& line : seen.lines) {
        keepLarger(largest, violationOf(line, start), [&] { return avoiding(record, line.agent); });
    }
    for (const ForceRecord& force : seen.forces) {
        keepLarger(largest, length(force.push), [&] { return avoiding(record, force.agent); });
    }
    return {largest.clause, largest.clause.empty() ? 0 : length(seen.velocity - start)};
}

Influence collisionInfluence(const MoveRecord& record) {
    const CollisionRecord& seen = record.collision;
    Influence largest;
    for (const CorrectionRecord& correction : seen.corrections) {
        keepLarger(largest, length(correction.correction), [&]() -> std::string {
            if (correction.pass == CollisionPass::Push) {
                return "is pushed by " + counted(static_cast<std::size_t>(seen.contacts), "neighbour");
            }
            if (correction.pass == CollisionPass::Damp) {
                return "steadies itself in the crush";
            }
            return correction.pass == CollisionPass::Shorten
                       ? "has no room for its whole step"
                       : "is held back by " + describeAgentOrWall(correction.agent);
        });
    }
    return {largest.clause,
            largest.clause.empty() ? 0 : length(seen.step - seen.proposedStep) / record.timeStep};
}

void explainAvoidance(const MoveRecord& record, SectionWriter& out) {
    const AvoidanceRecord& seen = record.avoidance;
    std::vector<std::string> clauses;
    for (const Influence& influence : {trafficInfluence(record), solverInfluence(record)}) {
        if (influence.size > leastShownSpeed) {
            clauses.push_back(influence.clause);
        }
    }
    if (clauses.empty()) {
        out.say(fmt::format("sees {} and {}, and none is in its way",
                            counted(seen.encounters.size(), "neighbour"),
                            counted(seen.walls.size(), "wall")));
    } else {
        out.say(
            fmt::format("{}, which leaves {}", fmt::join(clauses, " and "), describeVelocity(seen.velocity)));
    }

    out.addName("Solver", nameOf(seen.solver));
    out.addName("Rank", nameOf(seen.rank));
    for (const RuleRecord& rule : seen.rules) {
        out.add(fmt::format("After {}", nameOf(rule.rule)), rule.velocity, Unit::MetresPerSecond);
    }
    out.add("Preferred velocity", seen.preferred, Unit::MetresPerSecond);
    out.add("Solved velocity", seen.velocity, Unit::MetresPerSecond);
    if (seen.solver == Solver::Orca) {
        out.addCount("Lines", seen.lines.size());
        out.add("All lines met", seen.feasible);
    }
    out.add("Jam", seen.jam);
    out.add("Oncoming signal", seen.signal);
    out.add("Lateral offset", seen.lateralOffset, Unit::Metres);
    out.addCount("Walls", seen.walls.size());
    if (!seen.walls.empty()) {
        out.add("Nearest wall", seen.walls.front().gap, Unit::Metres);
    }
    if (seen.sweep) {
        out.add("Sweep length", length(seen.sweep->motion), Unit::Metres);
        out.addCount("Sweep hits", seen.sweep->hits.size());
    }
    out.addCount("Neighbours", seen.encounters.size());
    for (const EncounterRecord& other : seen.encounters) {
        addEncounter(other, out);
    }
}

void explainCollision(const MoveRecord& record, SectionWriter& out) {
    const CollisionRecord& seen = record.collision;
    const double change = length(seen.step - seen.proposedStep);
    const Influence influence = collisionInfluence(record);
    out.say(change < 0.0005 || influence.clause.empty()
                ? "its step needs no correction"
                : fmt::format("it {}, which changes its step by {:.0f} mm", influence.clause, change * 1000));
    out.add("Proposed step", seen.proposedStep, Unit::Metres);
    out.add("Corrected step", seen.step, Unit::Metres);
    out.addCount("Contacts", static_cast<std::size_t>(seen.contacts));
    out.addCount("Corrections", seen.corrections.size());
    out.add("Deepest overlap", seen.deepestOverlap, Unit::Metres);
}

void explainPressure(const MoveRecord& record, SectionWriter& out) {
    const PressureRecord& seen = record.pressure;
    out.say(seen.after < 0.005 ? "nothing squeezes it"
                               : fmt::format("squeezed to {:.0f}% of a full crush", seen.after * 100));
    out.add("Pressure", seen.after);
    out.add("Pressure before", seen.before);
    out.add("Squeeze", seen.squeeze);
}

} // namespace muster
