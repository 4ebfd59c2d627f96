// Recordings that start anywhere, keep only the recent past, and never make a game wait.
#include "core/base/files.h"
#include "core/timeline/recent_recording.h"
#include "core/timeline/recording.h"
#include "core/timeline/recording_writer.h"
#include "core/timeline/timeline.h"
#include "tests/scenes/armies.h"
#include "tests/scenes/battle.h"
#include "tests/scenes/recordings.h"
#include "tests/scratch_folder.h"
#include "tests/suite.h"

#include <QTest>

#include <latch>

using namespace muster;
using namespace muster::scenes;

namespace {

std::unique_ptr<Simulation> skirmishRun() {
    return runOf(pitchedBattle(20, 20));
}

/// Each tick moves another agent, so a recording that lost a command would not replay.
void playInto(auto& recording, Simulation& simulation, Tick last, double goal = 0) {
    while (simulation.tick() < last) {
        const std::array<Command, 1> commands{
            MoveCommand{static_cast<AgentId>(simulation.tick() % 40), {{goal, 1}}}};
        simulation.step(commands);
        recording.addTick(simulation, commands);
    }
}

Timeline timelineOf(const Recording& recording) {
    Timeline timeline(
        Simulation::create(std::make_shared<Battle>(recording.battle), {.threads = 1}, recording.start.get()),
        Timeline::defaultBudgetBytes, recording.replay.commands);
    timeline.history()->follow(recording.replay.file);
    return timeline;
}

bool replaysWhole(const Recording& recording) {
    Timeline timeline = timelineOf(recording);
    bool agrees = recording.warnings.empty();
    timeline.history()->watch(
        [&](const Simulation& simulation) { agrees = agrees && recording.replay.agreesWith(simulation); });
    timeline.computeAhead(recording.replay.lastTick());
    return agrees && timeline.tick() == recording.replay.lastTick();
}

/// A disk that takes nothing until it is let go.
struct StalledSink : RecordingSink {
    void takeHead(std::string head) override {
        released.wait();
        bytes = std::move(head);
    }
    void takeBatch(RecordedBatch batch) override { bytes += batch.bytes; }

    std::latch released{1};
    std::string bytes;
};

} // namespace

class RecorderTest : public QObject {
    Q_OBJECT

    tests::ScratchFolder folder_;
    std::filesystem::path file_ = folder_.path("run");

private Q_SLOTS:
    void init() { std::filesystem::remove(file_); }

    void startsAtAnyTick() {
        for (const RecordedContent content :
             {RecordedContent::Everything, RecordedContent::CommandsAndHashes}) {
            const auto simulation = skirmishRun();
            while (simulation->tick() < 77) {
                simulation->step();
            }
            RecordingWriter writer(file_, *simulation, {content});
            playInto(writer, *simulation, 320);
            QVERIFY_THROWS_EXCEPTION(InputError, writer.rewind(76));
            writer.finish();
            const Recording recording = loadRecording(file_);
            const RecordingFile& file = *recording.replay.file;
            QCOMPARE(recording.start->tick(), 77);
            QCOMPARE(file.hashAt(320), simulation->hash());
            QVERIFY(!file.hashAt(76) && replaysWhole(recording));
            QCOMPARE(file.hasFrame(77) && file.hasFrame(320), content == RecordedContent::Everything);
            QCOMPARE(file.keyframeAtOrBefore(320), content == RecordedContent::Everything ? 300 : 77);
        }
    }

    void aFarTickIsReachedFromAKeyframeAndStillObservedInTurn() {
        const auto simulation = skirmishRun();
        RecordingWriter writer(file_, *simulation);
        playInto(writer, *simulation, 470);
        writer.finish();
        Timeline timeline = timelineOf(loadRecording(file_));
        std::vector<Tick> observed;
        timeline.history()->watch([&](const Simulation& seen) { observed.push_back(seen.tick()); });
        int computed = 0;
        timeline.seek(470, [&](Tick /*reached*/) { return ++computed > 0; });
        QCOMPARE(computed, 470 - 450);
        QCOMPARE(timeline.simulation().hash(), simulation->hash());
        QVERIFY(observed.empty());
        timeline.computeAhead(470);
        QVERIFY(std::ranges::equal(observed, std::views::iota(1, 471)));
    }

