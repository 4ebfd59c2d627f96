// A game that listens, through muster.h, and every kind of peer on this machine's loopback.
#include "core/live/live_client.h"
#include "core/timeline/command_binary.h"
#include "core/timeline/recording.h"
#include "tests/core/api/game.h"
#include "tests/scratch_folder.h"
#include "tests/suite.h"

using namespace muster;
using namespace muster::tests;

namespace {

constexpr auto liveToken = "open sesame";

LiveAddress listenOn(const Game& game, bool allowsControl) {
    muster_listen_def def = muster_default_listen_def();
    def.token = liveToken;
    def.allow_control = allowsControl ? 1 : 0;
    std::int32_t port = 0;
    must(muster_listen(game, &def, &port));
    return {.port = static_cast<std::uint16_t>(port)};
}

bool isHeld(const Game& game) {
    muster_bool held = 0;
    must(muster_poll_editor(game, &held));
    return held != 0;
}

/// It gives the token, and then does only what the test makes it do.
LiveSocket admittedTo(const LiveAddress& address) {
    LiveSocket socket = LiveSocket::connect(address, {});
    socket.send(LiveMessageKind::Hello, std::string(liveGreeting) + liveToken);
    socket.flush();
    return socket;
}

/// Empty until the game has hung up.
QString goodbyeOn(LiveSocket& socket) {
    for (std::optional<LiveMessage> message; (message = socket.receive());) {
        if (message->kind == LiveMessageKind::Goodbye) {
            return QString::fromStdString(message->payload);
        }
    }
    return {};
}

QString awaitGoodbye(LiveSocket& socket) {
    QString goodbye;
    return QTest::qWaitFor([&] { return !goodbye.isEmpty() || !(goodbye = goodbyeOn(socket)).isEmpty(); },
                           20'000)
               ? goodbye
               : "none";
}

} // namespace

class LiveTest : public QObject {
    Q_OBJECT

    static constexpr std::uint64_t roomy = std::uint64_t{1} << 30U;

    tests::ScratchFolder folder_;
    std::filesystem::path file_ = folder_.path("seen");
    YardPack yard_;

    std::string speedChange(const char* value) const {
        const auto walker = std::ranges::find(yard_.battle.scenario.archetypes, "walker", &Archetype::name);
        const Command command =
            FieldCommand{static_cast<ArchetypeId>(walker - yard_.battle.scenario.archetypes.begin()),
                         "move.speed",
                         {value},
                         {}};
        return encodeCommands({&command, 1}, yard_.battle.scenario.numbers);
    }

private Q_SLOTS:
    void anEditorIsSentThePastAndThenThePresent() {
        const Game game(yard_.pack);
        game.step(40);
        const LiveAddress address = listenOn(game, false);
        must(muster_spawn_wave(game, 0));
        game.step(60);
        const LiveClient client(address, liveToken, file_, roomy);
        QTRY_VERIFY(client.progress().deliveries > 0);
        QCOMPARE(client.progress().status, (LiveStatus{.allowsControl = false, .isHeld = false}));
        const std::shared_ptr<RecordingFile> seen = openRecordingFile(file_);
        QCOMPARE(seen->firstTick(), 40);
        game.step(33);
        QTRY_VERIFY(!seen->readOn() && seen->lastTick() == 133);
        QCOMPARE(seen->hashAt(133), Hash{game.hash()});
        QCOMPARE(FrameReader(seen).at(133)->agents.size(), 403U);

        game.step(2);
        VERIFY_OK(muster_stop_listening(game));
        QTRY_COMPARE(client.progress().ending, "the game has stopped listening");
        seen->readOn();
        QCOMPARE(seen->lastTick(), 135);
    }

    void anEditorThatIsAllowedPausesStepsAndChangesAField() {
        const Game game(yard_.pack);
        auto client = std::make_unique<LiveClient>(listenOn(game, true), liveToken, file_, roomy);
        client->hold(true);
        QTRY_VERIFY(isHeld(game));
        client->sendFields(speedChange("1.5"));
        client->step();
        QVERIFY(QTest::qWaitFor([&] { return !isHeld(game); }));
        QVERIFY(isHeld(game));
        must(muster_move_agent(game, 0, {990, 0, 0}));
        game.step(30);
        QCOMPARE_LT(std::abs(game.agent(0).velocity.x + 1.5), 0.01);
        client.reset();
        QTRY_VERIFY(!isHeld(game));
    }

    void aPeerGetsNothingThatItMayNotHave() {
        const Game watched(yard_.pack);
        const LiveAddress address = listenOn(watched, false);
        for (const char* wrong : {"open sesamE", "open sesame!", "open sesam", "open sesameopen sesame"}) {
            const LiveClient stranger(address, wrong, file_, roomy);
            QTRY_COMPARE(stranger.progress().ending, "the token is wrong");
            QVERIFY(!stranger.progress().status && file_size(file_) == 0);
        }
        LiveSocket meddler = admittedTo(address);
        meddler.send(LiveMessageKind::Hold);
        meddler.flush();
        QCOMPARE(awaitGoodbye(meddler), "the game does not allow an editor to control it");
        QVERIFY(!isHeld(watched));

        const Game open(yard_.pack);
        const LiveAddress controlled = listenOn(open, true);
        const Command removal = RemoveCommand{AgentId{0}};
        for (const std::string& bytes :
             {encodeCommands({&removal, 1}, {}), speedChange("-1"), std::string("\xC1\xFF")}) {
            LiveSocket editor = admittedTo(controlled);
            editor.send(LiveMessageKind::Fields, bytes);
            editor.flush();
            QVERIFY(awaitGoodbye(editor) != "none");
            QVERIFY(!isHeld(open) && open.takeCommands().empty());
        }
    }

