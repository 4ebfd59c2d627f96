// Attaches the real window to examples/base_defence in mid-game, as docs/live.md does. With MUSTER_PICTURES
// set to a folder, it also takes that page's picture.
#include "core/open/open_battle.h"
#include "core/pack/pack.h"
#include "tests/editor_ui/window_driver.h"
#include "tests/suite.h"

#include <QProcess>
#include <QSignalSpy>
#include <QToolButton>

namespace muster::editor {

class AttachTest : public QObject {
    Q_OBJECT

    static constexpr auto token = "correct horse";

    Scratch scratch_;
    std::unique_ptr<WindowDriver> user_;
    QProcess game_;
    int port_ = 0;

    Workbench& bench() const { return user_->bench; }
    LiveGame& live() const { return bench().debugger.live; }
    Tick gameTick() const { return bench().document.origin().replay->lastTick(); }
    void clickButton(const QString& name) const { user_->click(user_->shown<QToolButton>(name)); }

    void startGame(const QStringList& options) {
        game_.setReadChannel(QProcess::StandardError);
        game_.start(fromPath(scratch_.path("base_defence")),
                    QStringList{fromPath(scratch_.path("game.pack")), "--script"} + options);
        if (options.contains("--listen")) {
            QTRY_VERIFY_WITH_TIMEOUT(game_.canReadLine(), patienceMilliseconds);
            port_ = game_.readLine().trimmed().split(' ').back().toInt();
            QVERIFY(port_ > 0);
        }
    }

    QString lastWordsOfGame() {
        game_.waitForFinished(patienceMilliseconds);
        return game_.readAll().trimmed().split('\n').back();
    }

    void attachWith(const QString& secret) const {
        user_->press("Ctrl+Shift+A");
        user_->type("livePort", QString::number(port_));
        user_->type("liveToken", secret);
    }

    /// Of the horde's commonest archetype, one that walks freely.
    std::optional<AgentPose> walkingGhoul() const {
        const Frame& frame = *bench().run.frame();
        const auto found = std::ranges::find_if(frame.agents, [&](const AgentPose& agent) {
            return frame.archetypeOf(agent).name == "ghoul" && length(agent.velocity.xy()) > 1;
        });
        return found != frame.agents.end() ? std::optional(*found) : std::nullopt;
    }

private Q_SLOTS:
    void initTestCase() {
        if constexpr (MUSTER_SANITIZED != 0) {
            QSKIP("a sanitized library does not link to a plain program");
        }
        constexpr auto build =
            R"(cc "$1"/examples/base_defence/*.c -I"$1/core/api/include" -L"$2" -Wl,-rpath,"$2" )"
            R"(-lmuster -lm $(pkg-config --cflags --libs sdl2) -o "$3")";
        QCOMPARE(QProcess::execute("sh", {"-c", build, "sh", MUSTER_SOURCE_DIR, MUSTER_LIBRARY_DIR,
                                          fromPath(scratch_.path("base_defence"))}),
                 0);
        writeFile(
            scratch_.path("game.pack"),
            packBytes(openBattle(MUSTER_SOURCE_DIR "/examples/base_defence/base_defence.json").battle, {}));
    }
    void init() { qputenv(tokenVariable, token); }
    void cleanup() {
        user_.reset();
        game_.kill();
        game_.waitForFinished();
    }

