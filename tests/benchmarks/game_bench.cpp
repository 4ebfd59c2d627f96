// What a game pays, through muster.h, to steer a crowd itself and to draw it.
#include "core/pack/pack.h"
#include "tests/benchmarks/benchmark.h"
#include "tests/benchmarks/stopwatch.h"
#include "tests/benchmarks/targets.h"
#include "tests/scenes/battle.h"
#include "tests/scenes/field.h"

#include <fmt/format.h>
#include <muster/muster.h>

#include <numeric>

namespace muster::bench {
namespace {

void expectOk(muster_result result) {
    if (result != MUSTER_OK) {
        throw std::runtime_error(muster_last_error());
    }
}

/// A simulation of a pack, driven through muster.h.
class FieldGame {
public:
    FieldGame(const std::string& packBytes, const Options& options) {
        muster_pack pack{};
        expectOk(muster_load_pack_from_memory(packBytes.data(), packBytes.size(), &pack));
        muster_sim_def def = muster_default_sim_def();
        def.threads = options.run.threads;
        expectOk(muster_create_sim(pack, &def, &sim));
        expectOk(muster_destroy_pack(pack));
    }
    ~FieldGame() { muster_destroy_sim(sim); }
    FieldGame(const FieldGame&) = delete;
    FieldGame& operator=(const FieldGame&) = delete;

    std::span<const muster_agent_info> agents() const {
        const muster_agent_info* infos = nullptr;
        std::size_t count = 0;
        expectOk(muster_read_agents(sim, &infos, &count));
        return {infos, count};
    }

    /// With no `steer`, it is a plain tick.
    void timeStep(const muster_steer_def* steer) {
        stopwatch.time([&] {
            expectOk(steer != nullptr ? muster_steer_agents(sim, steer) : MUSTER_OK);
            expectOk(muster_step(sim));
        });
    }

    muster_sim sim{};
    Stopwatch stopwatch;
};

/// The three runs take turns, so that the machine's noise falls on them alike.
void runOwnAi(const Options& options) {
    Scenario scenario = scenes::field(options.agents.value_or(10'000));
    scenario.sim.math = options.math.value_or(MathMode::Float);
    const std::string direct = packBytes(*scenes::battleOf(scenario), {});
    scenario.archetypes.front().navigation.mode = NavigationMode::AStar;
    FieldGame plain(direct, options);
    FieldGame byVelocity(direct, options);
    FieldGame byGoal(packBytes(*scenes::battleOf(scenario), {}), options);

    const std::vector<muster_agent_info> start(plain.agents().begin(), plain.agents().end());
    std::vector<muster_agent> ids(start.size());
    std::iota(ids.begin(), ids.end(), 0);
    std::vector<muster_vec2> velocities(ids.size());
    std::vector<muster_vec3> goals(ids.size());
    std::vector<float> transforms(ids.size() * 7);
    const muster_steer_def velocityDef{.size = sizeof velocityDef,
                                       .reserved = 0,
                                       .agents = ids.data(),
                                       .agent_count = ids.size(),
                                       .velocities = velocities.data(),
                                       .goals = nullptr,
                                       .speeds = nullptr,
                                       .yaws = nullptr};
    muster_steer_def goalDef = velocityDef;
    goalDef.velocities = nullptr;
    goalDef.goals = goals.data();
    const muster_transform_buffer buffer{sizeof buffer, MUSTER_AXES_UNITY, transforms.data(), &transforms[3],
                                         nullptr,       7 * sizeof(float), ids.size(),        {}};

    Stopwatch reading;
    const Tick ticks = options.ticks.value_or(300);
    for (Tick tick = 0; tick < ticks; ++tick) {
        // Each sways a little, so that no command repeats the last.
        const double sway = 0.1 * std::sin(tick * 0.1);
        for (std::size_t nth = 0; nth < ids.size(); ++nth) {
            const muster_vec3 goal = start[nth].goal;
            const Vec2d way = unit(Vec2d{goal.x - start[nth].position.x, goal.y - start[nth].position.y}) *
                              scenario.archetypes.front().move.speed;
            velocities[nth] = {way.x + sway, way.y};
            goals[nth] = {goal.x + sway, goal.y, MUSTER_GROUND};
        }
        byVelocity.timeStep(&velocityDef);
        byGoal.timeStep(&goalDef);
        plain.timeStep(nullptr);
        std::size_t count = 0;
        reading.time([&] { expectOk(muster_write_transforms(plain.sim, 0.5, &buffer, &count)); });
    }
    for (const FieldGame* game : {&plain, &byVelocity, &byGoal}) {
        fmt::print("{:.2f} ms a tick, and {} of {} are moving at the end\n", game->stopwatch.wallMs() / ticks,
                   std::ranges::count_if(game->agents(),
                                         [](const muster_agent_info& agent) {
                                             return std::hypot(agent.velocity.x, agent.velocity.y) > 1;
                                         }),
                   ids.size());
    }
    const double plainMs = plain.stopwatch.wallMs();
    noteTarget({"a velocity each in every tick, against a plain tick",
                byVelocity.stopwatch.wallMs() / plainMs, Bound::AtMost, 1.15});
    noteTarget({"a goal each by A* in every tick, against the same", byGoal.stopwatch.wallMs() / plainMs,
                Bound::AtMost, 2});
    noteTarget({"reading their transforms, as a share of a tick", 100 * reading.wallMs() / plainMs,
                Bound::AtMost, 4, "%"});
}

const bool ownAiAdded =
    addBenchmark({"game", "plain ticks, ticks with a velocity each, and ticks with a goal each", runOwnAi});

} // namespace
} // namespace muster::bench
