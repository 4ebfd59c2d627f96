// A run that follows another up to some tick, and then goes its own way.
#pragma once

#include "core/scenario/schema.h"
#include "core/timeline/timeline.h"

namespace muster {

struct Retuning {
    ArchetypeId archetype{};
    /// "move.speed"
    std::string path;
    Value value;
    /// For this team's agents alone.
    std::optional<TeamId> team = std::nullopt;
};

struct Fork {
    /// The last tick that the two runs share.
    Tick tick = 0;
    /// These take effect together, after that tick.
    std::vector<Retuning> fields;
    /// On top of the other run's, and all after that tick.
    CommandsByTick commands;
};

/// Throws InputError for a value that a run cannot take.
Command fieldCommandOf(const Retuning& change, const Scenario& scenario);

/// Archetypes that inherit a field follow. A scenario has no place for one team's own fields, so it leaves
/// those out. Throws InputError for a value that the scenario cannot take.
Scenario withChanges(Scenario scenario, std::span<const Retuning> fields);

/// A timeline from the fork's tick on, in which its fields are field commands of the next. `base` must be at
/// that tick, and is not changed. Throws InputError.
Timeline branchOff(const Timeline& base, const Fork& fork, std::size_t budgetBytes,
                   const RunOptions& options = {});

} // namespace muster
