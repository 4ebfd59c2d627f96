// Finds incidents by watching a run. It only looks, and needs nothing set up beforehand. docs/debugging.md
// says what counts as each kind.
#pragma once

#include "core/analysis/agent_history.h"
#include "core/analysis/incident.h"
#include "core/sim/simulation.h"

#include <map>

namespace muster {

class SampleGrid;

class IncidentFinder {
public:
    /// Call for consecutive ticks, starting at any. It works on the simulation's threads.
    void observe(const Simulation& simulation);

    /// In order of time. Those that still go on end at the last tick observed.
    std::vector<Incident> incidents() const { return groupIncidents(parts_, tickRate_); }

    /// The living at the last survey. There are three a second, and one at each whole second.
    std::span<const AgentSample> samples() const { return samples_; }

private:
    /// One agent's part in an incident, as this tick shows it.
    struct Finding {
        IncidentKind kind{};
        AgentId agent{};
        Tick since = 0;
        Vec3<float> position;
    };

    void findLost(const Simulation& simulation);
    void followSteps(const Simulation& simulation);
    void survey(const Simulation& simulation);
    void findCutOff(const Simulation& simulation);
    void findStuck(const SampleGrid& grid, std::span<const AgentSample* const> anchored);
    void findOverlaps(const SampleGrid& grid);
    void report(const Finding& finding);

    bool isUnreachableNow(AgentId agent) const;
    Tick ticksIn(double seconds) const { return static_cast<Tick>(std::ceil(seconds * tickRate_)); }

    int tickRate_ = 1;
    Tick now_ = 0;
    Vec3d origin_;
    std::vector<AgentSample> samples_;
    /// Both by an agent's index.
    std::vector<StepHistory> steps_;
    std::vector<ProgressHistory> histories_;
    std::vector<AgentIncident> parts_;
    /// Each agent's latest part of each kind.
    std::map<std::pair<AgentId, IncidentKind>, std::size_t> latestParts_;
};

} // namespace muster
