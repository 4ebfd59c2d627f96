#include "core/analysis/explanation.h"

#include "core/analysis/fight_wording.h"
#include "core/analysis/sections.h"
#include "core/base/spelling.h"

#include <fmt/format.h>

namespace muster {
namespace {

struct SectionKind {
    void (*explain)(const MoveRecord&, SectionWriter&) = nullptr;
    /// The keys of the values that it hands on.
    std::vector<std::string_view> outputs{};
    /// The archetype fields that matter most to it.
    std::vector<std::string_view> settings{};
};

std::string_view turningFieldOf(MoveModel model) {
    switch (model) {
    case MoveModel::Creature:
        return "move.turnRate";
    case MoveModel::Vehicle:
        return "vehicle.turnRadius";
    case MoveModel::Aircraft:
        return "aircraft.turnRadius";
    }
    return {};
}

SectionKind kindOf(Section section, MoveModel model) {
    switch (section) {
    case Section::Distance:
        return {explainDistance, {"distance"}, {"move.acceptanceRadius"}};
    case Section::Direction:
        return {explainDirection,
                {"direction", "distanceLeft", "stopCondition"},
                {"navigation.mode", "navigation.reactionTime"}};
    case Section::MoveState:
        return {explainState, {"state", "justFinished", "waiting"}, {"move.enabled"}};
    case Section::Speed:
        return {explainSpeed, {"speed", "braking"}, {"move.speed", "move.deceleration", "move.slowImmunity"}};
    case Section::Velocity:
        return {explainVelocity, {"wantedVelocity"}, {"move.airControl"}};
    case Section::Launch:
        return {explainLaunch, {"addedVelocity", "countdown"}, {"move.launchImmunity"}};
    case Section::Avoidance:
        return {explainAvoidance,
                {"preferredVelocity", "solvedVelocity", "allLinesMet"},
                {"avoidance.solver", "avoidance.horizon", "avoidance.neighbors", "traffic.keepRight",
                 "traffic.queue", "traffic.giveWay"}};
    case Section::Collision:
        return {explainCollision,
                {"correctedStep"},
                {"collider.radius", "collision.iterations", "collision.stiffness", "collision.softness"}};
    case Section::Pressure:
        return {explainPressure, {"pressure"}, {"pressure.repulsion", "pressure.relief"}};
    case Section::Yaw:
        return {explainYaw,
                {"yaw", "turnRate", "limitedVelocity", "steeringAngle", "gear"},
                {"move.acceleration", "move.grip", turningFieldOf(model)}};
    case Section::Tilt:
        return {explainTilt,
                {"position", "velocity", "tilt", "events"},
                {"tilt.ground", "tilt.lean", "tilt.bank"}};
    }
    return {};
}

/// `write(section, kind, writer)` fills each section.
void writeSections(Explanation& explanation, MoveModel model, const auto& write) {
    for (const Section each : enumValues<Section>) {
        const SectionKind kind = kindOf(each, model);
        ExplainedSection& section = explanation.sections[indexOf(each)];
        section.number = numberOf(each);
        section.name = enumName(each);
        SectionWriter writer(section);
        write(each, kind, writer);
        for (ExplainedValue& value : section.values) {
            value.isOutput = std::ranges::count(kind.outputs, value.key) > 0;
        }
    }
}

/// What it is doing, and then how it moved.
std::string summarize(const AgentRecord& record, const Judgement& judgement) {
    // Seconds for which a note is news. It stays so while the agent has a modifier.
    constexpr double recent = 3;

    const BehaviorRecord& decision = record.decision;
    std::string asides;
    if (record.direction.blocker && !decision.breaching) {
        asides += "; " + describeBlocker(*record.direction.blocker);
    }
    if (const std::optional<LinkRecord>& link = record.direction.link;
        link && link->stage == LinkRecord::Stage::Approaches) {
        asides += "; " + describeLink(*link);
    }
    if (decision.note && (decision.note->secondsAgo < recent || decision.modifiers)) {
        asides += "; " + describeNote(*decision.note);
    }
    const BehaviorSpec spec = specOf(decision.behavior);
    if (spec.ordinary && !decision.target) {
        return sentence(judgement.clause + asides);
    }
    // That it stands goes without saying for one who strikes, sleeps, or is in its place.
    const bool isInPlace = decision.behavior == Behavior::Cooldown || spec.goalKind == GoalKind::Slot;
    const bool meansToStand =
        record.direction.halt == Halt::ToldToStand ||
        (isInPlace && record.direction.halt == Halt::None && !record.direction.unreachable);
    if (meansToStand && !judgement.section && !wantsToMove(record) && !coasts(record)) {
        return sentence(describeActivity(decision) + asides);
    }
    return sentence(describeActivity(decision)) + ' ' + sentence(judgement.clause + asides);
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
            key += wordStarts ? upperCase(letter) : lowerCase(letter);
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
    explanation.summary = summarize(record, judgement);
    explanation.position = record.position;
    writeSections(explanation, record.model,
                  [&](Section section, const SectionKind& kind, SectionWriter& out) {
                      explanation.sections[indexOf(section)].settings = kind.settings;
                      if (section == Section::Distance) {
                          explainDecision(record.decision, out);
                      }
                      if (section == Section::Distance && record.updateRate) {
                          out.addCount("Logic level", record.updateRate->level);
                          out.add("Significance", record.updateRate->significance);
                      }
                      if (record.moved && !coasts(record)) {
                          kind.explain(record, out);
                      } else if (const auto& link = record.direction.link;
                                 link && isOnLink(record) && section == Section::Direction) {
                          out.say(describeLink(*link));
                          explainLink(*link, out);
                      } else {
                          const std::string reason =
                              record.moved ? whyCoasting(record) : std::string(whyStanding(record));
                          out.say("skipped: " + reason);
                          out.addName("Skipped because", reason);
                      }
                  });
    const std::array<double, sectionCount> effects = effectsOf(record);
    for (std::size_t index = 0; index < sectionCount; ++index) {
        explanation.sections[index].effect = effects[index];
    }
    explanation.record = std::move(record);
    return explanation;
}

Explanation explainSpawn(const AgentPose& pose) {
    Explanation explanation;
    explanation.agent = pose.id;
    explanation.summary = "It has just spawned. Its first move is at tick 1.";
    explanation.position = pose.position;
    writeSections(explanation, {}, [](Section /*section*/, const SectionKind& /*kind*/, SectionWriter& out) {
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
