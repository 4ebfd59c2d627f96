#include "tests/benchmarks/contender.h"

#include "tests/benchmarks/detour_crowd.h"
#include "tests/scenes/battle.h"

#ifdef MUSTER_WITH_RVO
#include "tests/benchmarks/rvo_crowd.h"
#endif

namespace muster::bench {
namespace {

template <typename Crowd>
Contender peer(const char* name, const std::shared_ptr<Crowd>& crowd) {
    return {.name = name,
            .step = [crowd] { crowd->step(); },
            .positions = [crowd] { return crowd->positions(); }};
}

} // namespace

Contender musterOn(Scenario scenario, MathMode math, const RunOptions& options) {
    scenario.sim.math = math;
    const std::shared_ptr<const Battle> battle = scenes::battleOf(std::move(scenario));
    const std::shared_ptr<Simulation> run = Simulation::create(battle, options);
    return {.name = math == MathMode::Float ? "Muster, float" : "Muster, fixed",
            .step = [run] { run->step(); },
            .positions = [run] { return scenes::positionsIn(*run); },
            .simulation = run,
            .again = [battle](const RunOptions& how) { return Simulation::create(battle, how); }};
}

Hash checkedHash(const Contender& contender) {
    const std::unique_ptr<Simulation> twin = contender.again({.threads = 3});
    while (twin->tick() < contender.simulation->tick()) {
        twin->step();
    }
    if (twin->hash() != contender.simulation->hash()) {
        throw std::runtime_error(contender.name + " has another hash on three threads");
    }
    return twin->hash();
}

std::vector<Contender> peersOn(const Scenario& scenario, [[maybe_unused]] Vec2d via) {
    std::vector<Contender> peers;
    if (scenario.agents.size() <= DetourCrowd::maxAgents) {
        peers.push_back(peer("DetourCrowd, low", std::make_shared<DetourCrowd>(scenario)));
    }
#ifdef MUSTER_WITH_RVO
    peers.push_back(peer("RVO2", std::make_shared<RvoCrowd>(scenario, via)));
#endif
    return peers;
}

void takeTurns(std::span<Contender> contenders, Tick ticks) {
    // Long enough that each runs with its own data in the cache.
    constexpr Tick ticksPerTurn = 10;
    for (Tick done = 0; done < ticks; done += ticksPerTurn) {
        for (Contender& contender : contenders) {
            contender.stopwatch.time([&] {
                for (Tick tick = done; tick < std::min(done + ticksPerTurn, ticks); ++tick) {
                    contender.step();
                }
            });
        }
    }
}

} // namespace muster::bench
