#include "core/trials/shrink.h"

#include "core/sim/map_bounds.h"
#include "core/trials/restage.h"
#include "core/trials/shrink_search.h"
#include "core/trials/simplifications.h"

#include <fmt/format.h>

namespace muster {
namespace {

/// The ticks at which to try restaging a run, the best first. A later start loses more of how the incident
/// came about, but has less time in which to go another way. The last serves an agent that joined it late.
std::array<Tick, 4> restagingTicks(const Sighting& sighting, int tickRate) {
    constexpr int longestLeadSeconds = 3;
    return {sighting.began - longestLeadSeconds * tickRate, sighting.began - tickRate, sighting.began,
            sighting.seen};
}

std::string whyNotSeen(const ShrinkGoal& goal, std::span<const IncidentKind> kindsSeen) {
    std::vector<std::string_view> names;
    std::ranges::transform(kindsSeen, std::back_inserter(names),
                           [](IncidentKind kind) { return enumName(kind); });
    return fmt::format(
        "no \"{}\" incident happens{} within {} ticks; the run has {}{}", enumName(goal.kind),
        goal.agents.size() == 1 ? fmt::format(" to agent {}", indexOf(goal.agents.front())) : "", goal.ticks,
        names.empty() ? "none of any kind" : "these kinds: ", fmt::join(names, ", "));
}

class Shrinker {
public:
    Shrinker(const RunSource& source, const ShrinkGoal& goal, const TrialOptions& options,
             const std::function<void(double)>& progress)
        : source_(source),
          goal_(goal),
          options_(options),
          progress_(progress),
          search_(goal.kind, source.firstTick() + goal.ticks, options) {}

    std::optional<Shrunk> run() {
        const std::optional<Sighting> original = findOriginal();
        if (!original || !start(*original)) {
            return std::nullopt;
        }
        firstBulk_ = bulk();
        // One cut can make another possible, so it goes round until none is left.
        for (std::shared_ptr<const Battle> before; before != search_.best().battle;) {
            before = search_.best().battle;
            cutOnce();
        }
        return isStopped() ? std::nullopt : std::optional(result());
    }

private:
    bool isStopped() const { return options_.stop.stop_requested(); }

    std::optional<Sighting> findOriginal() const {
        const ObjectSet wanted = agentSetOf(goal_.agents);
        IncidentWatch watch(source_, options_.threads, goal_.kind, [&](AgentId agent) {
            return wanted.empty() || wanted.contains({ObjectKind::Agent, indexOf(agent)});
        });
        const auto givesUp = [this] { return isStopped(); };
        const Tick first = source_.firstTick();
        std::optional<Sighting> sighting = watch.await(first + goal_.ticks, givesUp);
        if (!sighting && !isStopped()) {
            throw InputError({}, "", whyNotSeen(goal_, watch.kindsSeen()));
        }
        if (sighting) {
            // A jam grows, and those who join it later may show it with less around them.
            const Tick patience = patienceFor(sighting->seen - first, source_.battle->scenario.sim.tickRate);
            watch.runTo(first + std::min(patience, goal_.ticks), givesUp);
            sighting->agents = watch.sighting().value().agents;
        }
        return sighting;
    }

    bool startFrom(Draft draft) {
        draft.scenario.expect.clear();
        // It is relative to the file that the scenario was read from.
        draft.scenario.schemaLink.reset();
        return search_.startFrom(std::move(draft));
    }

    /// False if it is stopped.
    bool start(const Sighting& original) {
        const ObjectSet suspects = agentSetOf(original.agents);
        if (startFrom({source_.battle->scenario, suspects})) {
            return true;
        }
        // Commands brought it about, or a save's state did.
        const std::unique_ptr<Simulation> run = source_.begin(options_.threads);
        for (const Tick tick : restagingTicks(original, source_.battle->scenario.sim.tickRate)) {
            while (run->tick() < tick && !isStopped()) {
                source_.step(*run);
            }
            if (restagedAt_ != run->tick() && !isStopped()) {
                restagedAt_ = run->tick();
                if (startFrom(restage(*run, suspects))) {
                    return true;
                }
            }
        }
        if (isStopped()) {
            return false;
        }
        throw InputError({}, "",
                         fmt::format("the \"{}\" incident at tick {} depends on commands or state that a "
                                     "scenario cannot hold, so it cannot be shrunk",
                                     enumName(goal_.kind), original.began));
    }

