// Scenarios out: the text, what survives a save, and editing through properties.
#include "core/base/files.h"
#include "core/scenario/property.h"
#include "core/scenario/scenario_file.h"
#include "tests/core/refusal.h"
#include "tests/suite.h"

#include <QTemporaryDir>
#include <QTest>
#include <fmt/format.h>

#include <random>

using namespace muster;
namespace fs = std::filesystem;

namespace {

Scenario twoAgents() {
    Scenario scenario;
    scenario.map.bounds = Bounds{{-5, -5}, {5, 5}};
    scenario.archetypes.emplace_back().name = "unit";
    scenario.agents.resize(2);
    return scenario;
}

/// Any value that the field accepts.
Value randomValue(const Field& field, std::mt19937& random) {
    std::uniform_real_distribution<double> inRange(field.range.low, field.range.high);
    switch (field.kind) {
    case FieldKind::Bool:
        return random() % 2 == 0;
    case FieldKind::Real:
        return inRange(random);
    case FieldKind::Integer:
    case FieldKind::Choice:
        return std::int64_t{std::llround(inRange(random))};
    case FieldKind::Point:
    case FieldKind::Interval:
    case FieldKind::Integers: {
        Numbers numbers(std::clamp<std::size_t>(random() % 5, field.length.least, field.length.most));
        for (double& number : numbers) {
            number = field.kind == FieldKind::Integers ? std::round(inRange(random)) : inRange(random);
        }
        std::ranges::sort(numbers);
        return numbers;
    }
    case FieldKind::File:
        return FilePath{fmt::format("/art/{}.glb", random()), false};
    default:
        return field.defaultValue;
    }
}

template <typename Root>
void scramble(Root& root, std::mt19937& random) {
    for (const Property& property : propertiesOf(schemaOf<Root>())) {
        if (random() % 2 == 0 || property.field().isRequired) {
            property.set(root, randomValue(property.field(), random));
        }
    }
}

/// An owner that gave a group other defaults than the group's own would lose them on a save.
template <typename Root>
bool startsAtItsDefaults() {
    return std::ranges::all_of(propertiesOf(schemaOf<Root>()), [](const Property& property) {
        const Value value = property.get(Root{});
        return value == Value{} || value == property.field().defaultValue;
    });
}

} // namespace

class WritingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void writesOneItemALineAndNoDefaults() {
        Scenario scenario = twoAgents();
        scenario.map.obstacles.emplace_back().polygon = {{0, 0}, {1, 0}, {0.1, 1}};
        scenario.archetypes[0].name = "é\tb";
        scenario.archetypes[0].move.speed = 4.5;
        scenario.archetypes[0].health.emplace();
        scenario.agents[1].team = TeamId{2};
        scenario.agents[1].goal = Point{{1, 2}, 3};
        QCOMPARE(formatScenario(scenario).c_str(), R"({
  "format": "muster.scenario",
  "version": 1,
  "map": {
    "bounds": [-5, -5, 5, 5],
    "obstacles": [
      {"polygon": [[0, 0], [1, 0], [0.1, 1]]}
    ]
  },
  "archetypes": {
    "é\tb": {
      "move": {"speed": 4.5},
      "health": {}
    }
  },
  "agents": [
    {"archetype": "é\tb", "position": [0, 0]},
    {"archetype": "é\tb", "team": 2, "position": [0, 0], "goal": [1, 2, 3]}
  ]
}
)");
    }

    void everyFieldSurvivesASave() {
        for (unsigned seed = 0; seed < 50; ++seed) {
            std::mt19937 random(seed);
            Scenario scenario = twoAgents();
            scramble(scenario.sim, random);
            scramble(scenario.archetypes[0], random);
            scramble(scenario.agents[1], random);
            QVERIFY(parseScenario(formatScenario(scenario)) == scenario);
            QVERIFY(parseScenario(formatScenario(scenario, {}, Defaults::Keep)) == scenario);
        }
        QVERIFY(startsAtItsDefaults<Archetype>());
        QVERIFY(startsAtItsDefaults<Scenario>());
    }

    void pathsFollowASaveToAnotherFolder() {
        const auto withGrid = [](const std::string& file) {
            return fmt::format(
                R"({{"format": "muster.scenario", "version": 1, "map": {{"grid": {{"file": "{}"}}}}}})",
                file);
        };
        const Scenario relative = parseScenario(withGrid(R"(maps\\a.map)"), "/game/levels/one.json");
        QVERIFY(formatScenario(relative, "/game/copies/two.json").find(R"("../levels/maps/a.map")") !=
                std::string::npos);
        const Scenario absolute = parseScenario(withGrid("/game/a.map"), "/game/one.json");
        QVERIFY(formatScenario(absolute, "/game/two.json").find(R"("/game/a.map")") != std::string::npos);
    }

    void aFailedSaveKeepsTheOldFile() {
        const QTemporaryDir folder;
        const fs::path file = folder.filePath("a.json").toStdString();
        Scenario scenario = twoAgents();
        saveScenario(scenario, file);
        scenario.agents[1].yaw = std::numeric_limits<double>::quiet_NaN();
        QVERIFY_THROWS_EXCEPTION(InputError, saveScenario(scenario, file));
        AtomicFile(file).write("never committed");
        QVERIFY(loadScenario(file) == twoAgents());
        QCOMPARE(std::distance(fs::directory_iterator(file.parent_path()), {}), 1);
        QVERIFY_THROWS_EXCEPTION(InputError, saveScenario(twoAgents(), file.parent_path() / "none/a.json"));
    }

    void aScenarioWithTooManyValuesToReadIsNotWritten() {
        Scenario scenario = twoAgents();
        // Each corner is three values.
        const PaintStroke stroke{.kind = "mud", .path = Polygon(1000)};
        scenario.map.painting.assign((limits::jsonValues / 3000) + 1, stroke);
        const QString said = tests::refusalFrom([&] { formatScenario(scenario, "a.json"); });
        QVERIFY2(said.contains("a.json: has more than the limit of 8000000 values"), qPrintable(said));
    }

    void aSaveKeepsLinksAndPermissions() {
        const QTemporaryDir folder;
        const fs::path file = folder.filePath("file").toStdString();
        const fs::path link = folder.filePath("link").toStdString();
        writeFile(file, "old");
        fs::permissions(file, fs::perms::owner_all);
        fs::create_symlink(file, link);
        writeFile(link, "new");
        QCOMPARE(readFile(file, 3), "new");
        QVERIFY(fs::is_symlink(link));
        QCOMPARE(fs::status(file).permissions(), fs::perms::owner_all);
        QVERIFY_THROWS_EXCEPTION(InputError, readFile(file, 2));

        fs::remove(file);
        writeFile(link, "one");
        QVERIFY(fs::is_symlink(link));
        QCOMPARE(readFile(file, 3), "one");
    }

    void propertiesGetAndSetByPath() {
        const std::vector<Property> all = propertiesOf(schemaOf<Archetype>());
        const Property& damage = *std::ranges::find(all, "attack.damage", &Property::path);
        Archetype archetype;
        QVERIFY(damage.get(archetype) == Value{});
        QVERIFY_THROWS_EXCEPTION(InputError, damage.set(archetype, -1.0));
        QVERIFY(!archetype.attack);
        damage.set(archetype, 25.0);
        QVERIFY(archetype.attack == Attack{.damage = 25});
        QVERIFY(damage.get(archetype) == Value{25.0});
        QVERIFY(!findProperty(schemaOf<Archetype>(), "attack"));
        QCOMPARE(schemaOf<SimSettings>().find("tickRate")->label(), "Tick rate");
    }
};

const tests::Suite writingSuite(tests::run<WritingTest>);
#include "writing_test.moc"
