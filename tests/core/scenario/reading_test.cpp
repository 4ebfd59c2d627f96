// Scenario files in: what they mean, and what is said about bad ones.
#include "core/base/json.h"
#include "core/base/json_size.h"
#include "core/scenario/check.h"
#include "core/scenario/scenario_file.h"
#include "tests/core/refusal.h"
#include "tests/suite.h"

#include <QTemporaryDir>
#include <QTest>

using namespace muster;

namespace {

constexpr std::string_view example = R"({
  "format": "muster.scenario",
  "version": 1,
  "sim": {"tickRate": 60, "math": "fixed", "seed": 7},
  "map": {
    "bounds": [-50, -40, 50, 40],
    "obstacles": [{"polygon": [[0, 2], [1, 2], [1, 20], [0, 20]], "height": 4}]
  },
  "archetypes": {
    "pikeman": {
      "collider": {"radius": 0.5, "height": 1.9},
      "move": {"model": "vehicle", "speed": 3.5},
      "navigation": {"mode": "aStar"},
      "health": {"maximum": 120},
      "attack": {"damage": 20, "range": 2, "cooldown": 1.5}
    },
    "archer": {}
  },
  "agents": [
    {"archetype": "archer", "team": 1, "position": [-10, 0], "yaw": 90, "goal": [30, 0, 4]},
    {"archetype": "pikeman", "position": [1, 2]}
  ]
})";

std::string edited(const QString& from, const QString& to) {
    return QString::fromUtf8(example.data()).replace(from, to).toStdString();
}

std::string repeated(const QByteArray& item, std::size_t count) {
    return (item + ",").repeated(static_cast<qsizetype>(count)).chopped(1).toStdString();
}

QString refusalOf(std::string_view json) {
    return tests::refusalFrom([&] { parseScenario(json, "a.json"); });
}

} // namespace

class ReadingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsEveryValue() {
        const Scenario scenario = parseScenario(example);
        QVERIFY((scenario.sim == SimSettings{.tickRate = 60, .math = MathMode::Fixed, .seed = 7}));
        QVERIFY((scenario.map.bounds == Bounds{{-50, -40}, {50, 40}}));
        QVERIFY((scenario.map.obstacles.at(0).polygon == Polygon{{0, 2}, {1, 2}, {1, 20}, {0, 20}}));
        QCOMPARE(scenario.map.obstacles.at(0).height, 4.0);

        const Archetype& pikeman = scenario.archetypeOf(scenario.agents.at(1));
        QCOMPARE(pikeman.name, "pikeman");
        QCOMPARE(pikeman.collider.radius, 0.5);
        QCOMPARE(pikeman.move.model, MoveModel::Vehicle);
        QCOMPARE(pikeman.navigation.mode, NavigationMode::AStar);
        QVERIFY((pikeman.attack == Attack{.damage = 20, .range = 2, .cooldown = 1.5}));
        QVERIFY(!scenario.archetypes.at(0).attack);

