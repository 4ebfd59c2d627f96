// Edits to a draft and the balance table, against results that are worked out by hand.
#include "core/authoring/balance_table.h"
#include "core/authoring/copied_objects.h"
#include "core/authoring/field_edits.h"
#include "core/authoring/script_edits.h"
#include "core/authoring/shapes.h"
#include "core/scenario/scenario_file.h"
#include "tests/suite.h"

#include <QTest>

namespace muster {
namespace {

constexpr std::string_view garrison = R"({
  "format": "muster.scenario", "version": 1,
  "map": {"bounds": [-50, -50, 50, 50],
          "obstacles": [{"polygon": [[0, 0], [4, 0], [4, 2], [0, 2]]}],
          "gates": {"north": {"polygon": [[0, 9], [4, 9], [4, 10], [0, 10]], "health": 50}}},
  "archetypes": {"pike": {"move": {"speed": 3}, "attack": {"damage": 20}},
                 "guard": {"inherits": "pike", "attack": {"damage": 30}},
                 "=1+1": {"collider": {"radius": 1}}},
  "agents": [{"archetype": "pike", "position": [10, 0], "squad": "left"},
             {"archetype": "pike", "position": [12, 0], "squad": "left", "yaw": 90},
             {"archetype": "guard", "position": [20, 0], "team": 1},
             {"archetype": "=1+1", "position": [30, 0], "team": 1}],
  "orders": [{"kind": "attack", "squad": "left", "gate": "north"},
             {"kind": "move", "agents": [2, 3], "goal": [0, 20], "when": {"gateDestroyed": "north"}}],
  "victory": [{"team": 1, "when": {"losses": {"squad": "left"}}}],
  "expect": [{"kind": "arrives", "agents": [3]}]
})";

constexpr ArchetypeId pike{2};
constexpr ArchetypeId guard{1};
const ObjectSet leftSquad({{ObjectKind::Agent, 0}, {ObjectKind::Agent, 1}});

FieldChain archetypeField(std::string_view path) {
    return chainTo(schemaOf<Archetype>(), path);
}

} // namespace

class EditingTest : public QObject {
    Q_OBJECT

    Draft draft_;
    Scenario& scenario_ = draft_.scenario;

private Q_SLOTS:
    void init() { draft_ = {parseScenario(garrison), {}}; }
    void cleanup() { QVERIFY(!hasErrors(checkDraft(scenario_))); }

    void anHeirFollowsItsParentButForWhatItOverrides() {
        setField(draft_, pike, archetypeField("move.speed"), 5.0);
        setField(draft_, pike, archetypeField("attack.damage"), 7.0);
        QCOMPARE(scenario_.archetypes[1].move.speed, 5.0);
        QCOMPARE(scenario_.archetypes[1].attack.value().damage, 30.0);
        QVERIFY(!isOverridden(scenario_, {ObjectKind::Archetype, 1}, archetypeField("move.speed")));
        QVERIFY(isOverridden(scenario_, {ObjectKind::Archetype, 1}, archetypeField("attack.damage")));

        resetField(draft_, guard, archetypeField("attack.damage"));
        QCOMPARE(scenario_.archetypes[1].attack.value().damage, 7.0);
    }

    void oneNumberOfAMixedPointLeavesTheOthers() {
        const FieldChain position = chainTo(schemaOf<Placement>(), "position");
        QVERIFY(!sharedValue(scenario_, leftSquad, position));
        setNumber(draft_, leftSquad, position, 1, 7);
        QVERIFY((scenario_.agents[0].position.xy == Vec2d{10, 7}));
        QVERIFY((scenario_.agents[1].position.xy == Vec2d{12, 7}));
    }

    void referencesFollowNames() {
        renameObject(draft_, {ObjectKind::Archetype, indexOf(pike)}, "spear");
        renameObject(draft_, {ObjectKind::Gate, 0}, "postern");
        setField(draft_, leftSquad, chainTo(schemaOf<Placement>(), "squad"), std::string("van"));
        const QByteArray text = QByteArray::fromStdString(formatScenario(scenario_));
        QCOMPARE(text.count("\"spear\""), 4);
        QCOMPARE(text.count("\"postern\""), 3);
        QCOMPARE(text.count("\"van\""), 4);
    }

    void deletingAgentsRenumbersTheRestAndTakesTheirScript() {
        draft_.flags.locked = AgentId{3};
        removeObjects(draft_, leftSquad);
        QCOMPARE(scenario_.orders.size(), 1U);
        QVERIFY((scenario_.orders[0].agents == std::vector{0, 1}));
        QVERIFY(scenario_.expect.at(0).agents == std::vector{1});
        QVERIFY(scenario_.victory.empty());
        QVERIFY(draft_.flags.locked == ObjectSet(AgentId{1}));
    }

    void deletingAGateTakesTheOrdersThatNeedIt() {
        removeObjects(draft_, ObjectId{ObjectKind::Gate, 0});
        QVERIFY(scenario_.orders.empty());
    }

    void anHeirKeepsItsValuesWhenItsParentIsDeleted() {
        removeObjects(draft_, pike);
        QCOMPARE(scenario_.agents.size(), 2U);
        QCOMPARE(scenario_.archetypeOf(scenario_.agents[0]).attack.value().damage, 30.0);
        QVERIFY(!scenario_.archetypes[indexOf(guard)].parent);
    }

