#include "core/trials/sweep.h"

#include "core/bake/bake.h"
#include "core/trials/winner.h"

#include <future>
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

std::optional<RunResult> runToEnd(Battle battle, Tick ticks, int threads, const std::stop_token& stop) {
    const auto simulation =
        Simulation::create(std::make_shared<Battle>(std::move(battle)), {.threads = threads});
    while (simulation->tick() < ticks && !simulation->outcome()) {
        if (stop.stop_requested()) {
            return std::nullopt;
        }
        simulation->step();
    }
    RunResult result{winnerOf(*simulation), simulation->tick(), toHex(simulation->hash()), {}};
    for (const TeamReport& team : simulation->results().teams) {
        result.alive[team.team] = team.alive;
    }
    return result;
}

} // namespace

Battle battleOf(const Battle& base, const SweepPlan& plan, std::size_t run) {
    return BattleSource(base, plan).battleOf(run);
}

// A run on each thread beats all threads on each run, since part of every tick is serial.
void runSweep(const Battle& base, const SweepPlan& plan, std::span<const std::size_t> wanted,
              const SweepOptions& options,
              const std::function<void(std::size_t run, const RunResult&)>& finished) {
    const std::size_t threads = options.threads > 0 ? options.threads : availableThreads();
    const std::size_t lanes = std::min(threads, wanted.size());
    BattleSource source(base, plan);
    std::stop_source stop;
    const std::stop_callback cancelled(options.stop, [&] { stop.request_stop(); });
    std::atomic<std::size_t> next = 0;
    std::mutex reporting;
    const auto work = [&] {
        try {
            for (std::size_t at = next++; at < wanted.size() && !stop.stop_requested(); at = next++) {
                if (const auto result = runToEnd(source.battleOf(wanted[at]), plan.ticks,
                                                 static_cast<int>(threads / lanes), stop.get_token())) {
                    const std::scoped_lock lock(reporting);
                    finished(wanted[at], *result);
                }
            }
        } catch (...) {
            stop.request_stop();
            throw;
        }
    };
    std::vector<std::future<void>> running(lanes);
    std::ranges::generate(running, [&] { return std::async(std::launch::async, work); });
    std::ranges::for_each(running, &std::future<void>::get);
}

} // namespace muster
