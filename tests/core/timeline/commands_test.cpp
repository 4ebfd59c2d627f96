// The two forms of a command, and the check that both go through.
#include "core/base/input_error.h"
#include "core/sim/command_fields.h"
#include "core/timeline/command_binary.h"
#include "core/timeline/command_bytes.h"
#include "core/timeline/command_file.h"
#include "tests/core/refusal.h"
#include "tests/scenes/battle.h"
#include "tests/scenes/random_battle.h"
#include "tests/scenes/stage.h"
#include "tests/suite.h"

#include <QTest>
#include <set>

using namespace muster;
using namespace muster::scenes;

namespace {

std::vector<Command> decoded(std::string_view bytes, const Scenario& scenario) {
    std::vector<Command> commands;
    readCommands(bytes, scenario, commands);
    return commands;
}

} // namespace

class CommandsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aBadLinkIdIsToldTheLimit() {
        for (const std::string id : {"-1", "0.5", "1024", "70000"}) {
            const QString said = tests::refusalFrom(
                [&] { decoded(R"({"tick":1,"command":"removeLink","id":)" + id + "}\n", stage({10, 10})); });
            QVERIFY2(said.contains("0 to 1023"), qPrintable(said));
        }
    }

    void everyFormGivesTheSameRun() {
        std::set<std::string_view> kinds;
        for (int seed = 0; seed < 12; ++seed) {
            RandomBattle random(seed);
            const auto battle = battleOf(random.scenario());
            const Scenario& scenario = battle->scenario;
            const std::array runs{Simulation::create(battle), Simulation::create(battle),
                                  Simulation::create(battle)};
            for (int tick = 0; tick < 60; ++tick) {
                const std::vector<Command> given = random.nextCommands();
                std::string lines;
                for (const Command& command : given) {
                    lines += commandToJson(tick + 1, command, scenario.numbers) + '\n';
                    kinds.insert(nameOf(command));
                }
                runs[0]->step(given);
                runs[1]->step(decoded(lines, scenario));
                runs[2]->step(decoded(encodeCommands(given, scenario.numbers), scenario));
                QCOMPARE(runs[1]->hash(), runs[0]->hash());
                QCOMPARE(runs[2]->hash(), runs[0]->hash());
            }
        }
        QCOMPARE_GE(kinds.size(), 10U);
    }

    /// The marker; version 1; one command of kind 2 with two fields; a flag for one agent, a flag for the
    /// usual width, and 5 as six zigzag bits; no note; the end, and padding.
    void theBitsAreThoseOfTheManual() {
        QCOMPARE(encodeCommands(std::array<Command, 1>{StopCommand{AgentId{5}}}, {}),
                 std::string("\xC1\x01\x01\x02\x02\x28\x00\x00", 8));
    }

    void aGoalForEachOfTenThousandTakesUnderTenBytes() {
        std::vector<Command> commands;
        commands.reserve(10'000);
        for (std::uint32_t id = 0; id < 10'000; ++id) {
            commands.emplace_back(MoveCommand{AgentId{id}, {{std::sin(id) * 500, std::cos(id * 7) * 500}}});
        }
        QCOMPARE_LT(encodeCommands(commands, {}).size(), 100'000U);
    }

    void aCutOrBadBatchAddsNothing() {
        const Scenario scenario = stage({10, 10});
        const std::string bytes = encodeCommands(
            std::array<Command, 2>{StopCommand{AgentId{5}}, MoveCommand{AgentId{900}, {{1, 2}}}}, {});
        std::vector<Command> queue{ReturnCommand{}};
        for (std::size_t size = 1; size < bytes.size(); ++size) {
            QVERIFY_THROWS_EXCEPTION(InputError, readCommands(bytes.substr(0, size), scenario, queue));
        }
        QVERIFY_THROWS_EXCEPTION(
            InputError, readCommands(bytes + encodeCommands(std::array<Command, 1>{SpawnCommand{}}, {}),
                                     scenario, queue));
        QCOMPARE(queue.size(), 1U);
    }

    void aFileMayBeTypedLooselyAndOutOfOrder() {
        Scenario scenario = stage({10, 10});
        scenario.archetypes.front().name = "wall";
        const std::vector<FileCommand> commands = parseCommandFile(
            "\xEF\xBB\xBF{\"tick\": 90, \"command\": \"Remove\", \"agent\": 8}\r\n\r\n"
            R"({"tick": 60, "command": "place", "placement": {"archetype": "wall", "position": [0, 4], "yaw": 30}})",
            scenario);
        QCOMPARE(commands.size(), 2U);
        QCOMPARE((QList{commands[0].tick, commands[1].tick}), (QList{60, 90}));
        QCOMPARE(commands[0].line, 3U);
        QCOMPARE(std::get<PlaceCommand>(commands[0].command).placement->yaw, 30);
        QCOMPARE(*std::get<RemoveCommand>(commands[1].command).agents.begin(), AgentId{8});
    }

    void aFilePastALimitIsRefusedByName() {
        const auto refusalOf = [](std::string_view text) -> QString {
            return tests::refusalFrom([&] { parseCommandFile(text, stage({10, 10})); });
        };
        // The lines are no commands, so a file within the limit is refused as soon as one is read.
        std::string lines = "\n";
        for (int count = 0; count < 4'000'000; ++count) {
            lines += "0\n";
        }
        QVERIFY(refusalOf(lines).startsWith("line 2"));
        QVERIFY(refusalOf(lines + "0").contains("has 4000001 commands, and the limit is 4000000"));

        const auto noted = [](qsizetype bytes) {
            return QString(R"({"tick": 1, "command": "stop", "agent": 0, "note": "%1"})")
                .arg(QString(bytes, 'x'))
                .toStdString();
        };
        QCOMPARE(refusalOf(noted(64)), "");
        QVERIFY(refusalOf(noted(65)).endsWith("the limit of 64 bytes"));
    }
};

const muster::tests::Suite commandsSuite(muster::tests::run<CommandsTest>);
#include "commands_test.moc"
