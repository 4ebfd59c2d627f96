// A question about an agent, as people type it:
//
//   team = 1 and speed < 0.2 and state = moving
//   event = died and archetype = "old guard" or id = 212
#pragma once

#include "core/analysis/agent_fields.h"
#include "core/analysis/events.h"

namespace muster {

class Condition {
public:
    /// A number alone is an id. Throws InputError, which says what was not understood.
    Condition(std::string_view text, const Scenario& scenario);

    /// `events` are the tick's, in id order.
    bool holdsFor(const AgentPose& pose, std::span<const AgentEvent> events = {}) const;

    bool asksForEvents() const;
    /// Whether stored frames are enough to judge it.
    bool needsOnlyFrames() const;

private:
    enum class Relation : std::uint8_t { AtMost, AtLeast, Differs, Equals, Below, Above };

    struct Clause {
        /// Empty for a clause about events.
        std::optional<AgentField> field;
        Relation relation{};
        double value = 0;

        bool holdsFor(const AgentPose& pose, std::span<const AgentEvent> events) const;
    };

    static Clause parseClause(std::string_view text, const Scenario& scenario);

    /// It holds if all clauses of any one of these do.
    std::vector<std::vector<Clause>> alternatives_;
};

} // namespace muster
