#include "core/analysis/explanation.h"

#include "core/analysis/sections.h"

#include <fmt/format.h>

namespace muster {
namespace {

struct SectionKind {
    std::string_view name;
    void (*explain)(const MoveRecord&, SectionWriter&);
};

constexpr std::array<SectionKind, 11> sectionKinds{{
    {"Distance", explainDistance},
    {"Direction", explainDirection},
    {"Move state", explainState},
    {"Speed", explainSpeed},
    {"Velocity", explainVelocity},
    {"Launch", explainLaunch},
    {"Avoidance", explainAvoidance},
    {"Collision", explainCollision},
    {"Pressure", explainPressure},
    {"Yaw", explainYaw},
    {"Tilt", explainTilt},
}};

/// `write(kind, writer)` fills each section.
void writeSections(Explanation& explanation, const auto& write) {
    for (std::size_t index = 0; index < sectionKinds.size(); ++index) {
        ExplainedSection& section = explanation.sections[index];
        section.number = static_cast<int>(index) + 1;
        section.name = sectionKinds[index].name;
        SectionWriter writer(section);
        write(sectionKinds[index], writer);
    }
}

std::string_view whyPinned(const MoveRecord& record) {
    return record.control == Control::External ? "its position is driven from outside"
                                               : "its movement is disabled";
}

bool coasts(const MoveRecord& record) {
    return record.cadence && record.cadence->coasted;
}

std::string whyCoasting(const CadenceRecord& cadence) {
    return fmt::format("at logic level {} it coasts between its full moves of ticks {} and {}", cadence.level,
                       cadence.lastFullMove, cadence.nextFullMove);
}

std::string_view whyStanding(const MoveRecord& record) {
    if (record.direction.halt != Halt::None) {
        return reasonFor(record.direction.halt);
    }
    if (record.state.after == MoveState::Arrived) {
        return record.direction.unreachable ? "it is as near as it can get to its goal" : "it has arrived";
    }
    return record.state.waiting ? "it waits for the way to open" : "its speed is zero";
}

Influence modelInfluence(const MoveRecord& record) {
    const bool turning = record.model != MoveModel::Creature &&
                         std::abs(cross(record.yaw.headingBefore, unit(record.avoidance.velocity))) > 0.2;
    return {turning ? "cannot turn any tighter" : "needs time to change its velocity",
            length(record.yaw.velocity - record.avoidance.velocity)};
}

/// Names whatever changed the wanted velocity most.
std::string summarize(const MoveRecord& record) {
    if (!record.moved) {
        return fmt::format("it makes no move of its own: {}", whyPinned(record));
    }
    if (coasts(record)) {
        const Vec2d kept = record.velocityAfter.xy();
        return fmt::format("{}; {}", length(kept) == 0 ? "stands" : "keeps its " + describeVelocity(kept),
                           whyCoasting(*record.cadence));
    }
    const Vec2d wanted = record.velocity.velocity;
    const Vec2d made = record.collision.step / record.timeStep;
    if (record.launch.countdown > 0 || record.direction.halt == Halt::Falling) {
        return fmt::format("moves at {}, out of control: {}", describeVelocity(made),
                           reasonFor(record.direction.halt));
    }
    if (length(made - wanted) < 0.05) {
        return length(wanted) == 0 ? fmt::format("stands: {}", whyStanding(record))
                                   : fmt::format("makes the {} that it wants", describeVelocity(wanted));
    }
    const Influence largest = std::ranges::max({trafficInfluence(record), solverInfluence(record),
                                                collisionInfluence(record), modelInfluence(record)},
                                               {}, &Influence::size);
    return fmt::format("wants {}, makes {}: it {}",
                       length(wanted) == 0 ? "to stand" : describeVelocity(wanted), describeVelocity(made),
                       largest.clause);
}

/// No "-0.00".
double tidy(double value) {
    return std::abs(value) < 0.005 ? 0 : value;
}

struct ValueText {
    std::string operator()(bool value) const { return value ? "yes" : "no"; }
    std::string operator()(std::int64_t value) const { return fmt::to_string(value); }
    std::string operator()(double value) const { return fmt::format("{:.2f}", tidy(value)); }
    std::string operator()(Vec2d v) const { return fmt::format("({:.2f}, {:.2f})", tidy(v.x), tidy(v.y)); }
    std::string operator()(Vec3d v) const {
        return fmt::format("({:.2f}, {:.2f}, {:.2f})", tidy(v.x), tidy(v.y), tidy(v.z));
    }
    std::string operator()(const std::string& value) const { return value; }
};

} // namespace

std::string ExplainedValue::text() const {
    const std::string number = std::visit(ValueText{}, value);
    return fmt::format("{}{}{}", number, unit == Unit::None || unit == Unit::Degrees ? "" : " ",
                       symbolOf(unit));
}

void SectionWriter::add(std::string_view label, decltype(ExplainedValue::value) value, Unit unit) {
    std::string key;
    bool wordStarts = false;
    for (const char letter : label) {
        if (letter != ' ') {
            key += static_cast<char>(wordStarts ? std::toupper(letter) : std::tolower(letter));
        }
        wordStarts = letter == ' ';
    }
    section_.values.push_back({std::move(key), std::string(label), std::move(value), unit});
}

Explanation explainMove(MoveRecord record, Tick tick) {
    Explanation explanation;
    explanation.agent = record.agent;
    explanation.tick = tick;
    // A plain crowd's behaviours go without saying.
    const bool plain = record.conduct.behavior <= Behavior::Stop && !record.conduct.health;
    explanation.summary =
        sentence(plain ? summarize(record) : describeConduct(record.conduct) + ": " + summarize(record));
    explanation.position = record.position;
    writeSections(explanation, [&](const SectionKind& kind, SectionWriter& out) {
        if (&kind == sectionKinds.data()) {
            explainConduct(record.conduct, out);
        }
        if (&kind == sectionKinds.data() && record.cadence) {
            out.addCount("Logic level", record.cadence->level);
            out.add("Significance", record.cadence->significance);
        }
        if (record.moved && !coasts(record)) {
            kind.explain(record, out);
        } else {
            const std::string reason =
                record.moved ? whyCoasting(*record.cadence) : std::string(whyPinned(record));
            out.say("skipped: " + reason);
            out.addName("Skipped because", reason);
        }
    });
    explanation.record = std::move(record);
    return explanation;
}

Explanation explainSpawn(const AgentPose& pose) {
    Explanation explanation;
    explanation.agent = pose.id;
    explanation.summary = "It has just spawned. Its first move is at tick 1.";
    explanation.position = pose.position;
    writeSections(explanation, [](const SectionKind& /*kind*/, SectionWriter& out) {
        out.say("not run before tick 1");
        out.addCount("Tick", 0);
    });
    return explanation;
}

std::optional<Explanation> stepAndExplain(Simulation& simulation, AgentId agent,
                                          std::span<const Command> commands) {
    simulation.beginTick(commands);
    std::optional<MoveRecord> record = simulation.probe(agent);
    simulation.moveFirst(1);
    simulation.moveRest();
    return record ? std::optional(explainMove(std::move(*record), simulation.tick())) : std::nullopt;
}

} // namespace muster
