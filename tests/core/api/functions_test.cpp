// A pack, the commands and their events, through the shared library.
#include "tests/core/api/game.h"
#include "tests/suite.h"

using namespace muster;
using namespace muster::tests;

class FunctionsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void describesAPack() {
        muster_pack_info info = muster_default_pack_info();
        VERIFY_OK(muster_get_pack_info(yard_.pack, &info));
        QCOMPARE((QList{info.tick_rate, info.archetype_count, info.gate_count, info.spawner_count}),
                 (QList{30, 4, 1, 1}));
        QCOMPARE((QList{info.min_x, info.min_y, info.max_x, info.max_y}), (QList{980., -30., 1040., 30.}));
        std::int32_t index = -1;
        const char* name = nullptr;
        VERIFY_OK(muster_find_archetype(yard_.pack, "archer", &index));
        QCOMPARE(index, archerType);
        VERIFY_OK(muster_get_gate_name(yard_.pack, 0, &name));
        QCOMPARE(name, "door");
        QCOMPARE(muster_find_gate(yard_.pack, "dor", &index), MUSTER_ERROR_NOT_FOUND);
        QCOMPARE(muster_last_error(),
                 R"(muster_find_gate: the pack has no gate "dor"; did you mean "door"?)");
    }

    void movesSlowsStopsAndReturns() {
        const Game game(yard_.pack);
        VERIFY_OK(muster_move_agent(game, 0, {1000, -20, MUSTER_GROUND}));
        game.step(45);
        QVERIFY(isNear(game.agent(0).velocity, {0, -3, 0}, 0.1));
        VERIFY_OK(muster_slow_agent(game, 0, 0.5, 10));
        game.step(30);
        QVERIFY(isNear(game.agent(0).velocity, {0, -1.5, 0}, 0.1));
        VERIFY_OK(muster_stop_agent(game, 0));
        game.step(30);
        QVERIFY(isNear(game.agent(0).velocity, {}));
        VERIFY_OK(muster_return_agent(game, 0));
        QVERIFY(isNear(game.awaitEvent(MUSTER_EVENT_RETURNED).position, {1000, 0, 0}, 1));
        VERIFY_OK(muster_launch_agent(game, 0, {0, 4, 10}, MUSTER_NO_AGENT));
        game.step(15);
        QVERIFY(std::abs(game.agent(0).position.z - 2.5) < 0.4);
    }

    void spawnsPlayersAndPuppets() {
        const Game game(yard_.pack);
        const muster_agent player = game.spawn(walkerType, 0, {990, 10, 0}, MUSTER_CONTROL_PLAYER);
        const muster_agent puppet = game.spawn(walkerType, 0, {990, 20, 0}, MUSTER_CONTROL_EXTERNAL);
        VERIFY_OK(muster_spawn_wave(game, 0));
        VERIFY_OK(muster_possess_agent(game, 1, 1));
        QCOMPARE(game.awaitEvent(MUSTER_EVENT_APPEARED).agent, player);
        QVERIFY(game.read<muster_agent_info>(muster_read_agents).size() > 300);
        VERIFY_OK(muster_despawn_waves(game, 0));
        for (int tick = 0; tick < 30; ++tick) {
            VERIFY_OK(muster_give_input(game, player, 1, 0));
            VERIFY_OK(muster_give_input(game, 1, 0, 0.5));
            VERIFY_OK(muster_drive_agent(game, puppet, {990, 20 + tick * 0.1, 0}, 7290));
            game.step();
        }
        QVERIFY(isNear(game.agent(player).velocity, {3, 0, 0}, 0.1));
        QVERIFY(isNear(game.agent(1).velocity, {0, 1.5, 0}, 0.1));
        const auto transforms = game.read<muster_transform>(muster_read_transforms, 1);
        QCOMPARE(transforms.size(), 5);
        QVERIFY(isNear(transforms[puppet].position, {990, 22.9, 0}) &&
                std::abs(transforms[puppet].yaw - 90) < 0.1);
        VERIFY_OK(muster_despawn_agent(game, player));
        QCOMPARE(game.awaitEvent(MUSTER_EVENT_VANISHED).agent, player);
    }

    void ordersAFormationThroughAGate() {
        const Game game(yard_.pack);
        const std::array<muster_agent, 2> both{0, 1};
        muster_order_def order = muster_default_order_def();
        order.agents = both.data();
        order.agent_count = both.size();
        order.goal = {1032, 0, 0};
        order.formation = MUSTER_FORMATION_LINE;
        order.spacing = 6;
        VERIFY_OK(muster_set_gate(game, 0, 1));
        VERIFY_OK(muster_give_order(game, &order));
        game.step(750);
        QCOMPARE(game.read<muster_gate_info>(muster_read_gates)[0].open, 1);
        const double side = game.agent(0).position.y > 0 ? 3 : -3;
        QVERIFY(isNear(game.agent(0).position, {1032, side, 0}, 1.5));
        QVERIFY(isNear(game.agent(1).position, {1032, -side, 0}, 1.5));
    }

    void reportsAFight() {
        const Game game(yard_.pack);
        const muster_agent shooter = game.spawn(archerType, 1, {1028, 10, 0});
        const muster_agent victim = game.spawn(walkerType, 0, {1028, 18, 0});
        QCOMPARE(game.awaitEvent(MUSTER_EVENT_STRUCK).agent, shooter);
        QCOMPARE(game.read<muster_projectile>(muster_read_projectiles).at(0).archetype, archerType);
        const muster_event hit = game.awaitEvent(MUSTER_EVENT_HIT);
        QVERIFY(hit.agent == victim && hit.other == shooter && hit.amount == 60);
        QCOMPARE(game.agent(victim).health, 0.4F);
        QCOMPARE(game.awaitEvent(MUSTER_EVENT_DIED).agent, victim);
        QCOMPARE(game.read<muster_agent_info>(muster_read_agents).at(victim).behavior, MUSTER_BEHAVIOR_DIE);
        QCOMPARE(muster_stop_agent(game, victim), MUSTER_ERROR_NOT_FOUND);
        QCOMPARE(game.read<muster_team_info>(muster_read_teams).at(0).dead, 1U);

        muster_order_def order = muster_default_order_def();
        order.kind = MUSTER_ORDER_ATTACK_GATE;
        order.has_team = 1;
        order.team = 1;
        VERIFY_OK(muster_give_order(game, &order));
        QCOMPARE(game.awaitEvent(MUSTER_EVENT_HIT_GATE).agent, shooter);
        QCOMPARE(game.read<muster_gate_info>(muster_read_gates)[0].health, 0.4F);
        QCOMPARE(game.status().winner, -1);
        game.step(90);
        QVERIFY(game.status().decided == 1 && game.status().winner == 1);
    }

    void viewersSetLogicLevels() {
        const Game game(yard_.pack);
        VERIFY_OK(muster_set_viewer(game, 0, {1500, 0, 2}, 0, 360));
        game.step();
        QCOMPARE(game.agent(0).logic_level, 1);
        VERIFY_OK(muster_set_viewer(game, 5, {1000, 0, 2}, 0, 360));
        game.step();
        QCOMPARE(game.agent(0).logic_level, 0);
        VERIFY_OK(muster_remove_viewer(game, 5));
        game.step();
        QCOMPARE(game.agent(0).logic_level, 1);
    }

    void oneCallSteersManyAsTheSingleCallsDo() {
        const Game together(yard_.pack);
        const Game singly(yard_.pack);
        const std::array<muster_agent, 3> agents{0, 1, 2};
        const std::array<muster_vec3, 3> goals{{{1000, -9.3, MUSTER_GROUND}, {1010, -5, 0}, {990, 0, 0}}};
        for (const Game* game : {&together, &singly}) {
            must(muster_despawn_agent(*game, 2));
            game->step();
        }
        VERIFY_OK(muster_move_agents(together, agents.data(), 3, goals.data(), 3));
        VERIFY_OK(muster_slow_agents(together, agents.data(), 3, 0.5, 1));
        const void* bytes = nullptr;
        std::size_t size = 0;
        VERIFY_OK(muster_take_commands_binary(together, &bytes, &size));
        VERIFY_OK(muster_add_commands(together, bytes, size));
        for (const muster_agent agent : {0, 1}) {
            VERIFY_OK(muster_move_agent(singly, agent, goals[agent]));
            VERIFY_OK(muster_slow_agent(singly, agent, 0.5, 1));
        }
        together.step(200);
        singly.step(200);
        QCOMPARE(together.hash(), singly.hash());
        QVERIFY(isNear(together.agent(1).position, goals[1], 0.6));
    }

private:
    const YardPack yard_;
};

const Suite functionsSuite(run<FunctionsTest>);
#include "functions_test.moc"
