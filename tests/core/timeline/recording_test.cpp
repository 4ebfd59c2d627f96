// Recordings give back the run that was written, and forks the run that was asked for.
#include "core/base/files.h"
#include "core/base/zstd_frame.h"
#include "core/scenario/scenario_file.h"
#include "core/timeline/blocks.h"
#include "core/timeline/command_json.h"
#include "core/timeline/fork.h"
#include "core/timeline/recording.h"
#include "core/timeline/recording_writer.h"
#include "core/timeline/stored_world.h"
#include "tests/core/refusal.h"
#include "tests/scenes/battle.h"
#include "tests/scenes/every_command.h"
#include "tests/scenes/recordings.h"
#include "tests/scenes/situations.h"
#include "tests/scenes/stage.h"
#include "tests/scratch_folder.h"
#include "tests/suite.h"

#include <QTest>

using namespace muster;
using namespace muster::scenes;

namespace {

void record(Simulation& simulation, RecordingWriter& writer, const CommandsByTick& commands, Tick last) {
    for (const CommandLog log = commands; simulation.tick() < last;) {
        simulation.step(log.at(simulation.tick() + 1));
        writer.addTick(simulation, log.at(simulation.tick()));
    }
}

Hash replayed(const Recording& recording) {
    const auto simulation = Simulation::create(std::make_shared<Battle>(recording.battle), {.threads = 1});
    while (simulation->tick() < recording.replay.lastTick() && recording.replay.agreesWith(*simulation)) {
        simulation->step(recording.replay.commands.at(simulation->tick() + 1));
    }
    return simulation->hash();
}

/// A zstd frame, made without the zeros ever being in memory. `size` is a multiple of 128 KiB.
std::string frameOfZeros(std::uint32_t size) {
    // The magic number, and a header that gives a window of 128 KiB and the size in four bytes.
    std::string frame = "\x28\xB5\x2F\xFD\x80\x38";
    frame.append(reinterpret_cast<const char*>(&size), sizeof size);
    for (std::uint32_t blocks = size >> 17U; blocks > 0; --blocks) {
        frame += {blocks > 1 ? '\2' : '\3', '\0', '\x10', '\0'};
    }
    return frame;
}

double speedIn(const Timeline& timeline) {
    return length(timeline.simulation().pose(AgentId{0}).value().velocity);
}

} // namespace

class RecordingTest : public QObject {
    Q_OBJECT

    tests::ScratchFolder folder_;
    std::filesystem::path file_ = folder_.path("run");

private Q_SLOTS:
    void init() { std::filesystem::remove(file_); }

    void replaysEveryKindOfCommand() {
        Scenario scenario = situation("two-way gate");
        scenario.map.gates.push_back({.name = "door", .polygon = {{8, 8}, {9, 8}, {9, 9}, {8, 9}}});
        scenario.spawners.push_back({.archetypes = {{}}, .generators = {{}}});
        scenario.variables = {{"mana"}};
        const auto simulation = runOf(scenario);
        RecordingWriter writer(file_, *simulation);
        record(*simulation, writer, everyCommand(), 100);
        writer.finish();
        const Recording recording = loadRecording(file_);
        QVERIFY(recording.warnings.empty());
        QCOMPARE(replayed(recording), simulation->hash());
        std::set<std::size_t> kinds;
        for (const auto& [tick, commands] : everyCommand()) {
            for (std::size_t nth = 0; nth < commands.size(); ++nth) {
                kinds.insert(commands[nth].index());
                QCOMPARE(commandToJson(tick, recording.replay.commands.at(tick).at(nth), {}),
                         commandToJson(tick, commands[nth], {}));
            }
        }
        QCOMPARE(kinds.size(), std::variant_size_v<Command>);
    }

    void aFileThatIsCutOrDamagedGivesItsWholeBlocks() {
        const auto simulation = runOf(situation("head on"));
        RecordingWriter writer(file_, *simulation);
        std::map<std::size_t, Tick> wholeAt;
        for (const Tick tick : {0, 14, 29, 44, 59}) {
            record(*simulation, writer, {}, tick);
            writer.flush();
            wholeAt[file_size(file_)] = tick;
        }
        const std::string bytes = readFile(file_, limits::scenarioBytes);
        for (std::size_t size = 0; size <= bytes.size(); size += bytes.size() / 97) {
            writeFile(file_, bytes.substr(0, size));
            if (size < wholeAt.begin()->first) {
                QVERIFY_THROWS_EXCEPTION(InputError, loadRecording(file_));
                continue;
            }
            const Recording recording = loadRecording(file_);
            QCOMPARE(recording.replay.lastTick(), std::prev(wholeAt.upper_bound(size))->second);
            QCOMPARE(recording.warnings.size(), 1U);
        }
        std::string damaged = bytes;
        damaged[bytes.size() - 20] ^= 1;
        writeFile(file_, damaged);
        QCOMPARE(loadRecording(file_).replay.lastTick(), 44);
    }

