// What a balance table means for heirs, and which of its columns are a designer's own.
#include "core/authoring/balance_table.h"
#include "core/scenario/scenario_file.h"
#include "tests/core/refusal.h"
#include "tests/suite.h"

#include <QTest>

using namespace muster;

namespace {

Scenario family() {
    return parseScenario(R"({"format": "muster.scenario", "version": 1, "map": {"bounds": [0, 0, 9, 9]},
      "archetypes": {"soldier": {"move": {"speed": 3}}, "archer": {"inherits": "soldier"},
                     "ranger": {"inherits": "archer"}, "scout": {"inherits": "soldier", "move": {"speed": 4}}}})");
}

const Archetype& member(const Scenario& scenario, std::string_view name) {
    return scenario.archetypes.at(std::ranges::find(scenario.archetypes, name, &Archetype::name) -
                                  scenario.archetypes.begin());
}

std::vector<double> familySpeeds(const Scenario& scenario) {
    std::vector<double> speeds;
    for (const char* name : {"soldier", "archer", "ranger", "scout"}) {
        speeds.push_back(member(scenario, name).move.speed);
    }
    return speeds;
}

} // namespace

class TableTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyUnitHasItsCellInAnyOrderOfRows_data() {
        QTest::addColumn<QString>("header");
        QTest::addColumn<QStringList>("rows");
        QTest::addColumn<std::vector<double>>("speeds");
        const auto row = [](const char* name, const char* header, const QString& rows,
                            const std::vector<double>& speeds) {
            QTest::newRow(name) << header << rows.split(' ') << speeds;
        };
        row("an heir keeps its old value", "name,move.speed", "soldier,5 archer,3", {5, 3, 3, 4});
        row("past an heir with no row", "name,move.speed", "soldier,5 ranger,3", {5, 5, 3, 4});
        row("an override joins its parent", "name,move.speed", "soldier,4 archer,4 ranger,3 scout,4",
            {4, 4, 3, 4});
        row("an empty cell", "name,move.speed", "soldier,5 archer,", {5, 5, 5, 4});
        row("a new parent", "name,inherits,move.speed", "ranger,scout,3 archer,scout, scout,soldier,6",
            {3, 6, 3, 6});
        row("parent and heir change places", "name,inherits,move.speed", "soldier,archer,3 archer,,7",
            {3, 7, 7, 4});
        row("a parent that is new", "name,inherits,move.speed", "archer,elf,3 elf,soldier,9 soldier,,1",
            {1, 3, 3, 4});
    }
    void everyUnitHasItsCellInAnyOrderOfRows() {
        QFETCH(const QString, header);
        QFETCH(QStringList, rows);
        QFETCH(const std::vector<double>, speeds);
        rows.sort();
        do {
            const std::string text = (header + '\n' + rows.join('\n')).toStdString();
            Scenario scenario = family();
            applyTable(scenario, text);
            QCOMPARE(familySpeeds(scenario), speeds);
            const Scenario saved = parseScenario(formatScenario(scenario));
            QCOMPARE(familySpeeds(saved), speeds);
            scenario = saved;
            QCOMPARE(applyTable(scenario, text).cells, 0U);
            QVERIFY(scenario == saved);
        } while (std::ranges::next_permutation(rows).found);
    }

    void anHeirThatAgreesWithItsParentGoesOnFollowingIt() {
        Scenario scenario = family();
        QCOMPARE(applyTable(scenario, "name,move.speed\narcher,5\nsoldier,5").cells, 2U);
        applyTable(scenario, "name,move.speed\nsoldier,6");
        QCOMPARE(familySpeeds(scenario), (std::vector<double>{6, 6, 6, 4}));
    }

    void aWholeTableComesBackAsItWasGiven() {
        Scenario armed = family();
        applyTable(armed, "name,attack.projectile.speed,collider.mass\nsoldier,40,90");
        Sheet sheet = tableOf(family());
        sheet[1] = tableOf(armed)[1];
        Scenario scenario = family();
        applyTable(scenario, formatSheet(sheet, ','));
        QVERIFY(tableOf(parseScenario(formatScenario(scenario))) == sheet);
        QVERIFY(member(scenario, "soldier").attack && !member(scenario, "ranger").attack);
    }

    void ownColumnsArePassedOverAndNamed() {
        Scenario scenario = family();
        const TableChanges changes = applyTable(
            scenario, "Tier,name,Notes,move.speed,Notes,DPS,Gold cost,Attack type,#speed,design.owner\n"
                      "1,soldier,\"slow,\nsays \"\"Ann\"\"\",1.125,,\"2,5\",=A1,melee,9,Bo\n,,only a note\n");
        QCOMPARE(familySpeeds(scenario), (std::vector{1.125, 1.125, 1.125, 4.0}));
        QCOMPARE(changes.ignored, (std::vector<std::string>{"Tier", "Notes", "Notes", "DPS", "Gold cost",
                                                            "Attack type", "#speed", "design.owner"}));
    }

    void aNearMissIsRefused() {
        for (const auto& [heading, meant] : {std::pair("move.sped", "move.speed"),
                                             {"mvoe.speed", "move.speed"},
                                             {"Move Speed", "move.speed"},
                                             {"move_speed (m/s)", "move.speed"},
                                             {"speed", "move.speed"},
                                             {"attack.dmg", "attack.damage"},
                                             {"combat.damage", "attack.damage"},
                                             {"inherit", "inherits"},
                                             {"Health", "health."},
                                             {"move.velocity", "move."}}) {
            Scenario scenario = family();
            const QString said = tests::refusalFrom(
                [&] { applyTable(scenario, std::string("name,") + heading + "\nsoldier,5"); });
            QVERIFY2(said.contains(QString("\"%1\"; did you mean \"%2").arg(heading, meant)),
                     qPrintable(heading + said));
        }
    }

    void aModelWithNoFileIsRefused() {
        Scenario scenario = family();
        QVERIFY_THROWS_EXCEPTION(InputError, applyTable(scenario, "name,appearance.model.tint\nsoldier,1"));
        QVERIFY(scenario == family());
    }

    void aTableThatCouldNotBeReadIsNotWritten() {
        Scenario scenario = family();
        QCOMPARE(applyTable(scenario, formatTable(scenario)).cells, 0U);
        for (const std::string& name : {std::string("a\0b", 3), std::string(mostTableBytes, 'a')}) {
            scenario.archetypes[1].name = name;
            QVERIFY_THROWS_EXCEPTION(InputError, formatTable(scenario));
        }
    }
};

const tests::Suite tableSuite(tests::run<TableTest>);
#include "table_test.moc"