    void scrubsExplainsAndChangesARunningGame() {
        startGame({"--listen", "0"});
        user_ = std::make_unique<WindowDriver>();
        QVERIFY(opens(bench(), scratch_.write("skirmish.json", skirmish)));
        const QSignalSpy ended(&live(), &LiveGame::ended);
        attachWith("wrong horse");
        QTRY_COMPARE(ended.size(), 1);
        QCOMPARE(bench().document.origin().file, scratch_.path("skirmish.json"));
        // The script plays in real time, so the game is then some way in.
        QTest::qWait(3000);
        attachWith(token);
        QTRY_VERIFY_WITH_TIMEOUT(live().phase() == LiveGame::Phase::Attached && bench().run.frame(),
                                 patienceMilliseconds);
        QTRY_VERIFY_WITH_TIMEOUT(walkingGhoul(), patienceMilliseconds);
        const AgentPose ghoul = walkingGhoul().value();
        const Tick seenAt = bench().run.frame()->tick;
        QTRY_VERIFY_WITH_TIMEOUT(bench().run.picture()->tick > seenAt + 30, patienceMilliseconds);

        user_->type("tick", QString::number(seenAt));
        bench().document.select(ghoul.id);
        user_->settle();
        const Tick before = gameTick();
        QTRY_VERIFY_WITH_TIMEOUT(gameTick() > before, patienceMilliseconds);
        QCOMPARE(bench().run.frame()->tick, seenAt);
        QVERIFY(!live().follows() && bench().run.frame()->isAsRecorded);
        QVERIFY(bench().run.frame()->explanation->position == ghoul.position);
        if (const QString pictures = qEnvironmentVariable("MUSTER_PICTURES"); !pictures.isEmpty()) {
            bench().view.frameSpot(ghoul.position);
            user_->window.screenshot().save(pictures + "/debug_live.png");
        }

        clickButton("liveHold");
        QTRY_VERIFY(live().status().isHeld);
        QTest::qWait(1500);
        const Tick heldAt = gameTick();
        user_->type("liveValue", "0.25");
        clickButton("liveStep");
        QTRY_COMPARE_WITH_TIMEOUT(gameTick(), heldAt + 1, patienceMilliseconds);
        clickButton("liveHold");
        clickButton("liveFollow");
        QTRY_VERIFY_WITH_TIMEOUT(bench().run.picture()->tick > heldAt + 45, patienceMilliseconds);
        user_->type("tick", QString::number(heldAt + 45));
        // The state has the hash that the game sent, so this is how the game itself moves.
        QVERIFY(bench().run.frame()->isAsRecorded);
        QCOMPARE(bench().run.frame()->archetypes.of(ghoul.archetype, ghoul.team).move.speed, 0.25);
        std::vector<float> speeds;
        for (const AgentPose& agent : bench().run.frame()->agents) {
            if (agent.archetype == ghoul.archetype) {
                speeds.push_back(length(agent.velocity.xy()));
            }
        }
        std::ranges::sort(speeds);
        QCOMPARE_LT(speeds.at(speeds.size() / 2), 0.3F);

        game_.kill();
        QTRY_COMPARE(ended.size(), 2);
        const QSignalSpy saved(&bench().debugger.recordings, &Recordings::saved);
        bench().debugger.recordings.save(scratch_.path("seen.recording"));
        QTRY_COMPARE_WITH_TIMEOUT(saved.size(), 1, patienceMilliseconds);
        const Recording seen = loadRecording(scratch_.path("seen.recording"));
        QVERIFY(seen.warnings.empty() && seen.replay.lastTick() == gameTick());
        QCOMPARE(seen.replay.hashAt(heldAt + 45), bench().run.frame()->hash);
    }

    void aKilledEditorLeavesTheGameAsItWouldHaveBeen() {
        startGame({"--ticks", "450"});
        const QString alone = lastWordsOfGame();
        QVERIFY2(alone.startsWith("playing at tick 450"), qPrintable(alone));
        startGame({"--ticks", "450", "--listen", "0"});
        const QString picture = fromPath(scratch_.path("attached.png"));
        QProcess editor;
        editor.start(MUSTER_EDITOR, {"--attach", QString::number(port_)});
        // This one ends by itself once it is attached, and the first has had as long.
        QCOMPARE(QProcess::execute(MUSTER_EDITOR,
                                   {"--attach", QString("127.0.0.1:%1").arg(port_), "--screenshot", picture}),
                 0);
        editor.kill();
        editor.waitForFinished();
        QCOMPARE(lastWordsOfGame(), alone);
        QVERIFY(QFile::exists(picture));
    }
};

const tests::Suite attachSuite(tests::run<AttachTest, QApplication>);

} // namespace muster::editor

#include "attach_test.moc"
