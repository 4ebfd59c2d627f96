// The summary and values of each of the eleven sections.
#pragma once

#include "core/analysis/explanation.h"

namespace muster {

/// Writes one section.
class SectionWriter {
public:
    explicit SectionWriter(ExplainedSection& section) : section_(section) {}

    void say(std::string clause) { section_.summary = sentence(std::move(clause)); }

    /// The key is the label in camelCase.
    void add(std::string_view label, decltype(ExplainedValue::value) value, Unit unit = Unit::None);
    void addName(std::string_view label, std::string_view name) { add(label, std::string(name)); }
    void addCount(std::string_view label, std::size_t count) { add(label, static_cast<std::int64_t>(count)); }
    /// Makes the last value a link to that agent.
    void link(AgentId agent) { section_.values.back().agent = agent; }

private:
    ExplainedSection& section_;
};

/// The behaviour and its target, which section 1 opens with.
void explainDecision(const BehaviorRecord& decision, SectionWriter& out);
/// A clause, such as: it goes round "wall" 12
std::string describeBlocker(const Blocker& blocker);
/// A clause, such as: it queues for ladder 2, behind 7 others
std::string describeLink(const LinkRecord& link);
bool isOnLink(const MoveRecord& record);
/// The values that say the same.
void explainLink(const LinkRecord& link, SectionWriter& out);
/// A clause, such as: "fireball" (blast) has just touched it
std::string describeNote(const NoteRecord& note);
/// A clause that says what kind of route it follows, and why. `authored` is its archetype's mode.
std::string whyThisRoute(const MoveRecord& record, NavigationMode authored);

void explainDistance(const MoveRecord& record, SectionWriter& out);
void explainDirection(const MoveRecord& record, SectionWriter& out);
void explainState(const MoveRecord& record, SectionWriter& out);
void explainSpeed(const MoveRecord& record, SectionWriter& out);
void explainVelocity(const MoveRecord& record, SectionWriter& out);
void explainLaunch(const MoveRecord& record, SectionWriter& out);
void explainAvoidance(const MoveRecord& record, SectionWriter& out);
void explainCollision(const MoveRecord& record, SectionWriter& out);
void explainPressure(const MoveRecord& record, SectionWriter& out);
void explainYaw(const MoveRecord& record, SectionWriter& out);
void explainTilt(const MoveRecord& record, SectionWriter& out);

/// Clauses that both a section and the whole move's summary use.
std::string_view whyHalted(const DirectionRecord& direction);
/// "yields 80% to agent 212"
std::string avoiding(const MoveRecord& record, std::optional<AgentId> agent);

/// What changed a velocity most, and by how much in m/s.
struct Influence {
    std::string clause;
    double size = 0;
};

Influence trafficInfluence(const MoveRecord& record);
Influence solverInfluence(const MoveRecord& record);
Influence collisionInfluence(const MoveRecord& record);

} // namespace muster