    void aTransformTurnsAndScalesAboutItsPivot() {
        transformObjects(scenario_, ObjectSet({{ObjectKind::Obstacle, 0}, {ObjectKind::Agent, 1}}),
                         {.pivot = {2, 1, 0}, .shift = {10, 0, 0}, .degrees = 90, .scale = 2});
        QVERIFY((scenario_.map.obstacles[0].polygon == Polygon{{14, -3}, {14, 5}, {10, 5}, {10, -3}}));
        QVERIFY((scenario_.agents[1].position.xy == Vec2d{14, 21}));
        QCOMPARE(scenario_.agents[1].yaw, 180.0);
    }

    void aClippingBringsItsArchetypesToAnotherScenario() {
        Draft other;
        other.scenario.map.bounds = scenario_.map.bounds;
        other.scenario.archetypes.emplace_back().name = "monk";
        paste(other, parseCopied(formatCopied(copyObjects(scenario_, AgentId{2}))));
        const Archetype& pasted = other.scenario.archetypeOf(other.scenario.agents.at(0));
        QVERIFY(pasted.name == "guard");
        QVERIFY(other.scenario.archetypes.at(indexOf(pasted.parent.value())).name == "pike");
    }

    void anOrderReplacesThoseOfItsTimeUnlessItIsQueued() {
        draft_.selected = leftSquad;
        orderSelected(draft_, {.goal = Point{{5, 5}}, .queued = true});
        QCOMPARE(scenario_.orders.size(), 3U);
        QVERIFY(extendOrders(draft_, {{6, 6}}));
        QVERIFY((scenario_.orders[2].via == Polygon{{5, 5}}));

        orderSelected(draft_, {.kind = OrderKind::Hold});
        QCOMPARE(scenario_.orders.size(), 2U);
        QVERIFY(scenario_.orders[1].squad == "left" && scenario_.orders[1].kind == OrderKind::Hold);
    }

    void everyKindOfOrderAndExpectationCanFollowEveryOther() {
        for (const ObjectKind kind : {ObjectKind::Order, ObjectKind::Expectation}) {
            const FieldChain route = chainTo(schemaOfKind(kind), "kind");
            const auto kinds = std::ssize(route.field->choices);
            for (std::int64_t pair = 0; pair < kinds * kinds; ++pair) {
                for (const std::int64_t choice : {pair / kinds, pair % kinds}) {
                    setField(draft_, ObjectId{kind, 0}, route, choice);
                    QVERIFY(!hasErrors(checkDraft(scenario_)));
                }
            }
        }
    }

    void aTableComesBackUnchanged() {
        const Scenario before = scenario_;
        for (const char separator : {',', ';', '\t'}) {
            const std::string text = formatSheet(tableOf(scenario_), separator);
            QVERIFY(text.find("\n'=1+1") != std::string::npos);
            QCOMPARE(applyTable(scenario_, text).cells, 0U);
            QVERIFY(scenario_ == before);
        }
    }

    void aTableIsReadAsPeopleSaveIt_data() {
        QTest::addColumn<QByteArray>("text");
        const auto row = [](const char* name, const char* text) { QTest::newRow(name) << QByteArray(text); };
        row("commas", "name,move.speed\npike,4.5\n'=1+1,2\n");
        row("semicolons", "name;move.speed\r\npike;4,5\r\n=1+1;2\r\n");
        row("quoted decimal commas", "name,move.speed\npike,\"4,5\"\n=1+1,2");
        row("tabs", "move.speed\tname\n4.5\tpike\n2\t=1+1\n");
        row("byte order mark", "\xEF\xBB\xBFname,move.speed\npike,4.5\n=1+1,2\n");
        row("case and spaces", " NAME , Move.Speed \n PIKE , 4.5 \n=1+1, 2\n");
        row("title and empty rows", "Balance; week 3,,\n\nname,move.speed,\n,,\npike,4.5,\n\n=1+1,2,\n");
    }
    void aTableIsReadAsPeopleSaveIt() {
        QFETCH(const QByteArray, text);
        Scenario expected = scenario_;
        expected.archetypes[2].move.speed = expected.archetypes[1].move.speed = 4.5;
        expected.archetypes[0].move.speed = 2;
        applyTable(scenario_, text.toStdString());
        QVERIFY(scenario_ == expected);
    }

    void aBadTableIsRefusedWhole_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* text, const char* message) {
            QTest::newRow(message) << text << message;
        };
        row("name,move.sped\npike,4",
            R"(row 1, column 2: unknown column "move.sped"; did you mean "move.speed")");
        row("name,move.speed\npike,4\n\nguard,fast",
            "row 4, column 2 (move.speed): \"fast\" is not a number");
        row("name,move.speed\npike,4\nguard,400", "row 3, column 2 (move.speed): 400 is outside the range");
        row("name,health.maximum\npike,\"1,250\"", "could be read two ways");
        row("name;health.maximum\npike;1.250", "\"1.250\" could be read two ways");
        row("name,move.speed\npike,4,5", "row 2, column 3");
        row("name,move.speed\npike,4\nPike,5", "has a row already");
        row("name,inherits\npike,guard", "inherit in a circle");
        row("unit,move.speed\npike,4", "no row of column names");
        row("name" + QByteArray(4'000'001, ','), "has more than the limit of 4000000 cells");
        row("name" + QByteArray(mostTableBytes, ' '), "is larger than the limit of 64 MiB");
    }
    void aBadTableIsRefusedWhole() {
        QFETCH(const QString, text);
        QFETCH(const QString, message);
        QString said;
        try {
            applyTable(scenario_, text.toStdString());
        } catch (const InputError& error) {
            said = error.what();
        }
        QVERIFY2(said.contains(message), qPrintable(said));
        QVERIFY(scenario_ == parseScenario(garrison));
    }
};

const tests::Suite editingSuite(tests::run<EditingTest>);

} // namespace muster

#include "editing_test.moc"
