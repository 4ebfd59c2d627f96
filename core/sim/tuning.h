// The fields that commands have changed, as part of a run's state.
//
// A run plays a *tuned* copy of its scenario. In that, the archetypes have the changes that are for all, and
// after them comes a copy of an archetype for each team that has changes of its own. Agents' fragments count
// in that longer list. Commands, and all that a run reports, use the scenario's own ids.
#pragma once

#include "core/scenario/scenario.h"

namespace muster {

struct FieldChange {
    ArchetypeId archetype{};
    std::optional<TeamId> team;
    std::vector<char> path;
    /// In JSON.
    std::vector<char> value;

    bool operator==(const FieldChange&) const = default;

    static constexpr void describeState(auto& field) {
        field(&FieldChange::archetype, "archetype");
        field(&FieldChange::team, "team");
        field(&FieldChange::path, "path");
        field(&FieldChange::value, "value");
    }
};

struct TeamVariant {
    ArchetypeId archetype{};
    TeamId team{};

    bool operator==(const TeamVariant&) const = default;

    static constexpr void describeState(auto& field) {
        field(&TeamVariant::archetype, "archetype");
        field(&TeamVariant::team, "team");
    }
};

struct Tuning {
    /// In the order given. A later one for all also replaces a team's own value.
    std::vector<FieldChange> changes;
    /// It only grows, so no id changes.
    std::vector<TeamVariant> variants;

    /// Past the limit of variants, a change for one more team does nothing.
    void add(FieldChange change, const Scenario& authored);

    /// The id in the tuned scenario that such an agent has.
    ArchetypeId variantOf(ArchetypeId archetype, TeamId team, const Scenario& authored) const;

    /// Throws InputError, with no file, for a change that no command could have made.
    Scenario appliedTo(Scenario authored) const;

    bool operator==(const Tuning&) const = default;

    static constexpr void describeState(auto& field) {
        field(&Tuning::changes, "changes");
        field(&Tuning::variants, "variants");
    }
};

} // namespace muster