    void aRollbackReplacesFramesAndKeyframesToo() {
        const auto simulation = skirmishRun();
        RecordingWriter writer(file_, *simulation);
        for (Tick last = 140; last < 170; ++last) {
            playInto(writer, *simulation, last - 7, 5);
            const auto saved = simulation->save();
            playInto(writer, *simulation, last, -5);
            simulation->restore(*saved);
            writer.rewind(saved->tick());
        }
        writer.finish();
        const Recording recording = loadRecording(file_);
        QCOMPARE(recording.replay.lastTick(), 162);
        QVERIFY(replaysWhole(recording));
        Timeline timeline = timelineOf(recording);
        FrameReader frames(recording.replay.file);
        for (Tick tick = 162; tick > 120; --tick) {
            timeline.visit(tick);
            QVERIFY(recording.replay.agreesWith(timeline.simulation()));
            DrawnFrame real;
            timeline.simulation().readFrame(real);
            QVERIFY(std::ranges::equal(frames.at(tick)->agents, real.agents, {}, &DrawnAgent::position,
                                       &DrawnAgent::position));
        }
    }

    void keepsTheRecentPastAndWritesItAsItWas() {
        const auto simulation = skirmishRun();
        RecentRecording recent(*simulation, 200);
        playInto(recent, *simulation, 707);
        const Hash hash = simulation->hash();
        std::future<void> written = recent.write(file_);
        playInto(recent, *simulation, 1200);
        written.get();
        const Recording recording = loadRecording(file_);
        // The latest keyframe that leaves 200 ticks.
        QCOMPARE(recording.replay.file->firstTick(), 450);
        QCOMPARE(recording.replay.lastTick(), 707);
        QCOMPARE(recording.replay.hashAt(707), hash);
        QVERIFY(replaysWhole(recording));
        QVERIFY_THROWS_EXCEPTION(InputError, recent.write(file_ / "nowhere").get());
    }

    void aStalledDiskCostsFramesButNoWaitAndNoCommand() {
        const auto simulation = Simulation::create(battleOf(clash(10'000)));
        StalledSink sink;
        {
            // With the sink stalled, any wait for it would hang this test.
            Recorder recorder(*simulation, {}, sink, {.whenBehind = WhenBehind::Thin});
            for (Tick tick = 1; tick <= 300; ++tick) {
                simulation->step();
                recorder.addTick(*simulation, {});
            }
            sink.released.count_down();
            recorder.flush();
            for (Tick tick = 301; tick <= 330; ++tick) {
                simulation->step();
                recorder.addTick(*simulation, {});
            }
        }
        const Recording recording = parseRecording(sink.bytes);
        const RecordingFile& file = *recording.replay.file;
        QCOMPARE(file.hashAt(330), simulation->hash());
        QVERIFY(file.hasFrame(100) && !file.hasFrame(299) && file.hasFrame(330));
    }

    void aGameThatStopsSteppingHasItsLastTicksWritten() {
        const auto simulation = skirmishRun();
        RecordingWriter writer(file_, *simulation, {.whenBehind = WhenBehind::Thin});
        writer.flush();
        const std::shared_ptr<RecordingFile> file = openRecordingFile(file_);
        playInto(writer, *simulation, 20);
        QTRY_VERIFY(!file->readOn() && file->lastTick() == 20);
        writer.rewind(9);
        writer.finish();
        QCOMPARE(file->readOn(), 10);
        QVERIFY(file->isFinished() && file->lastTick() == 9);
    }

    void damagedFramesAreFoundAndSpareTheCommands() {
        const auto simulation = skirmishRun();
        RecordingWriter writer(file_, *simulation);
        playInto(writer, *simulation, 44);
        writer.finish();
        std::string bytes = readFile(file_, limits::scenarioBytes);
        bytes[bytes.rfind(std::string_view("frames\0", 7)) + 60] ^= 1;
        const Recording recording = parseRecording(bytes, "a.rec");
        QVERIFY(replaysWhole(recording));
        QCOMPARE(findDamage(*recording.replay.file).at(0).place, "tick 30");
        FrameReader frames(recording.replay.file);
        QVERIFY(frames.at(29) != nullptr);
        QVERIFY_THROWS_EXCEPTION(InputError, frames.at(30));
    }
};

const tests::Suite recorderSuite(tests::run<RecorderTest>);
#include "recorder_test.moc"
