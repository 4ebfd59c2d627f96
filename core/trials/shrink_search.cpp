#include "core/trials/shrink_search.h"

#include <atomic>

namespace muster {
namespace {

/// The ids of spawned agents follow from all that spawners made before them, so a change to a spawner loses
/// track of who was who. Placing a wave does not.
bool renumbersSpawned(const Scenario& before, const Scenario& after) {
    return after.spawners != before.spawners && after.agents.size() <= before.agents.size();
}

} // namespace

Tick patienceFor(Tick ticks, int tickRate) {
    // Most trials fail, and run for all of this time. With less, an incident that a cut only delays is lost.
    constexpr std::int64_t factor = 2;
    constexpr std::int64_t spareSeconds = 10;
    return static_cast<Tick>(std::min<std::int64_t>(factor * ticks + spareSeconds * tickRate, INT32_MAX / 2));
}

ShrinkSearch::ShrinkSearch(IncidentKind kind, Tick lastTick, TrialOptions options)
    : kind_(kind),
      lastTick_(lastTick),
      options_(std::move(options)),
      bakeWorkers_(std::min(options_.threads, availableThreads())) {}

bool ShrinkSearch::startFrom(Draft draft) {
    ++trials_;
    std::optional<Reproduction> reproduction = runTrial(std::move(draft), lastTick_, options_.threads,
                                                        [this] { return options_.stop.stop_requested(); });
    if (reproduction) {
        best_ = std::move(*reproduction);
    }
    return reproduction.has_value();
}

std::optional<std::size_t> ShrinkSearch::keepFirst(std::size_t count,
                                                   const std::function<void(std::size_t, Draft&)>& edit) {
    const Tick lastTick = trialLength();
    std::mutex keeping;
    std::atomic<std::size_t> first = count;
    std::optional<Reproduction> kept;
    std::vector<std::uint8_t> wasRun(count);
    runInParallel(count, options_, [&](std::size_t index, const TrialOptions& own) {
        const auto givesUp = [&] { return first < index || own.stop.stop_requested(); };
        if (givesUp()) {
            return;
        }
        Draft draft{scenario(), best_.suspects};
        edit(index, draft);
        if (!isWorthATrial(draft)) {
            return;
        }
        wasRun[index] = 1;
        try {
            std::optional<Reproduction> reproduction =
                runTrial(std::move(draft), lastTick, own.threads, givesUp);
            const std::scoped_lock lock(keeping);
            if (reproduction && index < first) {
                first = index;
                kept = std::move(reproduction);
            }
        } catch (const InputError&) {
            // A cut can leave a map that does not bake. What it took away was needed, then.
            return;
        }
    });
    trials_ += std::ranges::count(std::span(wasRun).first(std::min(first + 1, count)), 1);
    if (!kept) {
        return std::nullopt;
    }
    best_ = std::move(*kept);
    return first.load();
}

Tick ShrinkSearch::trialLength() const {
    return std::min(lastTick_, patienceFor(best_.sighting.seen, scenario().sim.tickRate));
}

double ShrinkSearch::costOfATrial() const {
    return static_cast<double>(best_.sighting.population) * trialLength() / scenario().sim.tickRate;
}

bool ShrinkSearch::isWorthATrial(const Draft& draft) const {
    const bool hasSuspect = draft.scenario.spawners.empty()
                                ? !existing(draft.scenario, draft.selected).empty()
                                : !draft.selected.empty();
    return hasSuspect && draft.scenario != scenario() && !hasErrors(checkDraft(draft.scenario));
}

std::shared_ptr<const Battle> ShrinkSearch::battleOf(Scenario scenario) {
    if (const Battle* last = best_.battle.get(); last != nullptr && last->scenario.map == scenario.map) {
        return std::make_shared<const Battle>(Battle{std::move(scenario), last->world, last->graphs});
    }
    BakeOptions options;
    options.stop = options_.stop;
    const std::scoped_lock lock(baking_);
    auto world =
        bakeWorkers_.run([&] { return std::make_shared<const World>(baker_.bake(scenario.map, options)); });
    return std::make_shared<const Battle>(Battle{std::move(scenario), std::move(world)});
}

std::optional<ShrinkSearch::Reproduction> ShrinkSearch::runTrial(Draft draft, Tick lastTick, int threads,
                                                                 const std::function<bool()>& givesUp) {
    ObjectSet suspects = std::move(draft.selected);
    const ObjectSet placedSuspects = existing(draft.scenario, suspects);
    const std::size_t placed = draft.scenario.agents.size();
    const bool anySpawnedCounts =
        best_.battle && placedSuspects != suspects && renumbersSpawned(scenario(), draft.scenario);
    const RunSource source{battleOf(std::move(draft.scenario))};
    IncidentWatch watch(source, threads, kind_, [&](AgentId agent) {
        return suspects.contains({ObjectKind::Agent, indexOf(agent)}) ||
               (anySpawnedCounts && indexOf(agent) >= placed);
    });
    std::optional<Sighting> sighting = watch.await(lastTick, givesUp);
    if (!sighting) {
        return std::nullopt;
    }
    if (anySpawnedCounts) {
        suspects = placedSuspects.with(agentSetOf(sighting->agents));
    }
    return Reproduction{source.battle, std::move(suspects), std::move(*sighting)};
}

ObjectSet agentSetOf(std::span<const AgentId> agents) {
    std::vector<ObjectId> objects;
    objects.reserve(agents.size());
    for (const AgentId agent : agents) {
        objects.push_back({ObjectKind::Agent, indexOf(agent)});
    }
    return ObjectSet(std::move(objects));
}

} // namespace muster
