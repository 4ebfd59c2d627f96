#include "core/trials/sighting.h"

#include <set>

namespace muster {

IncidentWatch::IncidentWatch(const RunSource& source, int threads, IncidentKind kind,
                             std::function<bool(AgentId)> counts)
    : source_(source), simulation_(source.begin(threads)), kind_(kind), counts_(std::move(counts)) {
    finder_.observe(*simulation_);
}

std::optional<Sighting> IncidentWatch::await(Tick lastTick, const std::function<bool()>& givesUp) {
    // Grouping the incidents is too dear for every tick.
    const int tickRate = source_.battle->scenario.sim.tickRate;
    std::optional<Sighting> found;
    do {
        runTo(std::min((simulation_->tick() / tickRate + 1) * tickRate, lastTick), givesUp);
        if (givesUp()) {
            return std::nullopt;
        }
        found = sighting();
    } while (!found && simulation_->tick() < lastTick);
    return found;
}

void IncidentWatch::runTo(Tick lastTick, const std::function<bool()>& givesUp) {
    while (simulation_->tick() < lastTick && !givesUp()) {
        source_.step(*simulation_);
        finder_.observe(*simulation_);
    }
}

std::optional<Sighting> IncidentWatch::sighting() const {
    std::set<AgentId> agents;
    Tick began = simulation_->tick();
    for (const Incident& incident : finder_.incidents()) {
        if (incident.kind == kind_ && std::ranges::any_of(incident.agents, counts_)) {
            std::ranges::copy_if(incident.agents, std::inserter(agents, agents.end()), counts_);
            began = std::min(began, incident.tick);
        }
    }
    if (agents.empty()) {
        return std::nullopt;
    }
    return Sighting{began, simulation_->tick(), simulation_->agentCount(), {agents.begin(), agents.end()}};
}

std::vector<IncidentKind> IncidentWatch::kindsSeen() const {
    std::set<IncidentKind> kinds;
    for (const Incident& incident : finder_.incidents()) {
        kinds.insert(incident.kind);
    }
    return {kinds.begin(), kinds.end()};
}

} // namespace muster
