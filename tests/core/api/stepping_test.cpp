// The ways that a game can step a simulation, through muster.h.
#include "core/api/balancer.h"
#include "core/sim/simulation.h"
#include "tests/core/api/game.h"
#include "tests/suite.h"

#include <cfenv>
#include <thread>

using namespace muster;
using namespace muster::tests;

namespace {

/// Runs the second half on a thread that rounds the wrong way, and counts its calls in `user`.
void splitInTwo(size_t count, size_t /*grain*/, muster_task* task, void* context, void* user) {
    ++*static_cast<int*>(user);
    const std::jthread other([=] {
        std::fesetround(FE_DOWNWARD);
        task(count / 2, count, context);
    });
    task(0, count / 2, context);
}

} // namespace

class SteppingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void givesTheCoresRunHoweverItIsDriven() {
        for (const muster_math math : {MUSTER_MATH_FLOAT, MUSTER_MATH_FIXED}) {
            Battle battle = yard_.battle;
            battle.scenario.sim = {.math = math == MUSTER_MATH_FIXED ? MathMode::Fixed : MathMode::Float,
                                   .seed = 7};
            const auto core = Simulation::create(std::make_shared<Battle>(battle));
            core->step(std::array<Command, 1>{SpawnCommand{}});
            while (core->tick() < 30) {
                core->step();
            }
            muster_sim_def def = muster_default_sim_def();
            def.math = math;
            def.seed = 7;
            def.has_seed = 1;
            const Game whole(yard_.pack, def);
            int jobs = 0;
            def.parallel_for = splitInTwo;
            def.user = &jobs;
            std::fesetround(FE_UPWARD);
            const Game inParts(yard_.pack, def);
            must(muster_spawn_wave(inParts, 0));
            for (int subTick = 0; subTick < 90; ++subTick) {
                must(muster_step_subtick(inParts));
            }
            const int rounding = std::fegetround();
            std::fesetround(FE_TONEAREST);
            must(muster_spawn_wave(whole, 0));
            whole.step(30);
            QCOMPARE(whole.hash(), indexOf(core->hash()));
            QCOMPARE(inParts.hash(), indexOf(core->hash()));
            QCOMPARE(rounding, FE_UPWARD);
            QVERIFY(jobs >= 30);
        }
    }

    // The moves cost 10 in all, and the merge 4, so the first sub-tick should take 7 of the 10.
    void balancesTheMoveSubTicks() {
        api::Balancer balancer;
        for (int tick = 0; tick < 60; ++tick) {
            const api::Balancer::Cost first(10 * balancer.share());
            balancer.learn(first, api::Balancer::Cost(14) - first);
        }
        QVERIFY(std::abs(balancer.share() - 0.7) < 0.001);
    }

    void refusesACallFromInsideAStep() {
        struct Nested {
            muster_sim sim{};
            muster_result result = MUSTER_OK;
        } nested;
        muster_sim_def def = muster_default_sim_def();
        def.user = &nested;
        def.parallel_for = [](size_t count, size_t, muster_task* task, void* context, void* user) {
            static_cast<Nested*>(user)->result = muster_destroy_sim(static_cast<Nested*>(user)->sim);
            task(0, count, context);
        };
        const Game game(yard_.pack, def);
        nested.sim = game;
        must(muster_spawn_wave(game, 0));
        game.step();
        QCOMPARE(nested.result, MUSTER_ERROR_STATE);
    }

private:
    const YardPack yard_;
};

const Suite steppingSuite(run<SteppingTest>);
#include "stepping_test.moc"