    /// A step that waited for any of these peers would never end, since nothing here reads until the last.
    void noPeerChangesOrStallsTheGame() {
        const Game alone(yard_.pack);
        const Game game(yard_.pack);
        const LiveAddress address = listenOn(game, true);
        const LiveClient wrong(address, "not the token", folder_.path("wrong"), roomy);
        LiveSocket deaf = admittedTo(address);
        std::vector<LiveSocket> mute;
        std::generate_n(std::back_inserter(mute), 20, [&] { return LiveSocket::connect(address, {}); });
        std::optional<LiveSocket> killed = admittedTo(address);
        for (const Game* each : {&alone, &game}) {
            must(muster_spawn_wave(*each, 0));
        }
        for (int tick = 1; tick <= 900; ++tick) {
            QVERIFY(!isHeld(game));
            alone.step();
            game.step();
            QCOMPARE(game.hash(), alone.hash());
            deaf.send(LiveMessageKind::Ping);
            if (tick % 30 == 0) {
                deaf.flush();
            }
            if (tick == 450) {
                killed.reset();
            }
        }
        const LiveClient welcome(address, liveToken, file_, roomy);
        QTRY_VERIFY(welcome.progress().deliveries > 0);
    }

    void aHoldEndsWhenItsEditorFallsSilent() const {
        const Game game(yard_.pack);
        LiveSocket hung = admittedTo(listenOn(game, true));
        hung.send(LiveMessageKind::Hold);
        hung.flush();
        QTRY_VERIFY(isHeld(game));
        QCOMPARE(awaitGoodbye(hung), "the editor stopped answering");
        QTRY_VERIFY(!isHeld(game));
    }

    void aRollbackReachesTheEditorAndAnotherGameEndsItsVisit() {
        const Game game(yard_.pack);
        muster_state start{};
        muster_state recent{};
        must(muster_save_state(game, &start));
        game.step(5);
        const LiveAddress address = listenOn(game, false);
        const LiveClient client(address, liveToken, file_, roomy);
        game.step(20);
        must(muster_save_state(game, &recent));
        game.step(25);
        QTRY_VERIFY(client.progress().deliveries > 0);
        const std::shared_ptr<RecordingFile> seen = openRecordingFile(file_);
        QTRY_VERIFY(!seen->readOn() && seen->lastTick() == 50);
        must(muster_restore_state(game, recent));
        must(muster_move_agent(game, 0, {990, 0, 0}));
        game.step(10);
        QTRY_VERIFY((seen->readOn(), seen->hashAt(35) == Hash{game.hash()} && seen->lastTick() == 35));

        must(muster_restore_state(game, start));
        QTRY_VERIFY(client.progress().ending.value_or("").starts_with("the game has loaded another state"));
        const std::filesystem::path second = folder_.path("second");
        const LiveClient again(address, liveToken, second, roomy);
        QTRY_VERIFY(again.progress().deliveries > 0);
        QCOMPARE(openRecordingFile(second)->lastTick(), 0);
        must(muster_destroy_state(start));
        must(muster_destroy_state(recent));
    }

    void anEditorBoundsWhatAGameSends() {
        const Game game(yard_.pack);
        const LiveClient cramped(listenOn(game, false), liveToken, file_, 100);
        QTRY_VERIFY(cramped.progress().ending.value_or("").starts_with(
            "the game has sent all that the editor has room for"));
        QCOMPARE_LE(file_size(file_), 100U);

        LiveMessageReader reader;
        reader.add(std::string_view("\x08\x01\x00\x01\x00", 5));
        QVERIFY_THROWS_EXCEPTION(InputError, reader.next());
    }

    void listeningNeedsATokenAndAFreePort() {
        const Game game(yard_.pack);
        muster_listen_def def = muster_default_listen_def();
        QCOMPARE(muster_listen(game, &def, nullptr), MUSTER_ERROR_ARGUMENT);
        def.token = "short";
        QCOMPARE(muster_listen(game, &def, nullptr), MUSTER_ERROR_ARGUMENT);
        def.token = liveToken;
        def.port = listenOn(game, false).port;
        QCOMPARE(muster_listen(game, &def, nullptr), MUSTER_ERROR_STATE);
        const Game second(yard_.pack);
        QCOMPARE(muster_listen(second, &def, nullptr), MUSTER_ERROR_NETWORK);
        QCOMPARE(muster_write_recent(second, file_.c_str()), MUSTER_ERROR_STATE);
    }

    void theRecentPastIsWrittenWhenABugIsSeen() {
        const Game game(yard_.pack);
        VERIFY_OK(muster_keep_recent(game, 2));
        game.step(400);
        VERIFY_OK(muster_write_recent(game, file_.c_str()));
        const Hash hash{game.hash()};
        game.step(5);
        VERIFY_OK(muster_finish_writing_recent(game));
        const Recording recording = loadRecording(file_);
        QVERIFY(recording.warnings.empty());
        QCOMPARE(recording.start->tick(), 300);
        QCOMPARE(recording.replay.hashAt(recording.replay.lastTick()), hash);
        VERIFY_OK(muster_write_recent(game, (file_ / "nowhere").c_str()));
        QCOMPARE(muster_finish_writing_recent(game), MUSTER_ERROR_FILE);
    }
};

const tests::Suite liveSuite(tests::run<LiveTest>);
#include "live_test.moc"