    /// Agents go first, since every trial is quicker for it.
    void cutOnce() {
        isMinimal_ = true;
        if (!search_.scenario().spawners.empty()) {
            const std::unique_ptr<Simulation> start =
                RunSource{search_.best().battle}.begin(options_.threads);
            search_.keepFirst(1, [&](std::size_t, Draft& draft) { placeFirstWaves(draft, *start); });
        }
        removeAllPossible(ObjectKind::Spawner);
        removeAllPossible(ObjectKind::Agent);
        for (const ObjectKind kind : enumValues<ObjectKind>) {
            if (isScript(kind) && kind != ObjectKind::Spawner) {
                removeAllPossible(kind);
            }
        }
        simplify();
        for (const ObjectKind kind : enumValues<ObjectKind>) {
            if (isMapShape(kind)) {
                removeAllPossible(kind);
            }
        }
        removeAllPossible(ObjectKind::Archetype);
    }

    bool canAfford(std::size_t trials) const {
        // Coarse cuts gain the most, and without them the largest battles could not shrink at all.
        constexpr std::size_t alwaysAffordable = 16;
        return trials <= alwaysAffordable ||
               static_cast<double>(trials) * search_.costOfATrial() <= goal_.passBudget;
    }

    /// Tries to do without all of a kind, then without each half, each quarter, and so on down to each one.
    void removeAllPossible(ObjectKind kind) {
        const auto left = [&] { return countOf(search_.scenario(), kind); };
        for (std::size_t chunk = left(); chunk > 0;
             chunk = chunk == 1 ? 0 : (std::min(chunk, left()) + 1) / 2) {
            if (!canAfford((left() + chunk - 1) / chunk)) {
                isMinimal_ = false;
                return;
            }
            for (std::size_t from = 0; from < left();) {
                const auto removeChunk = [&](std::size_t nth, Draft& draft) {
                    std::vector<ObjectId> objects;
                    const std::size_t begin = from + nth * chunk;
                    for (std::size_t index = begin; index < std::min(begin + chunk, left()); ++index) {
                        objects.push_back({kind, static_cast<std::uint32_t>(index)});
                    }
                    removeObjects(draft, ObjectSet(std::move(objects)));
                };
                const auto removed = search_.keepFirst((left() - from + chunk - 1) / chunk, removeChunk);
                from = removed ? from + *removed * chunk : left();
                reportProgress();
            }
        }
    }

    void simplify() {
        for (std::size_t from = 0;;) {
            const std::vector<Edit> edits =
                simplificationsOf(search_.scenario(), mapBoundsOf(*search_.best().battle->world));
            const auto kept =
                search_.keepFirst(edits.size() - std::min(from, edits.size()),
                                  [&](std::size_t nth, Draft& draft) { edits[from + nth](draft); });
            if (!kept) {
                return;
            }
            from += *kept;
            reportProgress();
        }
    }

    /// On a logarithmic scale, as each halving takes about as many trials.
    double bulk() const {
        const ScenarioSize size = sizeOf(search_.scenario());
        return std::log1p(static_cast<double>(size.agents + size.shapes + size.orders));
    }

    void reportProgress() const {
        if (progress_) {
            progress_(1 - bulk() / firstBulk_);
        }
    }

    Shrunk result() const {
        const ShrinkSearch::Reproduction& best = search_.best();
        Shrunk shrunk{*best.battle, best.sighting.began, best.sighting.agents.front(),
                      restagedAt_,  search_.trials(),    isMinimal_};
        // Long enough that a change which only delays the incident does not pass.
        const int tickRate = search_.scenario().sim.tickRate;
        const double seconds =
            std::ceil(static_cast<double>(patienceFor(best.sighting.seen, tickRate)) / tickRate);
        shrunk.battle.scenario.expect = {
            {.kind = ExpectationKind::NoIncident, .by = seconds, .incident = goal_.kind}};
        return shrunk;
    }

    const RunSource& source_;
    const ShrinkGoal& goal_;
    const TrialOptions& options_;
    const std::function<void(double)>& progress_;
    ShrinkSearch search_;
    std::optional<Tick> restagedAt_;
    bool isMinimal_ = true;
    double firstBulk_ = 1;
};

} // namespace

ScenarioSize sizeOf(const Scenario& scenario) {
    ScenarioSize size{.agents = scenario.agents.size(), .orders = scenario.orders.size()};
    for (const Spawner& spawner : scenario.spawners) {
        size.agents += static_cast<std::size_t>(spawner.count) * spawner.waves;
    }
    for (const ObjectKind kind : enumValues<ObjectKind>) {
        size.shapes += isMapShape(kind) ? countOf(scenario, kind) : 0;
    }
    return size;
}

std::optional<Shrunk> shrink(const RunSource& source, const ShrinkGoal& goal, const TrialOptions& options,
                             const std::function<void(double)>& progress) {
    try {
        return Shrinker(source, goal, options, progress).run();
    } catch (const BakeCancelled&) {
        return std::nullopt;
    }
}

} // namespace muster
