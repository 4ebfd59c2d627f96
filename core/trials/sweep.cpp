#include "core/trials/sweep.h"

#include "core/bake/bake.h"
#include "core/trials/winner.h"

#include <mutex>

namespace muster {
namespace {

/// Runs are handed out in order, so those of one point mostly share a bake.
class BattleSource {
public:
    BattleSource(const Battle& base, const SweepPlan& plan)
        : base_(base), plan_(plan), map_(base.scenario.map), world_(base.world) {}

    Battle battleOf(std::size_t run) {
        Scenario scenario = plan_.scenarioOf(base_.scenario, run);
        const std::scoped_lock lock(mutex_);
        if (scenario.map != map_) {
            world_ = std::make_shared<const World>(baker_.bake(scenario.map));
            map_ = scenario.map;
        }
        return {std::move(scenario), world_};
    }

private:
    const Battle& base_;
    const SweepPlan& plan_;
    std::mutex mutex_;
    Baker baker_;
    MapSpec map_;
    std::shared_ptr<const World> world_;
};

std::optional<RunResult> runToEnd(Battle battle, Tick ticks, const TrialOptions& options) {
    const auto simulation =
        Simulation::create(std::make_shared<Battle>(std::move(battle)), {.threads = options.threads});
    while (simulation->tick() < ticks && !simulation->outcome()) {
        if (options.stop.stop_requested()) {
            return std::nullopt;
        }
        simulation->step();
    }
    RunResult result{winnersOf(*simulation), simulation->tick(), toHex(simulation->hash()), {}};
    for (const TeamReport& team : simulation->results().teams) {
        result.alive[team.team] = team.alive;
    }
    return result;
}

} // namespace

Battle battleOf(const Battle& base, const SweepPlan& plan, std::size_t run) {
    return BattleSource(base, plan).battleOf(run);
}

void runSweep(const Battle& base, const SweepPlan& plan, std::span<const std::size_t> wanted,
              const TrialOptions& options,
              const std::function<void(std::size_t run, const RunResult&)>& finished) {
    BattleSource source(base, plan);
    std::mutex reporting;
    runInParallel(wanted.size(), options, [&](std::size_t nth, const TrialOptions& own) {
        if (const auto result = runToEnd(source.battleOf(wanted[nth]), plan.ticks, own)) {
            const std::scoped_lock lock(reporting);
            finished(wanted[nth], *result);
        }
    });
}

} // namespace muster
