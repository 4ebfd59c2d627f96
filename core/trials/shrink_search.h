// The state of a shrink: the least scenario so far, and the trials that try to better it.
//
// The agents that the incident happened to are its suspects. A trial counts only if it happens to one of
// them, so that a shrink does not slide to another incident of the same kind. They are the draft's selection,
// which edits keep in step as ids shift.
#pragma once

#include "core/authoring/draft.h"
#include "core/bake/bake.h"
#include "core/trials/parallel_runs.h"
#include "core/trials/sighting.h"

#include <mutex>

namespace muster {

/// How long to wait for an incident that took `ticks` to show, once something has changed.
Tick patienceFor(Tick ticks, int tickRate);

ObjectSet agentSetOf(std::span<const AgentId> agents);

class ShrinkSearch {
public:
    /// A scenario that has the incident.
    struct Reproduction {
        std::shared_ptr<const Battle> battle;
        ObjectSet suspects;
        Sighting sighting;
    };

    /// No trial runs past `lastTick`.
    ShrinkSearch(IncidentKind kind, Tick lastTick, TrialOptions options);

    /// Makes `draft` the best if it has the incident. Throws InputError if it cannot be baked or run.
    bool startFrom(Draft draft);

    /// Tries `count` edits of the best, and keeps the first after which the incident shows. Spare threads
    /// try later ones meanwhile, which cannot change the answer. Returns its index.
    std::optional<std::size_t> keepFirst(std::size_t count,
                                         const std::function<void(std::size_t index, Draft&)>& edit);

    const Reproduction& best() const { return best_; }
    const Scenario& scenario() const { return best_.battle->scenario; }
    std::size_t trials() const { return trials_; }
    /// Of one that fails, in agents times simulated seconds.
    double costOfATrial() const;

private:
    Tick trialLength() const;
    bool isWorthATrial(const Draft& draft) const;
    std::shared_ptr<const Battle> battleOf(Scenario scenario);
    std::optional<Reproduction> runTrial(Draft draft, Tick lastTick, int threads,
                                         const std::function<bool()>& givesUp);

    IncidentKind kind_;
    Tick lastTick_;
    TrialOptions options_;
    Reproduction best_;
    std::size_t trials_ = 0;
    /// One baker serves all threads, as each map differs from the last in a few tiles only.
    std::mutex baking_;
    Baker baker_;
    Workers bakeWorkers_;
};

} // namespace muster
