// Cuts a battle down to the least in which an incident still happens, by delta debugging: take something
// away, run what is left, and keep the change if the incident shows.
#pragma once

#include "core/trials/parallel_runs.h"
#include "core/trials/run_source.h"

namespace muster {

struct ShrinkGoal {
    IncidentKind kind{};
    /// It must show within this many, from the run's first.
    Tick ticks = 0;
    /// It must happen to one of these. With none: to one of those that it happens to first.
    std::vector<AgentId> agents{};
    /// In agents times simulated seconds: the most that one pass of fine cuts over a list may cost. This is
    /// about a minute of one core. An incident that any cut scatters would otherwise take a trial for each
    /// agent.
    double passBudget = 2e6;
};

/// How much there is to a scenario.
struct ScenarioSize {
    /// Placed, and in all of the spawners' waves.
    std::size_t agents = 0;
    /// Walls, gates, areas and all else that is drawn on the map.
    std::size_t shapes = 0;
    std::size_t orders = 0;

    bool operator==(const ScenarioSize&) const = default;
};

ScenarioSize sizeOf(const Scenario& scenario);

struct Shrunk {
    /// Its one expectation is that the incident does not happen, so it fails until the cause is mended.
    Battle battle;
    /// Of the incident in that battle: when it begins, and the lowest id that takes part.
    Tick tick = 0;
    AgentId agent{};
    /// The tick of the source's run that it starts from, if the source's scenario alone lacks the incident.
    std::optional<Tick> restagedAt;
    /// How many scenarios were run, not counting those that spare threads ran in vain.
    std::size_t trials = 0;
    /// Whether every single cut was tried. If not, the finest were past the budget.
    bool isMinimal = true;
};

/// The same on any number of threads, and empty if it is stopped. `progress` is told a rough share that is
/// done. Throws InputError, with no file, if the incident does not happen or no scenario can be found for it.
std::optional<Shrunk> shrink(const RunSource& source, const ShrinkGoal& goal,
                             const TrialOptions& options = {},
                             const std::function<void(double)>& progress = {});

} // namespace muster
