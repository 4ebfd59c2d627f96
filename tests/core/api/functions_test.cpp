// muster.h, through the shared library.
#include "core/api/balancer.h"
#include "core/base/files.h"
#include "core/timeline/recording.h"
#include "tests/core/api/game.h"
#include "tests/core/api/misuse.h"
#include "tests/suite.h"

#include <QDir>
#include <QTemporaryDir>

#include <cfenv>
#include <random>
#include <thread>

using namespace muster;
using namespace muster::tests;

namespace {

constexpr int walkerType = 0;
constexpr int archerType = 1;

/// Runs the second half on a thread that rounds the wrong way, and counts its calls in `user`.
void splitInTwo(size_t count, size_t /*grain*/, muster_task* task, void* context, void* user) {
    ++*static_cast<int*>(user);
    const std::jthread other([=] {
        std::fesetround(FE_DOWNWARD);
        task(count / 2, count, context);
    });
    task(0, count / 2, context);
}

muster_vec3 turned(const muster_transform& transform, Vec3d v) {
    const Vec3d result = rotated(transform.rotation, v);
    return {result.x, result.y, result.z};
}

muster_hit cast(const Game& game, muster_vec3 from, muster_vec3 to, muster_hit_kind kinds = MUSTER_HIT_ANY) {
    muster_hit hit{};
    must(muster_cast_ray(game, from, to, kinds, &hit));
    return hit;
}

} // namespace

class FunctionsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() {
        bytes_ = packBytes(battle_, {});
        VERIFY_OK(muster_load_pack_from_memory(bytes_.data(), bytes_.size(), &pack_));
    }

    void describesAPack() {
        muster_pack_info info = muster_default_pack_info();
        VERIFY_OK(muster_get_pack_info(pack_, &info));
        QCOMPARE((QList{info.tick_rate, info.archetype_count, info.gate_count, info.spawner_count}),
                 (QList{30, 4, 1, 1}));
        QCOMPARE((QList{info.min_x, info.min_y, info.max_x, info.max_y}), (QList{980., -30., 1040., 30.}));
        std::int32_t index = -1;
        const char* name = nullptr;
        VERIFY_OK(muster_find_archetype(pack_, "archer", &index));
        QCOMPARE(index, archerType);
        VERIFY_OK(muster_get_gate_name(pack_, 0, &name));
        QCOMPARE(name, "door");
        QCOMPARE(muster_find_gate(pack_, "dor", &index), MUSTER_ERROR_NOT_FOUND);
        QCOMPARE(muster_last_error(),
                 R"(muster_find_gate: the pack has no gate "dor"; did you mean "door"?)");
    }

    void givesTheCoresRunHoweverItIsDriven() {
        for (const muster_math math : {MUSTER_MATH_FLOAT, MUSTER_MATH_FIXED}) {
            Battle battle = battle_;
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
            const Game whole(pack_, def);
            int jobs = 0;
            def.parallel_for = splitInTwo;
            def.user = &jobs;
            std::fesetround(FE_UPWARD);
            const Game inParts(pack_, def);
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
        const Game game(pack_, def);
        nested.sim = game;
        must(muster_spawn_wave(game, 0));
        game.step();
        QCOMPARE(nested.result, MUSTER_ERROR_STATE);
    }

    void movesSlowsStopsAndReturns() {
        const Game game(pack_);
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
        const Game game(pack_);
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
        const Game game(pack_);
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
        const Game game(pack_);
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
        const Game game(pack_);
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

    void interpolatesTheLastWholeTick() {
        const Game game(pack_);
        must(muster_move_agent(game, 0, {1000, -20, 0}));
        game.step(45);
        const double before = game.agent(0).position.y;
        game.step();
        for (int subTick = 0; subTick < 3; ++subTick) {
            QCOMPARE(game.status().subtick, subTick);
            const auto transforms = game.read<muster_transform>(muster_read_transforms, 0.25);
            QVERIFY(std::abs(transforms[0].position.y - (before - 0.025)) < 0.002);
            QVERIFY(isNear(turned(transforms[1], {1, 0, 0}), {0, 1, 0}));
            // Up the ramp, and so nose up.
            const muster_vec3 nose = turned(transforms[2], {1, 0, 0});
            QVERIFY2(isNear(nose, {4 / std::sqrt(17), 0, 1 / std::sqrt(17)}, 0.05),
                     qPrintable(QString::number(nose.z)));
            std::uint64_t hash = 0;
            QCOMPARE(muster_get_hash(game, &hash), subTick == 0 ? MUSTER_OK : MUSTER_ERROR_STATE);
            must(muster_step_subtick(game));
        }
        QCOMPARE(game.status().tick, 47);
    }

    // With a view of 90 degrees, 2 m fills 1 / distance of it. Level 0 needs 0.06, and keeps to 0.054.
    void choosesRenderLevelsForEachView() {
        const Game game(pack_);
        const auto lodFrom = [&](double distance, int view) {
            muster_camera_def camera = muster_default_camera_def();
            camera.view = view;
            camera.position = {1000 - distance, 0, 1};
            camera.field_of_view = 90;
            return game.read<muster_render_lod>(muster_read_render_lods, &camera)[0];
        };
        QCOMPARE(lodFrom(10, 0).screen_size, 0.1F);
        QCOMPARE(lodFrom(10, 0).is_actor, 1);
        QCOMPARE(lodFrom(18, 1).level, 1);
        QCOMPARE(lodFrom(18, 0).level, 0);
        QCOMPARE(lodFrom(100, 0).mesh, 3);
    }

    void raysMeetAgentsGatesAndTheMap() {
        const Game game(pack_);
        muster_hit hit = cast(game, {1000, 0, 1}, {1040, 0, 1});
        QVERIFY(hit.kind == MUSTER_HIT_AGENT && hit.id == 1);
        QVERIFY(isNear(hit.position, {1009.5, 0, 1}) && isNear(hit.normal, {-1, 0, 0}));
        hit = cast(game, {1000, 0, 2.5}, {1040, 0, 2.5});
        QVERIFY(hit.kind == MUSTER_HIT_GATE && hit.fraction == 0.5 && isNear(hit.normal, {-1, 0, 0}));
        QCOMPARE(cast(game, {1020.5, 0, 9}, {1020.5, 0, -1}).kind, MUSTER_HIT_GATE);
        QVERIFY(isNear(cast(game, {1010, 0, 9}, {1010, 0, -1}).position, {1010, 0, 2}));
        QVERIFY(isNear(cast(game, {1010, 0, 9}, {1010, 0, -1}, MUSTER_HIT_MAP).position, {1010, 0, 0}));
        hit = cast(game, {9e6, 10, 1}, {-9e6, 10, 1});
        QVERIFY(hit.kind == MUSTER_HIT_MAP && isNear(hit.position, {1021, 10, 1}));
        QCOMPARE(cast(game, {1000, 5, 1}, {1000, 5, 1}).kind, MUSTER_HIT_NOTHING);
        must(muster_set_gate(game, 0, 1));
        game.step();
        QCOMPARE(cast(game, {1000, 0, 2.5}, {1040, 0, 2.5}).kind, MUSTER_HIT_NOTHING);
    }

    void queriesAgreeWithLookingAtEveryAgent() {
        const Game game(pack_);
        must(muster_spawn_wave(game, 0));
        game.step(10);
        const auto agents = game.read<muster_agent_info>(muster_read_agents);
        std::mt19937 random(1);
        const auto place = [&] {
            return Vec2d{980 + random() % 3000 / 100.0, -30 + random() % 2500 / 100.0};
        };
        for (int round = 0; round < 50; ++round) {
            const Vec2d a = place();
            const Vec2d b = place();
            std::vector<muster_agent> inCircle;
            std::vector<muster_agent> inBox;
            for (const muster_agent_info& agent : agents) {
                const Vec2d offset = Vec2d{agent.position.x, agent.position.y} - a;
                if (length(offset) <= 5 + agent.radius) {
                    inCircle.push_back(agent.agent);
                }
                if (std::hypot(std::max(std::abs(offset.x) - 2, 0.), std::max(std::abs(offset.y) - 4, 0.)) <=
                    agent.radius) {
                    inBox.push_back(agent.agent);
                }
            }
            QCOMPARE(game.read<muster_agent>(muster_query_cylinder, muster_vec3{a.x, a.y, 1}, 5, 1),
                     inCircle);
            QCOMPARE(game.read<muster_agent>(muster_query_box, muster_vec3{a.x - 2, a.y - 4, 0},
                                             muster_vec3{a.x + 2, a.y + 4, 1}),
                     inBox);
            QVERIFY(game.read<muster_agent>(muster_query_cylinder, muster_vec3{a.x, a.y, 2.5}, 5, 1).empty());

            // Nobody but one that it starts in lies on the line before the hit.
            const muster_hit hit = cast(game, {a.x, a.y, 1}, {b.x, b.y, 1}, MUSTER_HIT_AGENT);
            const Vec2d way = (b - a) * hit.fraction;
            for (const muster_agent_info& agent : agents) {
                const Vec2d offset = Vec2d{agent.position.x, agent.position.y} - a;
                const double gap =
                    length(offset - way * saturate(dot(offset, way) / dot(way, way))) - agent.radius;
                // Queries work in fixed point, whose step is 0.015 mm.
                QVERIFY(gap > -2e-4 || length(offset) < agent.radius);
                QVERIFY(hit.kind == MUSTER_HIT_NOTHING || hit.id != agent.agent || gap < 2e-4);
            }
        }
    }

    void aClientFollowsAServerUntilItDiverges() {
        muster_sim_def def = muster_default_sim_def();
        def.role = MUSTER_ROLE_SERVER;
        def.no_interpolation = 1;
        const Game server(pack_, def);
        def.role = MUSTER_ROLE_CLIENT;
        const Game client(pack_, def);
        must(muster_move_agent(server, 0, {1000.1, -20.0 / 3, 0}));
        server.spawn(archerType, 2, {1030, 0, MUSTER_GROUND});
        std::vector<int> diverged;
        for (int tick = 1; tick <= 70; ++tick) {
            const std::string commands = server.takeCommands();
            VERIFY_OK(muster_add_commands(server, commands.data(), commands.size()));
            VERIFY_OK(muster_add_commands(client, commands.data(), commands.size()));
            if (tick == 40) {
                QCOMPARE(client.hash(), server.hash());
                must(muster_stop_agent(client, 0));
            }
            server.step();
            client.step();
            if (std::ranges::count(client.read<muster_event>(muster_read_events), MUSTER_EVENT_DIVERGED,
                                   &muster_event::kind) > 0) {
                diverged.push_back(tick);
            }
        }
        QCOMPARE(diverged, std::vector{61});
    }

    void rollsBackWithItsRecording() {
        const std::string file = folder_.filePath("rollback.rec").toStdString();
        const Game game(pack_);
        VERIFY_OK(muster_start_recording(game, file.c_str()));
        must(muster_spawn_wave(game, 0));
        game.step(20);
        muster_state early{};
        muster_state abandoned{};
        VERIFY_OK(muster_save_state(game, &early));
        const std::uint64_t hash = game.hash();
        must(muster_move_agent(game, 0, {990, 10, 0}));
        game.step(25);
        VERIFY_OK(muster_save_state(game, &abandoned));
        must(muster_step_subtick(game));
        must(muster_despawn_agent(game, 1));

        VERIFY_OK(muster_restore_state(game, early));
        QCOMPARE(game.hash(), hash);
        QVERIFY(game.read<muster_event>(muster_read_events).empty() && game.takeCommands().empty());
        game.spawn(archerType, 1, {1000, 5, 0});
        game.step(30);
        QCOMPARE(muster_restore_state(game, abandoned), MUSTER_ERROR_STATE);
        VERIFY_OK(muster_finish_recording(game));

        const Recording recording = loadRecording(file);
        const auto replay = Simulation::create(std::make_shared<Battle>(recording.battle));
        while (replay->tick() < recording.replay.lastTick()) {
            replay->step(recording.replay.commands.at(replay->tick() + 1));
        }
        QCOMPARE(indexOf(replay->hash()), game.hash());
        QVERIFY(recording.warnings.empty());
        VERIFY_OK(muster_start_recording_commands(game, file.c_str()));
        QCOMPARE(muster_restore_state(game, early), MUSTER_ERROR_STATE);
        VERIFY_OK(muster_finish_recording(game));
        QCOMPARE(loadRecording(file).start->tick(), 50);
    }

    void oneCallSteersManyAsTheSingleCallsDo() {
        const Game together(pack_);
        const Game singly(pack_);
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

    void aServerListsWhatAPeerAsksForWithoutQueueingIt() {
        const Game peer(pack_);
        const Game server(pack_);
        const std::array<muster_agent, 2> agents{2, 0};
        must(muster_stop_agents(peer, agents.data(), 2));
        peer.spawn(archerType, 3, {990, 0, 0});
        must(muster_set_gate(peer, 0, 1));
        const void* bytes = nullptr;
        std::size_t size = 0;
        must(muster_take_commands_binary(peer, &bytes, &size));

        std::size_t count = 0;
        VERIFY_OK(muster_list_commands(server, bytes, size, &count));
        QCOMPARE(count, 3U);
        muster_command_info info = muster_default_command_info();
        VERIFY_OK(muster_get_listed_command(server, 0, &info));
        QCOMPARE(info.kind, MUSTER_COMMAND_STOP);
        QVERIFY(std::ranges::equal(std::span(info.agents, info.agent_count), agents));
        VERIFY_OK(muster_get_listed_command(server, 1, &info));
        QCOMPARE((QList{info.kind, info.archetype, info.team, info.gate}),
                 (QList<int>{MUSTER_COMMAND_SPAWN_AGENT, archerType, 3, -1}));
        VERIFY_OK(muster_get_listed_command(server, 2, &info));
        QCOMPARE(info.gate, 0);
        QCOMPARE(server.takeCommands(), "");
    }

    void aStateGoesOnFromItsBytesInAnotherPack() {
        muster_sim_def def = muster_default_sim_def();
        def.math = MUSTER_MATH_FIXED;
        const Game game(pack_, def);
        must(muster_spawn_wave(game, 0));
        game.step(20);
        muster_state state{};
        must(muster_save_state(game, &state));
        const std::string bytes = bytesOfState(state);

        muster_pack again{};
        must(muster_load_pack_from_memory(bytes_.data(), bytes_.size(), &again));
        VERIFY_OK(muster_state_from_bytes(again, bytes.data(), bytes.size(), &state));
        muster_sim loaded{};
        def = muster_default_sim_def();
        VERIFY_OK(muster_create_sim_from_state(state, &def, &loaded));
        VERIFY_OK(muster_step(loaded));
        game.step();
        std::uint64_t hash = 0;
        VERIFY_OK(muster_get_hash(loaded, &hash));
        QCOMPARE(hash, game.hash());
        def.math = MUSTER_MATH_FLOAT;
        QCOMPARE(muster_create_sim_from_state(state, &def, &loaded), MUSTER_ERROR_ARGUMENT);
    }

    void aRecordingNeverReplacesAPack() {
        const std::string file = folder_.filePath("yard.pack").toStdString();
        const std::string earlier = folder_.filePath("earlier").toStdString();
        writeFile(file, bytes_);
        writeFile(earlier, "an earlier recording");
        std::filesystem::create_symlink(file, earlier + ".part");
        for (const std::string& path : {file, earlier}) {
            QCOMPARE(muster_start_recording(Game(pack_), path.c_str()), MUSTER_ERROR_FILE);
            QVERIFY2(QString(muster_last_error()).contains("is a pack"), muster_last_error());
            QVERIFY(readFile(file, packByteLimit) == bytes_);
        }
    }

    void aStateOutlivesItsSimulationAndPack() {
        muster_pack pack{};
        must(muster_load_pack_from_memory(bytes_.data(), bytes_.size(), &pack));
        const Game heir(pack);
        muster_state state{};
        std::uint64_t later = 0;
        {
            const Game first(pack);
            must(muster_spawn_wave(first, 0));
            first.step(5);
            must(muster_save_state(first, &state));
            first.step(5);
            later = first.hash();
        }
        VERIFY_OK(muster_destroy_pack(pack));
        VERIFY_OK(muster_restore_state(heir, state));
        heir.step(5);
        QCOMPARE(heir.hash(), later);
        QCOMPARE(muster_restore_state(Game(pack_), state), MUSTER_ERROR_ARGUMENT);
    }

    void takesANewerCallersStructsUnlessTheyAskForMore() {
        struct Newer {
            muster_sim_def def = muster_default_sim_def();
            std::uint64_t novelty = 0;
        } newer;
        newer.def.size = sizeof newer;
        muster_sim sim{};
        VERIFY_OK(muster_create_sim(pack_, &newer.def, &sim));
        VERIFY_OK(muster_destroy_sim(sim));
        newer.novelty = 1;
        QCOMPARE(muster_create_sim(pack_, &newer.def, &sim), MUSTER_ERROR_ARGUMENT);
    }

    void refusesDamagedPacksAndCommands() {
        const Game game(pack_);
        muster_pack pack{};
        for (std::size_t at = 0; at < bytes_.size(); at += 37) {
            std::string changed = bytes_;
            changed[at] ^= 4;
            QCOMPARE(muster_load_pack_from_memory(changed.data(), changed.size(), &pack), MUSTER_ERROR_DATA);
            QCOMPARE(muster_load_pack_from_memory(bytes_.data(), at, &pack), MUSTER_ERROR_DATA);
        }
        QCOMPARE(muster_load_pack(qPrintable(folder_.filePath("none.pack")), &pack), MUSTER_ERROR_DATA);
        QCOMPARE(pack.id, 0U);

        must(muster_slow_agent(game, 0, 0.5, 2));
        const QByteArray good = QByteArray::fromStdString(game.takeCommands());
        for (const QByteArray& bad :
             {QByteArray(good).replace("0.5", "null"), QByteArray(good).replace("slow", "fly"),
              QByteArray("\xFF\n"), QByteArray("[]\n"), good.chopped(3)}) {
            const QByteArray both = good + bad;
            QCOMPARE(muster_add_commands(game, both.data(), both.size()), MUSTER_ERROR_DATA);
        }
        QCOMPARE(game.takeCommands(), "");
    }

    void refusesBadDefinitions() {
        const Game game(pack_);
        Misuse misuse;
        muster_sim sim{};
        const muster_render_lod* lods = nullptr;
        std::size_t count = 0;
#define SPOIL(good, field, value, function, ...)                                                             \
    if (auto def = (good); true) {                                                                           \
        def.field = (value);                                                                                 \
        misuse.expectRefusal(#function, function(__VA_ARGS__), #field);                                      \
    }
#define SPOIL_SIM(field, value)                                                                              \
    SPOIL(muster_default_sim_def(), field, value, muster_create_sim, pack_, &def, &sim)
#define SPOIL_AGENT(field, value) SPOIL(agent, field, value, muster_spawn_agent, game, &def, nullptr)
#define SPOIL_ORDER(field, value) SPOIL(order, field, value, muster_give_order, game, &def)
#define SPOIL_CAMERA(field, value)                                                                           \
    SPOIL(muster_default_camera_def(), field, value, muster_read_render_lods, game, &def, &lods, &count)
        muster_agent_def agent = muster_default_agent_def();
        agent.has_goal = 1;
        muster_order_def order = muster_default_order_def();
        const muster_agent first = 0;
        const muster_agent never = 77;
        const muster_vec3 via{1000, 0, 0};
        const muster_vec3 nowhere{NAN, 0, 0};
        order.agents = &first;
        order.via = &via;
        order.agent_count = order.via_count = order.has_yaw = order.formation = 1;
        muster_blast_def blast = muster_default_blast_def();
        blast.radius = blast.has_instigator = blast.spares_team = 1;
        const double number = 1;
        const double nan = NAN;
        const muster_vec2 velocity{1, 0};
        muster_steer_def steer = muster_default_steer_def();
        steer.agents = &first;
        steer.agent_count = 1;
        steer.goals = &via;
        steer.speeds = steer.yaws = &number;
        std::array<float, 12> rotations{};
        muster_transform_buffer buffer = muster_default_transform_buffer();
        buffer.rotations = rotations.data();
        buffer.capacity = 3;
#define SPOIL_BLAST(field, value) SPOIL(blast, field, value, muster_set_off_blast, game, &def)
#define SPOIL_STEER(field, value) SPOIL(steer, field, value, muster_steer_agents, game, &def)
#define SPOIL_BUFFER(field, value) SPOIL(buffer, field, value, muster_write_transforms, game, 1, &def, &count)
#define SPOIL_MODIFIER(field, value)                                                                         \
    SPOIL(muster_default_modifier_def(), field, value, muster_modify_agents, game, &first, 1, &def)
        // clang-format off
        SPOIL_BLAST(radius, 0) SPOIL_BLAST(damage, NAN) SPOIL_BLAST(falloff, 2) SPOIL_BLAST(knockback, INFINITY)
        SPOIL_BLAST(position.z, NAN) SPOIL_BLAST(instigator, never) SPOIL_BLAST(team, 256) SPOIL_BLAST(reserved, 1)
        SPOIL_STEER(agents, &never) SPOIL_STEER(agent_count, SIZE_MAX) SPOIL_STEER(goals, nullptr)
        SPOIL_STEER(goals, &nowhere) SPOIL_STEER(velocities, &velocity) SPOIL_STEER(speeds, &nan) SPOIL_STEER(yaws, &nan)
        SPOIL_BUFFER(axes, 4) SPOIL_BUFFER(capacity, 2) SPOIL_BUFFER(stride, 15) SPOIL_BUFFER(stride, SIZE_MAX)
        SPOIL_BUFFER(origin.x, NAN) SPOIL_MODIFIER(seconds, -1) SPOIL_MODIFIER(speed_bonus, -2)
        SPOIL_MODIFIER(damage_bonus, NAN) SPOIL_MODIFIER(armor_bonus, INFINITY)
        SPOIL_AGENT(tag, MUSTER_MAX_TAG + 1) SPOIL_AGENT(scale, NAN) SPOIL_SIM(end_zone, [](void*) {})
        SPOIL_SIM(size, 0) SPOIL_SIM(math, 3) SPOIL_SIM(role, -1) SPOIL_SIM(threads, -1)
        SPOIL_AGENT(archetype, 4) SPOIL_AGENT(team, 256) SPOIL_AGENT(control, 3) SPOIL_AGENT(yaw, NAN)
        SPOIL_AGENT(position.z, NAN) SPOIL_AGENT(goal.x, NAN) SPOIL_AGENT(squad, "\xFF") SPOIL_AGENT(reserved, 1)
        SPOIL_ORDER(kind, 7) SPOIL_ORDER(agents, nullptr) SPOIL_ORDER(agents, &never) SPOIL_ORDER(agent_count, 0)
        SPOIL_ORDER(via, nullptr) SPOIL_ORDER(via, &nowhere) SPOIL_ORDER(goal.y, NAN) SPOIL_ORDER(formation, 5)
        SPOIL_ORDER(spacing, NAN) SPOIL_ORDER(yaw, INFINITY) SPOIL_ORDER(squad, "")
        SPOIL_CAMERA(view, 16) SPOIL_CAMERA(position.x, NAN) SPOIL_CAMERA(field_of_view, NAN)
        SPOIL_CAMERA(ortho_height, NAN)
            // clang-format on
            QCOMPARE(misuse.faults.join('\n'), "");
        QCOMPARE(game.takeCommands(), "");
        VERIFY_OK(muster_spawn_agent(game, &agent, nullptr));
        VERIFY_OK(muster_give_order(game, &order));
    }

    void everyFunctionRefusesEveryBadArgument() {
        const Game game(pack_);
        const Game untouched(pack_);
        Misuse misuse{};
        misuse.staleAgent = 1;
        misuse.staleSim = Game(pack_);
        must(muster_load_pack_from_memory(bytes_.data(), bytes_.size(), &misuse.stalePack));
        must(muster_destroy_pack(misuse.stalePack));
        must(muster_save_state(game, &misuse.staleState));
        must(muster_destroy_state(misuse.staleState));
        for (const Game* each : {&game, &untouched}) {
            must(muster_despawn_agent(*each, 1));
            each->step();
        }
        Outputs outputs{};
        const Outputs before = outputs;
        misuseEverything(misuse, game, outputs);
        misuseRouteQueries(misuse, game, outputs);
        misuseRules(misuse, game, outputs);
        misuseBatchesAndSaves(misuse, game, outputs);
        QCOMPARE(misuse.faults.join('\n'), "");
        QCOMPARE(misuse.untried(), QStringList());
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): no byte may have been written
        QVERIFY(std::memcmp(&outputs, &before, sizeof outputs) == 0);
        game.step(5);
        untouched.step(5);
        QCOMPARE(game.hash(), untouched.hash());
    }

private:
    struct Outputs {
        std::int32_t* noPort = nullptr;
        muster_pack pack;
        muster_sim sim;
        muster_state state;
        muster_pack_info info = muster_default_pack_info();
        muster_status status = muster_default_status();
        muster_command_info command = muster_default_command_info();
        muster_agent_info agent;
        muster_hit hit;
        muster_archetype_info archetype = muster_default_archetype_info();
        muster_path path = muster_default_path();
        muster_fit fit;
        muster_vec3 point;
        double height;
        std::int32_t index;
        muster_agent id;
        std::uint64_t hash;
        std::size_t count;
        const char* name;
        const void* bytes;
        const muster_transform* transforms;
        const muster_agent_info* agents;
        const muster_event* events;
        const muster_team_info* teams;
        const muster_gate_info* gates;
        const muster_projectile* projectiles;
        const muster_render_lod* lods;
        const muster_agent* ids;
        muster_team_style style = muster_default_team_style();
        muster_agent_details details;
        const muster_agent_details* allDetails;
        const muster_tagged_event* taggedEvents;
        const double* values;
        std::array<float, 9> positions;
    };

    void misuseEverything(Misuse& misuse, const Game& game, Outputs& out) const {
        const muster_sim sim = game;
        const muster_vec3 point{1000, 0, 0};
        const std::string path = folder_.filePath("yard.pack").toStdString();
        writeFile(path, bytes_);
        muster_state state{};
        must(muster_save_state(sim, &state));
        must(muster_stop_agent(sim, 0));
        const std::string commands = game.takeCommands();
        const auto simDef = muster_default_sim_def();
        const auto agentDef = muster_default_agent_def();
        const auto camera = muster_default_camera_def();
        auto order = muster_default_order_def();
        order.has_team = 1;
        const muster_bool yes = 1;
        const muster_agent anyone = 0;
        muster_agent* const optional = &out.id;
#define TRY(function, ...) misuse.tryAll(#function, function, __VA_ARGS__)
        TRY(muster_load_pack, path.c_str(), &out.pack);
        TRY(muster_load_pack_from_memory, bytes_.data(), bytes_.size(), &out.pack);
        TRY(muster_destroy_pack, pack_);
        TRY(muster_get_pack_info, pack_, &out.info);
        TRY(muster_find_archetype, pack_, "walker", &out.index);
        TRY(muster_find_gate, pack_, "door", &out.index);
        TRY(muster_get_archetype_name, pack_, 0, &out.name);
        TRY(muster_get_gate_name, pack_, 0, &out.name);
        TRY(muster_create_sim, pack_, &simDef, &out.sim);
        TRY(muster_destroy_sim, sim);
        TRY(muster_step, sim);
        TRY(muster_step_subtick, sim);
        TRY(muster_get_status, sim, &out.status);
        TRY(muster_spawn_agent, sim, &agentDef, std::cref(optional));
        TRY(muster_despawn_agent, sim, 0U);
        TRY(muster_spawn_wave, sim, 0);
        TRY(muster_despawn_waves, sim, 0);
        TRY(muster_move_agent, sim, 0U, point);
        TRY(muster_stop_agent, sim, 0U);
        TRY(muster_return_agent, sim, 0U);
        TRY(muster_give_order, sim, &order);
        TRY(muster_launch_agent, sim, 0U, point, std::cref(anyone));
        TRY(muster_slow_agent, sim, 0U, 0.5, 1.0);
        TRY(muster_possess_agent, sim, 0U, std::cref(yes));
        TRY(muster_give_input, sim, 0U, 1.0, 0.0);
        TRY(muster_drive_agent, sim, 0U, point, 0.0);
        TRY(muster_set_gate, sim, 0, std::cref(yes));
        TRY(muster_set_viewer, sim, 0, point, 0.0, 90.0);
        TRY(muster_remove_viewer, sim, 0);
        TRY(muster_take_commands, sim, &out.bytes, &out.count);
        TRY(muster_add_commands, sim, commands.data(), commands.size());
        TRY(muster_get_hash, sim, &out.hash);
        TRY(muster_save_state, sim, &out.state);
        TRY(muster_restore_state, sim, state);
        TRY(muster_destroy_state, state);
        TRY(muster_start_recording, sim, path.c_str());
        TRY(muster_start_recording_commands, sim, path.c_str());
        TRY(muster_finish_recording, sim);
        TRY(muster_keep_recent, sim, 1.0);
        TRY(muster_write_recent, sim, path.c_str());
        TRY(muster_finish_writing_recent, sim);
        const muster_listen_def listening{.size = sizeof listening, .token = "a long secret"};
        // A null port is allowed.
        TRY(muster_listen, sim, &listening, std::ref(out.noPort));
        TRY(muster_stop_listening, sim);
        TRY(muster_poll_editor, sim, &out.index);
        TRY(muster_read_transforms, sim, 1.0, &out.transforms, &out.count);
        TRY(muster_read_agents, sim, &out.agents, &out.count);
        TRY(muster_get_agent, sim, 0U, &out.agent);
        TRY(muster_read_events, sim, &out.events, &out.count);
        TRY(muster_read_teams, sim, &out.teams, &out.count);
        TRY(muster_read_gates, sim, &out.gates, &out.count);
        TRY(muster_read_projectiles, sim, &out.projectiles, &out.count);
        TRY(muster_read_render_lods, sim, &camera, &out.lods, &out.count);
        TRY(muster_query_cylinder, sim, point, 1.0, 1.0, &out.ids, &out.count);
        TRY(muster_query_box, sim, point, point, &out.ids, &out.count);
        TRY(muster_cast_ray, sim, point, point, std::int32_t{MUSTER_HIT_ANY}, &out.hit);
    }

    void misuseRouteQueries(Misuse& misuse, const Game& game, Outputs& out) const {
        const muster_sim sim = game;
        const muster_vec3 point{1000, 0, 0};
        const auto route = muster_default_route_def();
        const muster_site site{point, 0, 3, 0};
        const std::size_t one = 1;
        TRY(muster_get_archetype_info, pack_, 0, &out.archetype);
        TRY(muster_open_gate_for, sim, 0, 0);
        const auto link = muster_default_link_def();
        const std::int32_t number = 0;
        TRY(muster_add_link, sim, std::cref(number), &link);
        TRY(muster_remove_link, sim, std::cref(number));
        for (const std::int32_t bad : {-1, 1024}) {
            misuse.expectRefusal("muster_add_link", muster_add_link(sim, bad, &link), "link");
            misuse.expectRefusal("muster_remove_link", muster_remove_link(sim, bad), "link");
        }
        TRY(muster_gate_admits, sim, 0, 0, &out.index);
        TRY(muster_find_path, sim, &route, &out.path);
        TRY(muster_can_reach, sim, &route, &out.index);
        TRY(muster_get_ground_height, sim, point, &out.height);
        TRY(muster_find_walkable, sim, 0, 0, point, &out.point);
        TRY(muster_check_site, sim, &site, &out.fit);
        TRY(muster_would_cut_off, sim, &site, std::cref(one), &route, &out.index);
    }

    void misuseRules(Misuse& misuse, const Game& game, Outputs& out) const {
        const muster_sim sim = game;
        const muster_vec3 point{1000, 0, 0};
        const muster_vec2 velocity{1, 0};
        const muster_agent anyone = 0;
        const std::size_t one = 1;
        const double number = 1;
        const double* const noYaws = nullptr;
        const muster_bool yes = 1;
        const std::int32_t team = 0;
        void* const user = nullptr;
        auto blast = muster_default_blast_def();
        blast.radius = 1;
        const auto modifier = muster_default_modifier_def();
        auto steer = muster_default_steer_def();
        steer.velocities = &velocity;
        auto buffer = muster_default_transform_buffer();
        buffer.positions = out.positions.data();
        buffer.capacity = 3;
        TRY(
            muster_set_allocator, +[](size_t, size_t, void*) -> void* { return nullptr; },
            +[](void*, size_t, void*) {}, std::cref(user));
        TRY(muster_find_variable, pack_, "mana", &out.index);
        TRY(muster_get_variable_name, pack_, 0, &out.name);
        TRY(muster_get_team_style, pack_, 0, &out.style);
        TRY(muster_add_note, sim, "note");
        TRY(muster_damage_agents, sim, &anyone, std::cref(one), 1.0, std::cref(anyone));
        TRY(muster_heal_agents, sim, &anyone, std::cref(one), 1.0);
        TRY(muster_set_off_blast, sim, &blast);
        TRY(muster_stun_agents, sim, &anyone, std::cref(one), 1.0);
        TRY(muster_modify_agents, sim, &anyone, std::cref(one), &modifier);
        TRY(muster_teleport_agents, sim, &anyone, std::cref(one), &point, std::cref(noYaws), one);
        TRY(muster_scale_agents, sim, &anyone, std::cref(one), 1.0);
        TRY(muster_set_stance, sim, &anyone, std::cref(one), 0);
        TRY(muster_change_team, sim, &anyone, std::cref(one), 0);
        TRY(muster_change_archetype, sim, &anyone, std::cref(one), 0);
        TRY(muster_set_puppets, sim, &anyone, std::cref(one), std::cref(yes));
        TRY(muster_set_field, sim, 0, std::cref(team), "move.speed", "1");
        TRY(muster_set_number_field, sim, 0, std::cref(team), "move.speed", 1.0);
        TRY(muster_get_field, sim, 0, std::cref(team), "move.speed", &out.name);
        TRY(muster_get_number_field, sim, 0, std::cref(team), "move.speed", &out.height);
        TRY(muster_load_archetypes, sim, pack_);
        TRY(muster_set_alliance, sim, 0, 1, std::cref(yes));
        TRY(muster_are_allied, sim, 0, 1, &out.index);
        TRY(muster_steer_agents, sim, &steer);
        TRY(muster_set_targets, sim, &anyone, std::cref(one), &anyone, one);
        TRY(muster_set_variable, sim, 0, &anyone, std::cref(one), &number, one);
        TRY(muster_add_to_variable, sim, 0, &anyone, std::cref(one), &number, one);
        TRY(muster_write_transforms, sim, 1.0, &buffer, &out.count);
        TRY(muster_read_details, sim, &out.allDetails, &out.count);
        TRY(muster_get_details, sim, 0U, &out.details);
        TRY(muster_read_variable, sim, 0, &out.values, &out.count);
        TRY(muster_get_variable, sim, 0, 0U, &out.height);
        TRY(muster_read_tagged_events, sim, &out.taggedEvents, &out.count);
        TRY(muster_get_gate_hit_points, sim, 0, &out.height, &out.height);
    }
    void misuseBatchesAndSaves(Misuse& misuse, const Game& game, Outputs& out) const {
        const muster_sim sim = game;
        const muster_vec3 point{1000, 0, 0};
        const muster_agent anyone = 0;
        const std::size_t one = 1;
        const std::size_t first = 0;
        TRY(muster_move_agents, sim, &anyone, std::cref(one), &point, one);
        TRY(muster_stop_agents, sim, &anyone, std::cref(one));
        TRY(muster_return_agents, sim, &anyone, std::cref(one));
        TRY(muster_despawn_agents, sim, &anyone, std::cref(one));
        TRY(muster_launch_agents, sim, &anyone, std::cref(one), point, std::cref(anyone));
        TRY(muster_slow_agents, sim, &anyone, std::cref(one), 0.5, 1.0);
        TRY(muster_take_commands_binary, sim, &out.bytes, &out.count);

        must(muster_stop_agent(sim, 0));
        const std::string commands = game.takeCommands();
        TRY(muster_list_commands, sim, commands.data(), commands.size(), &out.count);
        std::size_t listed = 0;
        must(muster_list_commands(sim, commands.data(), commands.size(), &listed));
        TRY(muster_get_listed_command, sim, first, &out.command);

        muster_state state{};
        must(muster_save_state(sim, &state));
        const std::string saved = bytesOfState(state);
        const auto simDef = muster_default_sim_def();
        TRY(muster_state_to_bytes, state, std::int32_t{MUSTER_SAVE_STATE_ONLY}, &out.bytes, &out.count);
        TRY(muster_state_from_bytes, pack_, saved.data(), saved.size(), &out.state);
        TRY(muster_create_sim_from_state, state, &simDef, &out.sim);
    }

    static std::string bytesOfState(muster_state state) {
        const void* bytes = nullptr;
        std::size_t size = 0;
        must(muster_state_to_bytes(state, MUSTER_SAVE_STATE_ONLY, &bytes, &size));
        return {static_cast<const char*>(bytes), size};
    }

    Battle battle_ = yard();
    std::string bytes_;
    muster_pack pack_{};
    QTemporaryDir folder_;
};

const Suite functionsSuite(run<FunctionsTest>);
#include "functions_test.moc"
