// A game's own rules, through muster.h. The battle is that of `yard`.
#include "core/math/trig.h"
#include "tests/core/api/game.h"
#include "tests/suite.h"

#include <QTest>

using namespace muster;
using namespace muster::tests;

namespace {

muster_agent spawnTagged(const Game& game, muster_tag tag, muster_vec3 position, int archetype = 0) {
    muster_agent_def def = muster_default_agent_def();
    def.archetype = archetype;
    def.position = position;
    def.tag = tag;
    muster_agent id = MUSTER_NO_AGENT;
    must(muster_spawn_agent(game, &def, &id));
    return id;
}

/// Steps for up to 30 s. It is all zeros if there was none.
muster_tagged_event stepTo(const Game& game, muster_event_kind kind) {
    for (int tick = 0; tick < 900; ++tick) {
        game.step();
        for (const muster_tagged_event& each : game.read<muster_tagged_event>(muster_read_tagged_events)) {
            if (each.event.kind == kind) {
                return each;
            }
        }
    }
    return {};
}

double numberOf(const Game& game, int archetype, int team, const char* path) {
    double value = 0;
    must(muster_get_number_field(game, archetype, team, path, &value));
    return value;
}

struct Instance {
    std::array<float, 3> position;
    muster_agent id;
    std::array<float, 4> rotation;
};

muster_transform_buffer bufferOver(std::span<Instance> instances) {
    muster_transform_buffer buffer = muster_default_transform_buffer();
    buffer.positions = instances[0].position.data();
    buffer.rotations = instances[0].rotation.data();
    buffer.agents = &instances[0].id;
    buffer.stride = sizeof(Instance);
    buffer.capacity = instances.size();
    return buffer;
}

} // namespace

class RulesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void peersThatSpawnInOneTurnEachOrderTheirOwn() const {
        for (const auto take : {muster_take_commands, muster_take_commands_binary}) {
            const std::array peers{Game(yard_.pack), Game(yard_.pack)};
            std::string turn;
            for (int peer = 0; peer < 2; ++peer) {
                const muster_agent told = spawnTagged(peers[peer], 100 + peer, {990, 10.0 * peer, 0});
                QCOMPARE(told, 3U);
                VERIFY_OK(muster_move_agent(peers[peer], told, {985, 10.0 * peer, 0}));
                const double owner = peer;
                const muster_agent name = MUSTER_TAGGED(100U + peer);
                VERIFY_OK(muster_set_variable(peers[peer], 0, &name, 1, &owner, 1));
                const void* bytes = nullptr;
                std::size_t size = 0;
                VERIFY_OK(take(peers[peer], &bytes, &size));
                turn.append(static_cast<const char*>(bytes), size);
            }
            for (const Game& game : peers) {
                VERIFY_OK(muster_add_commands(game, turn.data(), turn.size()));
                const muster_tagged_event appeared = stepTo(game, MUSTER_EVENT_APPEARED);
                QCOMPARE((QList{appeared.event.agent, appeared.tag}), (QList{3U, 100U}));
                QVERIFY(isNear(game.agent(3).goal, {985, 0, 0}) &&
                        isNear(game.agent(MUSTER_TAGGED(101U)).goal, {985, 10, 0}));
                QCOMPARE(game.read<double>(muster_read_variable, 0), (std::vector<double>{5, 5, 5, 0, 1}));
            }
            QCOMPARE(peers[0].hash(), peers[1].hash());
        }
    }

    void eventsCarryTagsToTheEndAndNameTheirGate() const {
        const Game game(yard_.pack);
        const muster_agent victim = spawnTagged(game, 7, {990, 0, 0});
        const muster_agent bowman = spawnTagged(game, 8, {1012, 0, 0}, archerType);
        VERIFY_OK(muster_damage_agents(game, &victim, 1, 1000, MUSTER_TAGGED(8U)));
        const muster_tagged_event died = stepTo(game, MUSTER_EVENT_DIED);
        QCOMPARE((QList{died.tag, died.other_tag, died.event.other}), (QList{7U, 8U, bowman}));
        QCOMPARE(stepTo(game, MUSTER_EVENT_VANISHED).tag, 7U);

        muster_order_def order = muster_default_order_def();
        order.kind = MUSTER_ORDER_ATTACK_GATE;
        order.agents = &bowman;
        order.agent_count = 1;
        VERIFY_OK(muster_give_order(game, &order));
        QCOMPARE(stepTo(game, MUSTER_EVENT_HIT_GATE).gate, 0);
        double left = 0;
        double maximum = 0;
        VERIFY_OK(muster_get_gate_hit_points(game, 0, &left, &maximum));
        QCOMPARE((QList{left, maximum}), (QList{40.0, 100.0}));
    }

    void effectsShowInDetails() const {
        const Game game(yard_.pack);
        const muster_agent one = 1;
        muster_blast_def blast = muster_default_blast_def();
        blast.position = {1010, 1, MUSTER_GROUND};
        blast.radius = 2;
        blast.damage = 30;
        VERIFY_OK(muster_set_off_blast(game, &blast));
        VERIFY_OK(muster_add_note(game, "fireball"));
        VERIFY_OK(muster_heal_agents(game, &one, 1, 5));
        VERIFY_OK(muster_stun_agents(game, &one, 1, 1));
        VERIFY_OK(muster_scale_agents(game, &one, 1, 2));
        VERIFY_OK(muster_change_team(game, &one, 1, 4));
        VERIFY_OK(muster_change_archetype(game, &one, 1, archerType));
        VERIFY_OK(muster_set_puppets(game, &one, 1, 1));
        const std::string text = game.takeCommands();
        QCOMPARE(QString::fromStdString(text).count("fireball"), 1);
        QCOMPARE(muster_add_note(game, "late"), MUSTER_ERROR_STATE);
        VERIFY_OK(muster_add_commands(game, text.data(), text.size()));
        game.step();
        const muster_agent_details details = game.read<muster_agent_details>(muster_read_details).at(1);
        QCOMPARE((QList{details.hit_points, details.max_hit_points, double{details.scale}}),
                 (QList{75.0, 100.0, 2.0}));
        QCOMPARE((QList{details.stunned, details.control, game.agent(1).team, game.agent(1).archetype}),
                 (QList<int>{1, MUSTER_CONTROL_EXTERNAL, 4, archerType}));
    }

    void aFieldIsReadBackForItsTeamOnceItsTickHasFinished() const {
        const Game game(yard_.pack);
        VERIFY_OK(muster_set_number_field(game, archerType, 1, "attack.damage", 72));
        VERIFY_OK(muster_step_subtick(game));
        QCOMPARE(numberOf(game, archerType, 1, "attack.damage"), 60);
        game.step();
        QCOMPARE(numberOf(game, archerType, 1, "attack.damage"), 72);
        QCOMPARE(numberOf(game, archerType, 0, "attack.damage"), 60);
        const char* json = nullptr;
        VERIFY_OK(muster_get_field(game, 2, MUSTER_ALL_TEAMS, "move.model", &json));
        QCOMPARE(json, R"("vehicle")");
        QCOMPARE(muster_set_field(game, 0, 0, "move.sped", "1"), MUSTER_ERROR_ARGUMENT);
        QVERIFY2(QString(muster_last_error()).contains("speed"), muster_last_error());
    }

    void aRetunedPackIsLoadedIntoARun() const {
        Battle retuned = yard();
        retuned.scenario.archetypes[indexOf(retuned.scenario.numbers.archetypes.idOf(0))].collider.radius =
            1.25;
        const muster_pack other = packOf(retuned);
        const Game game(yard_.pack);
        game.step(3);
        VERIFY_OK(muster_load_archetypes(game, other));
        game.step();
        QCOMPARE(game.agent(0).radius, 1.25F);
        VERIFY_OK(muster_load_archetypes(game, other));
        QCOMPARE(game.takeCommands(), "");
        VERIFY_OK(muster_destroy_pack(other));
    }

    void teamsHaveStylesAndAllies() const {
        muster_team_style style = muster_default_team_style();
        VERIFY_OK(muster_get_team_style(yard_.pack, 1, &style));
        QVERIFY(style.color == 0xC03020 && std::string(style.name) == "Reds");
        VERIFY_OK(muster_get_team_style(yard_.pack, 0, &style));
        QVERIFY(style.color == -1 && std::string(style.name).empty());
        const Game game(yard_.pack);
        VERIFY_OK(muster_set_alliance(game, 1, 2, 1));
        game.step();
        muster_bool allied = 0;
        VERIFY_OK(muster_are_allied(game, 2, 1, &allied));
        QVERIFY(allied);
    }

    /// The cart stands on a ramp, so it is tilted too.
    void eachEngineGetsTheSamePoseInItsOwnAxes() const {
        struct Engine {
            muster_axes axes;
            Vec3d (*convert)(Vec3d);
            Vec3d forward;
            double scale;
        };
        const std::array<Engine, 4> engines{
            {{MUSTER_AXES_MUSTER, [](Vec3d v) { return v; }, {1, 0, 0}, 1},
             {MUSTER_AXES_UNREAL, [](Vec3d v) { return Vec3d{v.x, -v.y, v.z}; }, {1, 0, 0}, 100},
             {MUSTER_AXES_UNITY, [](Vec3d v) { return Vec3d{v.x, v.z, v.y}; }, {0, 0, 1}, 1},
             {MUSTER_AXES_GODOT, [](Vec3d v) { return Vec3d{v.x, v.z, -v.y}; }, {0, 0, -1}, 1}}};
        const Game game(yard_.pack);
        VERIFY_OK(muster_move_agent(game, 0, {990, -7, 0}));
        game.step(40);
        const auto plain = game.read<muster_transform>(muster_read_transforms, 0.3);
        for (const Engine& engine : engines) {
            std::array<Instance, 3> instances{};
            muster_transform_buffer buffer = bufferOver(instances);
            buffer.axes = engine.axes;
            buffer.origin = {1000, 0, 0};
            std::size_t count = 0;
            VERIFY_OK(muster_write_transforms(game, 0.3, &buffer, &count));
            QCOMPARE(count, 3U);
            for (std::size_t nth = 0; nth < count; ++nth) {
                const auto& [position, id, rotation] = instances.at(nth);
                const muster_vec3 at = plain[nth].position;
                QCOMPARE(id, nth);
                QCOMPARE_LT(length(Vec3d{position[0], position[1], position[2]} -
                                   engine.convert({at.x - 1000, at.y, at.z}) * engine.scale),
                            1e-3);
                QCOMPARE_LT(length(rotated(rotation.data(), engine.forward) -
                                   engine.convert(rotated(plain[nth].rotation, {1, 0, 0}))),
                            1e-5);
                QCOMPARE_LT(length(rotated(rotation.data(), engine.convert({0, 0, 1})) -
                                   engine.convert(rotated(plain[nth].rotation, {0, 0, 1}))),
                            1e-5);
            }
        }
        QCOMPARE_LT(length(rotated(plain[0].rotation, {1, 0, 0}).xy() - directionAtDegrees(plain[0].yaw)),
                    1e-5);
    }

    void theTeleportedAreNotDrawnOnTheirWay() const {
        const Game game(yard_.pack);
        const muster_agent first = 0;
        const muster_vec3 there{990, -9, 0};
        VERIFY_OK(muster_teleport_agents(game, &first, 1, &there, nullptr, 1));
        game.step();
        QVERIFY(
            isNear(game.read<muster_transform>(muster_read_transforms, 0.5).front().position, there, 0.1));
    }

    void aProfilerSeesEachStageBeginAndEnd() const {
        QStringList calls;
        muster_sim_def def = muster_default_sim_def();
        def.user = &calls;
        def.begin_zone = [](const char* name, void* user) { static_cast<QStringList*>(user)->append(name); };
        def.end_zone = [](void* user) { static_cast<QStringList*>(user)->append("/"); };
        const Game game(yard_.pack, def);
        calls.clear();
        game.step();
        QCOMPARE(calls.count("/") * 2, calls.size());
        QCOMPARE(calls.at(calls.indexOf("snapshot") + 1), "/");
    }

    void anAllocatorSuppliesTheLargeBlocksAndGetsThemAllBack() {
        struct Ledger {
            std::atomic<std::size_t> taken = 0;
            std::atomic<std::size_t> given = 0;
        } ledger;
        const auto allocate = [](std::size_t size, std::size_t alignment, void* user) {
            static_cast<Ledger*>(user)->taken += size;
            return std::aligned_alloc(alignment, (size / alignment + 1) * alignment);
        };
        const auto release = [](void* block, std::size_t size, void* user) {
            static_cast<Ledger*>(user)->given += size;
            std::free(block); // NOLINT(*-no-malloc): a game's allocator is written in C.
        };
        VERIFY_OK(muster_destroy_pack(yard_.pack));
        VERIFY_OK(muster_set_allocator(allocate, release, &ledger));
        yard_.pack = packOf(yard());
        Game(yard_.pack).step(2);
        QCOMPARE(muster_set_allocator(nullptr, nullptr, nullptr), MUSTER_ERROR_STATE);
        VERIFY_OK(muster_destroy_pack(yard_.pack));
        VERIFY_OK(muster_set_allocator(nullptr, nullptr, nullptr));
        QCOMPARE_GT(ledger.taken.load(), 32'000U);
        QCOMPARE(ledger.given.load(), ledger.taken.load());
        yard_.pack = packOf(yard());
    }

private:
    YardPack yard_;
};

const muster::tests::Suite rulesSuite(muster::tests::run<RulesTest>);
#include "rules_test.moc"