    void whatExpandsPastALimitIsRefusedByName() {
        const auto refusalOf = [](const std::string& blocks, const char* head = R"({"version": 1})") {
            return tests::refusalFrom(
                [&] { parseRecording(blockBytes("muster.recording", head) + blocks, "a.rec"); });
        };
        const std::string gibibyte = frameOfZeros(1U << 30U);
        QCOMPARE(refusalOf(labelBytes("scenario") + gibibyte),
                 "a.rec: scenario: expands past the limit of 512 MiB");
        QCOMPARE(refusalOf(labelBytes("world") + frameOfZeros(3U << 30U)),
                 "a.rec: world: expands past the limit of 2048 MiB");
        QCOMPARE(
            refusalOf(QByteArray::fromStdString(labelBytes("ticks") + gibibyte).repeated(65).toStdString()),
            "a.rec: expands past the limit of 65536 MiB in all");
        QCOMPARE(refusalOf("", R"({"version": 3})"),
                 "a.rec: recording version 3 needs a newer Muster; this one reads up to version 2");
        QCOMPARE(refusalOf("", "[[1]]"), "a.rec: version: is missing");
        QCOMPARE(expandFrame(frameOfZeros(1U << 18U), "", 1U << 18U), std::string(1U << 18U, '\0'));
        QVERIFY(!expandedSize(gibibyte.substr(0, 100)));
    }

    void theWriterEndsAFileAtEachOfTheReadersLimits_data() {
        QTest::addColumn<QString>("message");
        QTest::newRow("ticks") << "limit of 45 ticks; the file is complete up to tick 45 (1 s)";
        QTest::newRow("block") << "limit of 1 MiB in one tick; the file is complete up to tick 50 (1 s)";
        QTest::newRow("total") << "limit of 1 MiB in all; the file is complete up to tick";
    }
    void theWriterEndsAFileAtEachOfTheReadersLimits() {
        QFETCH(const QString, message);
        const std::string_view which = QTest::currentDataTag();
        RecordingLimits bounds;
        bounds.ticks = which == "ticks" ? 45 : bounds.ticks;
        bounds.blockBytes = which == "block" ? 1U << 20U : bounds.blockBytes;
        bounds.totalBytes = which == "total" ? 1U << 20U : bounds.totalBytes;
        writeFile(file_, "earlier");
        const auto simulation = runOf(situation("head on"));
        RecordingWriter writer(file_, *simulation, {}, bounds);
        Hash lastKept{};
        const QString said = tests::refusalFrom([&] {
            // A second of these is over 1 MiB, and tick 51 alone is as much.
            while (simulation->tick() < 60) {
                lastKept = simulation->hash();
                const std::vector<Command> commands(simulation->tick() == 50 ? 60'000 : 2000,
                                                    DriveCommand{AgentId{0}, {0.1, 0.2, 0.3}, 0.4});
                simulation->step(commands);
                writer.addTick(*simulation, commands);
            }
        });
        QVERIFY2(said.contains(message), qPrintable(said));
        const Recording recording = loadRecording(file_, bounds);
        QVERIFY(recording.warnings.empty());
        QCOMPARE(recording.replay.lastTick(), simulation->tick() - 1);
        QCOMPARE(replayed(recording), lastKept);
    }

    void commandsAreReadInAnyOrderFromAFileThatIsReplaced() {
        const auto simulation = runOf(situation("head on"));
        RecordingWriter writer(file_, *simulation);
        CommandsByTick given;
        for (Tick tick = 1; tick <= 200; ++tick) {
            given[tick].emplace_back(StopCommand{static_cast<AgentId>(tick)});
        }
        record(*simulation, writer, given, 200);
        writer.finish();
        const Recording recording = loadRecording(file_);
        writeFile(file_, "another file");
        for (Tick step = 1; step <= 200; ++step) {
            const Tick tick = 1 + (step * 77 % 200);
            const std::vector<Command> commands = recording.replay.commands.at(tick);
            QCOMPARE(commands.size(), 1U);
            QCOMPARE(*std::get<StopCommand>(commands[0]).agents.begin(), static_cast<AgentId>(tick));
        }
        QVERIFY(recording.replay.commands.at(0).empty() && recording.replay.commands.at(201).empty());
    }

