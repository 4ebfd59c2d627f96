#include "core/analysis/explanation.h"

#include "core/analysis/sections.h"

#include <fmt/format.h>

namespace muster {
namespace {

struct SectionKind {
    void (*explain)(const MoveRecord&, SectionWriter&);
    /// The keys of the values that it hands on.
    std::vector<std::string_view> outputs;
};

const std::array<SectionKind, sectionCount> sectionKinds{{
    {explainDistance, {"distance"}},
    {explainDirection, {"direction", "distanceLeft", "stopCondition"}},
    {explainState, {"state", "justFinished", "waiting"}},
    {explainSpeed, {"speed", "braking"}},
    {explainVelocity, {"wantedVelocity"}},
    {explainLaunch, {"addedVelocity", "countdown"}},
    {explainAvoidance, {"preferredVelocity", "solvedVelocity", "allLinesMet"}},
    {explainCollision, {"correctedStep"}},
    {explainPressure, {"pressure"}},
    {explainYaw, {"yaw", "turnRate", "limitedVelocity", "steeringAngle", "gear"}},
    {explainTilt, {"position", "velocity", "tilt", "events"}},
}};

std::vector<std::string_view> settingsOf(Section section, MoveModel model) {
    static const std::array<std::vector<std::string_view>, sectionCount> common{{
        {"move.acceptanceRadius"},
        {"navigation.mode", "navigation.reactionTime"},
        {"move.enabled"},
        {"move.speed", "move.deceleration", "move.slowImmunity"},
        {"move.airControl"},
        {"move.launchImmunity"},
        {"avoidance.solver", "avoidance.horizon", "avoidance.neighbors", "traffic.keepRight", "traffic.queue",
         "traffic.giveWay"},
        {"collider.radius", "collision.iterations", "collision.stiffness", "collision.softness"},
        {"pressure.repulsion", "pressure.relief"},
        {"move.acceleration", "move.grip"},
        {"tilt.ground", "tilt.lean", "tilt.bank"},
    }};
    constexpr std::array turning{"move.turnRate", "vehicle.turnRadius", "aircraft.turnRadius"};
    std::vector<std::string_view> paths = common[indexOf(section)];
    if (section == Section::Yaw) {
        paths.emplace_back(turning[indexOf(model)]);
    }
    return paths;
}

/// `write(kind, writer)` fills each section.
void writeSections(Explanation& explanation, const auto& write) {
    for (std::size_t index = 0; index < sectionKinds.size(); ++index) {
        ExplainedSection& section = explanation.sections[index];
        section.number = static_cast<int>(index) + 1;
        section.name = nameOf(static_cast<Section>(index));
        SectionWriter writer(section);
        write(sectionKinds[index], writer);
        for (ExplainedValue& value : section.values) {
            value.isOutput = std::ranges::count(sectionKinds[index].outputs, value.key) > 0;
        }
    }
}

/// No "-0.00".
double signedUnlessZero(double value) {
    return std::abs(value) < 0.005 ? 0 : value;
}

struct ValueText {
    std::string operator()(bool value) const { return value ? "yes" : "no"; }
    std::string operator()(std::int64_t value) const { return fmt::to_string(value); }
    std::string operator()(double value) const { return fmt::format("{:.2f}", signedUnlessZero(value)); }
    std::string operator()(Vec2d v) const {
        return fmt::format("({:.2f}, {:.2f})", signedUnlessZero(v.x), signedUnlessZero(v.y));
    }
    std::string operator()(Vec3d v) const {
        return fmt::format("({:.2f}, {:.2f}, {:.2f})", signedUnlessZero(v.x), signedUnlessZero(v.y),
                           signedUnlessZero(v.z));
    }
    std::string operator()(const std::string& value) const { return value; }
};

struct ValueNumber {
    std::vector<double> operator()(const std::string& /*name*/) const { return {}; }
    std::vector<double> operator()(Vec2d v) const { return {v.x, v.y}; }
    std::vector<double> operator()(Vec3d v) const { return {v.x, v.y, v.z}; }
    std::vector<double> operator()(auto plain) const { return {static_cast<double>(plain)}; }
};

} // namespace

std::string ExplainedValue::text() const {
    const std::string number = std::visit(ValueText{}, value);
    return fmt::format("{}{}{}", number, unit == Unit::None || unit == Unit::Degrees ? "" : " ",
                       symbolOf(unit));
}

std::vector<double> ExplainedValue::numbers() const {
    return std::visit(ValueNumber{}, value);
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

Explanation explainMove(AgentRecord record, Tick tick) {
    Explanation explanation;
    explanation.agent = record.agent;
    explanation.tick = tick;
    const Judgement judgement = judge(record);
    explanation.blamed = judgement.section;
    // A plain crowd's behaviours go without saying.
    const bool plain = specOf(record.decision.behavior).ordinary && !record.decision.health;
    explanation.summary =
        sentence(plain ? judgement.clause : describeDecision(record.decision) + ": " + judgement.clause);
    explanation.position = record.position;
    writeSections(explanation, [&](const SectionKind& kind, SectionWriter& out) {
        if (&kind == sectionKinds.data()) {
            explainDecision(record.decision, out);
        }
        if (&kind == sectionKinds.data() && record.updateRate) {
            out.addCount("Logic level", record.updateRate->level);
            out.add("Significance", record.updateRate->significance);
        }
        if (record.moved && !coasts(record)) {
            kind.explain(record, out);
        } else {
            const std::string reason = record.moved ? whyCoasting(record) : std::string(whyStanding(record));
            out.say("skipped: " + reason);
            out.addName("Skipped because", reason);
        }
    });
    const std::array<double, sectionCount> effects = effectsOf(record);
    for (std::size_t index = 0; index < sectionCount; ++index) {
        explanation.sections[index].effect = effects[index];
        explanation.sections[index].settings = settingsOf(static_cast<Section>(index), record.model);
    }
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
    std::optional<AgentRecord> record = simulation.probe(agent);
    simulation.moveFirst(1);
    simulation.moveRest();
    return record ? std::optional(explainMove(std::move(*record), simulation.tick())) : std::nullopt;
}

} // namespace muster
