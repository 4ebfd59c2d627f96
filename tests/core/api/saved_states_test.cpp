// Saved states and recordings, through muster.h.
#include "core/base/files.h"
#include "core/sim/simulation.h"
#include "core/timeline/recording.h"
#include "tests/core/api/game.h"
#include "tests/scratch_folder.h"
#include "tests/suite.h"

using namespace muster;
using namespace muster::tests;

class SavedStatesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void rollsBackWithItsRecording() {
        const std::string file = folder_.path("rollback.rec").string();
        const Game game(yard_.pack);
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

    void aStateGoesOnFromItsBytesInAnotherPack() {
        muster_sim_def def = muster_default_sim_def();
        def.math = MUSTER_MATH_FIXED;
        const Game game(yard_.pack, def);
        must(muster_spawn_wave(game, 0));
        game.step(20);
        muster_state state{};
        must(muster_save_state(game, &state));
        const std::string bytes = bytesOfState(state);

        muster_pack again{};
        must(muster_load_pack_from_memory(yard_.bytes.data(), yard_.bytes.size(), &again));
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
        const std::string file = folder_.path("yard.pack").string();
        const std::string earlier = folder_.path("earlier").string();
        writeFile(file, yard_.bytes);
        writeFile(earlier, "an earlier recording");
        std::filesystem::create_symlink(file, earlier + ".part");
        for (const std::string& path : {file, earlier}) {
            QCOMPARE(muster_start_recording(Game(yard_.pack), path.c_str()), MUSTER_ERROR_FILE);
            QVERIFY2(QString(muster_last_error()).contains("is a pack"), muster_last_error());
            QVERIFY(readFile(file, packByteLimit) == yard_.bytes);
        }
    }

    void aStateOutlivesItsSimulationAndPack() {
        muster_pack pack{};
        must(muster_load_pack_from_memory(yard_.bytes.data(), yard_.bytes.size(), &pack));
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
        QCOMPARE(muster_restore_state(Game(yard_.pack), state), MUSTER_ERROR_ARGUMENT);
    }

private:
    const YardPack yard_;
    tests::ScratchFolder folder_;
};

const Suite savedStatesSuite(run<SavedStatesTest>);
#include "saved_states_test.moc"
