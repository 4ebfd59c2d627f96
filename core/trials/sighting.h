// Watches a run until one kind of incident shows in it.
#pragma once

#include "core/analysis/incident_finder.h"
#include "core/trials/run_source.h"

namespace muster {

struct Sighting {
    Tick began = 0;
    /// When it was detected, rounded up to a whole second or to the last tick watched.
    Tick seen = 0;
    /// How many agents the run had then.
    std::size_t population = 0;
    /// Those that count, and have taken part by then. In id order.
    std::vector<AgentId> agents{};
};

class IncidentWatch {
public:
    /// Only the agents for which `counts` holds are looked at. It keeps the reference.
    IncidentWatch(const RunSource& source, int threads, IncidentKind kind,
                  std::function<bool(AgentId)> counts);

    /// Runs on until it shows. Empty if it has not by `lastTick`, or once `givesUp` says so.
    std::optional<Sighting> await(Tick lastTick, const std::function<bool()>& givesUp);
    /// Runs on to `lastTick`, whatever shows.
    void runTo(Tick lastTick, const std::function<bool()>& givesUp);

    /// As of the tick reached.
    std::optional<Sighting> sighting() const;
    /// Of the incidents so far, whoever took part.
    std::vector<IncidentKind> kindsSeen() const;

private:
    const RunSource& source_;
    std::unique_ptr<Simulation> simulation_;
    IncidentKind kind_;
    std::function<bool(AgentId)> counts_;
    IncidentFinder finder_;
};

} // namespace muster
