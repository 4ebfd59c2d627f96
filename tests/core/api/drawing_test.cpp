// What a game reads in order to draw and to pick, through muster.h.
#include "tests/core/api/game.h"
#include "tests/suite.h"

#include <random>

using namespace muster;
using namespace muster::tests;

namespace {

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

class DrawingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void interpolatesTheLastWholeTick() {
        const Game game(yard_.pack);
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
        const Game game(yard_.pack);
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
        const Game game(yard_.pack);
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
        const Game game(yard_.pack);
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

private:
    const YardPack yard_;
};

const Suite drawingSuite(run<DrawingTest>);
#include "drawing_test.moc"