        const Placement& first = scenario.agents.at(0);
        QCOMPARE(scenario.archetypeOf(first).name, "archer");
        QCOMPARE(first.team, TeamId{1});
        QCOMPARE(first.yaw, 90.0);
        QVERIFY((first.position == Point{{-10, 0}}));
        QVERIFY((first.goal == Point{{30, 0}, 4}));
        QVERIFY(!scenario.agents.at(1).goal);
    }

    void theExampleHasNoProblems() { QVERIFY(checkScenario(parseScenario(example)).empty()); }

    void keysComeInAnyOrder() {
        const Scenario scenario = parseScenario(R"({"agents": [{"position": [0, 0], "archetype": "b"}],
            "archetypes": {"a": {}, "b": {}}, "format": "muster.scenario",
            "map": {"bounds": [0, 0, 1, 1], "obstacles": []}, "version": 1})");
        QCOMPARE(scenario.agents.at(0).archetype, ArchetypeId{1});
    }

    void ordinaryVariantsReadTheSame_data() {
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::newRow("BOM") << "{\n  \"format\"" << QChar(0xFEFF) + QString("{\"format\"");
        QTest::newRow("CRLF") << "\n" << "\r\n";
        QTest::newRow("letter case") << "aStar" << "ASTAR";
        QTest::newRow("loose name") << R"(: "archer")" << R"(: " Archer ")";
        QTest::newRow("whole real") << "60" << "6.0e1";
        QTest::newRow("null") << "[1, 2]}" << R"([1, 2], "goal": null})";
    }
    void ordinaryVariantsReadTheSame() {
        QFETCH(const QString, from);
        QFETCH(const QString, to);
        QVERIFY(edited(from, to) != example);
        QVERIFY(parseScenario(edited(from, to)) == parseScenario(example));
    }

    void refusalsNameThePlaceAndCause_data() {
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* from, const char* to, const char* message) {
            QTest::newRow(message) << from << to << message;
        };
        row("speed", "sped", R"(archetypes.pikeman.move.sped: unknown field; did you mean "speed"?)");
        row("yaw", "Yaw", R"(agents[0].Yaw: unknown field; did you mean "yaw"?)");
        row(R"("archer": {})", R"("archer": {"speed": 1})",
            R"(archetypes.archer.speed: unknown field; did you mean to put it in "move"?)");
        row("fixed", "xyz", R"(sim.math: unknown value "xyz"; expected one of "float", "fixed")");
        row(R"(: "archer")", R"(: "archers")",
            R"(agents[0].archetype: no archetype is named "archers"; did you mean "archer"?)");
        row("3.5", "\"3.5\"", R"(archetypes.pikeman.move.speed: expected a number, found the text "3.5")");
        row("0.5", "-1", "archetypes.pikeman.collider.radius: -1 is outside the range 0.05 to 10 m");
        row("60", "60.5", "sim.tickRate: expected a whole number from 10 to 120, found 60.5");
        row("[-10, 0]", "[-10]", "agents[0].position: expected 2 or 3 numbers, found 1");
        row("[-10, 0]", "[-10, true]", "agents[0].position[1]: expected a number, found true");
        row(R"(, "position": [1, 2])", "", "agents[1].position: is missing");
        row(R"("yaw": 90)", R"("yaw": 90, "yaw": 0)", "agents[0].yaw: is given twice");
        row(R"("archer": {})", R"("archer": {}, "archer": {})", "archetypes.archer: is given twice");
        row(R"("agents": [)", R"("agents": [], "agents": [)", "agents: is given twice");
        row(", [1, 20], [0, 20]", "", "map.obstacles[0].polygon: expected at least 3 corners, found 2");
        row("[1, 20]", "[1, 20, 3]", "map.obstacles[0].polygon[2]: expected 2 numbers, found 3");
        row("-50, -40, 50", "50, -40, -50",
            "map.bounds: expected [minX, minY, maxX, maxY], with each minimum below its maximum");
        row("-50, -40", "-16000, -40", "map.bounds: 16050 by 80 m is wider than the limit of 16000 m");
        row(R"("bounds": [-50, -40, 50, 40],)", "",
            "map.bounds: is missing, and the map has no file to take its extent from");
        row(R"("version": 1)", R"("version": 2, "weather": {})",
            "version: version 2 needs a newer Muster; this one reads up to version 1");
        row("muster.scenario", "other",
            R"(format: a scenario is a JSON object with "format": "muster.scenario")");
        row("3.5", "NaN",
            R"(line 12, column 45: not valid JSON: "NaN" is not a number, true, false, null or text in quotes)");
        row(R"("archer": {})", R"("Archer": {}, "ARCHER": {})",
            R"(agents[0].archetype: no archetype is named "archer"; did you mean "Archer"?)");
        row("7}", "7,}", "line 4, column 54: JSON allows no comma before '}'");
        row("  \"version", "  // é\n\"version", "line 3, column 3: JSON allows no comments");
        row("  ]\n}", "  ]\n", "line 23, column 1: the file ends before its last bracket is closed");
    }
    void refusalsNameThePlaceAndCause() {
        QFETCH(const QString, from);
        QFETCH(const QString, to);
        QFETCH(const QString, message);
        QCOMPARE(refusalOf(edited(from, to)), "a.json: " + message);
    }

    void reportsEveryProblemUpToAHundred() {
        QCOMPARE(refusalOf(edited("height", "hight")).split('\n').size(), 2);
        const QStringList lines =
            refusalOf(edited(R"("agents": [)", R"("agents": [)" + QString("1,").repeated(500))).split('\n');
        QCOMPARE(lines.size(), 101);
        QCOMPARE(lines.last(), "a.json: reading stopped after 100 problems");
    }

    void refusesInputPastTheLimits() {
        QCOMPARE(refusalOf(R"({"map": )" + std::string(100'000, '[')),
                 "a.json: map: is nested deeper than the limit of 32");
        QCOMPARE(refusalOf(R"({"agents": [)" + repeated("0", limits::agents + 1) + "]}"),
                 "a.json: agents: has more than the limit of 2000000 agents");
        QCOMPARE(refusalOf(edited("[0, 20]", repeated("[0, 20]", limits::polygonCorners).c_str())),
                 "a.json: map.obstacles[0].polygon: has more than the limit of 10000 corners");
    }

    void refusesListsAndValuesPastTheirLimits() {
        const auto withRoot = [](const std::string& member) {
            return refusalOf(
                edited(R"("version": 1,)", QString::fromStdString(R"("version": 1,)" + member + ",")));
        };
        QCOMPARE(withRoot(R"("orders": [)" + repeated("0", limits::jsonValues) + "]"),
                 R"(a.json: has more than the limit of 8000000 values outside "agents")");
        QCOMPARE(withRoot(R"("orders": [)" + repeated("0", limits::listLength + 1) + "]"),
                 "a.json: orders: has more than the limit of 10000 orders");
        QCOMPARE(withRoot(R"("spawners": [)" + repeated("0", limits::spawners + 1) + "]"),
                 "a.json: spawners: has more than the limit of 4096 spawners");
        QCOMPARE(
            refusalOf(edited(R"({"polygon")", (repeated("0", limits::obstacles) + R"(,{"polygon")").c_str())),
            "a.json: map.obstacles: has more than the limit of 200000 obstacles");
        QVERIFY(refusalOf(edited(R"("archer": {})", repeated(R"("a": 0)", limits::archetypes).c_str()))
                    .contains("a.json: archetypes: has more than the limit of 4096 archetypes"));
        for (const auto& [list, most] :
             {std::pair{"gates", limits::gates}, {"areaKinds", limits::areaKinds}}) {
            const QString member =
                QString(R"("%1": {%2}, "bounds")").arg(list, repeated(R"("a": 0)", most + 1).c_str());
            QCOMPARE(refusalOf(edited(R"("bounds")", member)),
                     QString("a.json: map.%1: has more than the limit of %2 %1").arg(list).arg(most));
        }
    }

    void refusesALargeFileUnread() {
        const QTemporaryDir folder;
        const std::filesystem::path file = folder.filePath("a.json").toStdString();
        saveScenario(parseScenario(example), file);
        resize_file(file, limits::scenarioBytes + 1);
        try {
            loadScenario(file);
            QFAIL("accepted");
        } catch (const InputError& error) {
            QCOMPARE(error.problems().front().cause, "is larger than the limit of 512 MiB");
        }
    }

    void aLineOfHeirsHasALimit() {
        QString heirs = R"("archer": {}, "h0": {})";
        const auto withHeir = [&](std::size_t nth) {
            heirs += QString(R"(, "h%1": {"inherits": "h%2"})").arg(nth).arg(nth - 1);
            return refusalOf(edited(R"("archer": {})", heirs));
        };
        for (std::size_t nth = 1; nth <= limits::ancestors; ++nth) {
            QCOMPARE(withHeir(nth), "");
        }
        QVERIFY(withHeir(limits::ancestors + 1)
                    .startsWith("a.json: archetypes.h17.inherits: has more than the limit of 16 ancestors"));
    }

    void spawnersThatWorkAtOnceShareALimit() {
        const auto withSpawners = [](const char* first, const char* second) {
            const QString spawner =
                R"({"archetypes": [{"archetype": "archer"}], "generators": [{"position": [0, 0]}], %1})";
            return refusalOf(edited(R"("agents": [)", R"("spawners": [)" + spawner.arg(first) + "," +
                                                          spawner.arg(second) + R"(], "agents": [)"));
        };
        const char* stream = R"("count": 20000, "waves": 600, "interval": 0.001, "start": 1)";
        QCOMPARE(withSpawners(stream, R"("count": 1500000, "start": 20)"), "");
        QCOMPARE(
            withSpawners(stream, R"("count": 1500000, "start": 5)"),
            "a.json: spawners: from 5 s they make 2700000 agents a second, more than the limit of 2000000");
        QCOMPARE(withSpawners(R"("count": 1000000)", R"("count": 1000000)"),
                 "a.json: spawners: the run would start with 2000002 agents, more than the limit of 2000000");
    }

    void textIsSizedUpWithoutBeingParsed() {
        // moc misreads a raw string with an odd number of double quotes.
        std::string json;
        const auto sizeOf = [&](QByteArray text) {
            json = text.replace('`', '"').toStdString();
            return sizeOfJson(json, "agents");
        };
        const auto size = sizeOf("{`a`: `agents`, `agents`: [{`b`: `],\\`[`}, [1, 2], [ ]], `c`: [{}, 3]}");
        QCOMPARE(size.value().values, 6U);
        QCOMPARE(size.value().mostItems, 3U);
        QCOMPARE(size.value().wayToMost.at(0).key, "agents");
        for (const char* broken : {"", "]", "{`a`: [1}", "{`a`: `}", "{}, 1}"}) {
            QVERIFY2(!sizeOf(broken), broken);
        }
    }

    void aListOfListsNeedsNoStream() {
        QCOMPARE(parseJson("[[1, 2]]", "", {}).as<Json::Array>()->front().as<Json::Array>()->size(), 2U);
    }

    void aMapMayLieFarFromTheOrigin() {
        QCOMPARE(refusalOf(edited("-50, -40, 50, 40", "500000, 5000000, 516000, 5000100")), "");
    }
};

const tests::Suite readingSuite(tests::run<ReadingTest>);
#include "reading_test.moc"