    void aVersion1BlocksKeysMayBeSortedAndANewerCommandIsNamed() {
        const auto simulation = runOf(situation("head on"));
        const std::vector<std::byte> world = storedWorldBytes(simulation->battle());
        const Recording recording = parseRecording(
            blockBytes("muster.recording", R"({"version": 1})") +
                blockBytes("scenario", formatScenario(simulation->battle().scenario, "a.rec")) +
                blockBytes("world", {reinterpret_cast<const char*>(world.data()), world.size()}) +
                blockBytes("ticks", R"({"first":0,"hashes":["0123456789abcdef"],"commands":[]})") +
                blockBytes("ticks", R"({"commands":[{"agent":1,"command":"stop","tick":1}],"first":1,)"
                                    R"("hashes":["0123456789abcdef"]})") +
                blockBytes("last ticks", R"({"first":2,"hashes":["0123456789abcdef"],)"
                                         R"("commands":[{"tick":2,"command":"dance"}]})"),
            "a.rec");
        QCOMPARE(recording.replay.lastTick(), 2);
        QCOMPARE(*std::get<StopCommand>(recording.replay.commands.at(1).at(0)).agents.begin(), AgentId{1});
        const QString said = tests::refusalFrom([&] { recording.replay.commands.at(2); });
        QVERIFY2(said.startsWith("a.rec: tick 2: ") && said.contains("dance"), qPrintable(said));
    }

    void anOrderForAnIdThatIsNoWholeNumberIsRefused() {
        const auto orderFor = [](const std::string& id) {
            return commandFromJson(
                parseJson(R"({"tick": 1, "command": "order", "order": {"kind": "hold", "agents": [)" + id +
                              "]}}",
                          "", {}),
                {});
        };
        QCOMPARE(std::get<OrderCommand>(orderFor("7").command).order->agents, std::vector{7});
        for (const char* id : {"1.7e308", "null", "0.5"}) {
            QVERIFY_THROWS_EXCEPTION(InputError, orderFor(id));
        }
    }

    void aRollbackReplacesWhatWasWritten() {
        const auto simulation = runOf(situation("head on"));
        RecordingWriter writer(file_, *simulation);
        record(*simulation, writer, {}, 20);
        const auto saved = simulation->save();
        record(*simulation, writer, {{25, {StopCommand{AgentId{0}}}}}, 65);
        simulation->restore(*saved);
        writer.rewind(20);
        record(*simulation, writer, {{28, {StopCommand{AgentId{1}}}}}, 40);
        writer.finish();
        const Recording recording = loadRecording(file_);
        QCOMPARE(recording.replay.lastTick(), 40);
        QCOMPARE(replayed(recording), simulation->hash());
    }

    void aForkChangesOnlyWhatFollowsIt() {
        Scenario scenario = stage({40, 10});
        place(scenario, {-30, 0}, Vec2d{30, 0});
        Timeline base(runOf(scenario));
        base.seek(60);
        const Vec3d there = base.simulation().pose(AgentId{0})->position;
        const auto fork = [&](std::vector<Retuning> fields, CommandsByTick commands = {}) {
            return branchOff(base, {60, std::move(fields), std::move(commands)},
                             Timeline::defaultBudgetBytes);
        };
        Timeline same = fork({});
        Timeline faster = fork({{ArchetypeId{}, "move.speed", 5.0}});
        Timeline stopped = fork({}, {{61, {StopCommand{AgentId{0}}}}});
        QVERIFY(faster.simulation().pose(AgentId{0})->position == there);
        Timeline wider = fork({{ArchetypeId{}, "collider.radius", 1.0}});
        QCOMPARE(wider.firstTick(), 60);
        wider.seek(61);
        QCOMPARE(wider.simulation().pose(AgentId{0})->radius, 1.F);
        QVERIFY_THROWS_EXCEPTION(InputError, fork({{ArchetypeId{}, "move.speed", -1.0}}));
        for (Timeline* timeline : {&base, &same, &faster, &stopped}) {
            timeline->seek(120);
        }
        QCOMPARE(same.simulation().hash(), base.simulation().hash());
        QVERIFY(std::abs(speedIn(base) - 3) < 1e-3 && std::abs(speedIn(faster) - 5) < 1e-3);
        QCOMPARE(speedIn(stopped), 0.0);
    }

    void aChangedFieldReachesOneAtRest() {
        Scenario scenario = stage({10, 10});
        archetype(scenario).move.model = MoveModel::Vehicle;
        scenario.map.ramps.push_back({{-8, 0, 0}, {8, 0, 4}});
        place(scenario, {0, 0}).position.z = 2;
        Timeline base(runOf(scenario));
        base.seek(600);
        QVERIFY(base.simulation().pose(AgentId{0})->up.z < 0.98F);
        Timeline branch = branchOff(base, {600, {{ArchetypeId{}, "tilt.ground", 0.0}}, {}}, 1U << 20U);
        branch.seek(660);
        QVERIFY(branch.simulation().pose(AgentId{0})->up.z > 0.999F);
    }
};

const tests::Suite recordingSuite(tests::run<RecordingTest>);
#include "recording_test.moc"
