// Edits to a draft and the balance table, against results that are worked out by hand.
#include "core/authoring/balance_table.h"
#include "core/authoring/copied_objects.h"
#include "core/authoring/damage_rate.h"
#include "core/authoring/editor_infos.h"
#include "core/authoring/field_edits.h"
#include "core/authoring/resize_handles.h"
#include "core/authoring/script_edits.h"
#include "core/authoring/script_text.h"
#include "core/authoring/shapes.h"
#include "core/authoring/storey.h"
#include "core/bake/bake.h"
#include "core/bake/map_files.h"
#include "core/scenario/cosmetics.h"
#include "core/scenario/scenario_file.h"
#include "core/trials/sweep_plan.h"
#include "tests/core/refusal.h"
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

    /// It comes once the gate has fallen, and attacks agent 3.
    Spawner& addReserve() {
        Spawner& spawner = scenario_.spawners.emplace_back();
        spawner.squad = "reserve";
        spawner.count = 9;
        spawner.archetypes = {{pike}};
        spawner.generators.emplace_back().position = {{-20, 0}};
        spawner.when = Trigger{.gateDestroyed = "north"};
        spawner.orders = {{.kind = OrderKind::Attack, .gate = "north"},
                          {.kind = OrderKind::Attack, .target = AgentId{3}}};
        return spawner;
    }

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
        setEditorFlag(scenario_, ObjectSet({{ObjectKind::Agent, 0}, {ObjectKind::Agent, 3}}),
                      &EditorInfo::locked, true);
        setGroup(scenario_, AgentId{1}, "van");
        removeObjects(draft_, leftSquad);
        QCOMPARE(scenario_.orders.size(), 1U);
        QVERIFY((scenario_.orders[0].agents == std::vector{0, 1}));
        QVERIFY(scenario_.expect.at(0).agents == std::vector{1});
        QVERIFY(scenario_.victory.empty());
        QVERIFY((scenario_.agentSets == std::vector<AgentSet>{{{1}, {.locked = true}}}));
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

    void everythingPlacedIsNamedGroupedHiddenAndSaved() {
        addReserve();
        const Scenario plain = scenario_;
        const ObjectSet all = allObjects(scenario_, isPlaced);
        for (const ObjectKind kind : enumValues<ObjectKind>) {
            QCOMPARE(hasEditorInfo(kind), isPlaced(kind));
        }
        setGroup(scenario_, all, "keep");
        setEditorFlag(scenario_, all, &EditorInfo::hidden, true);
        renameObject(draft_, {ObjectKind::Obstacle, 0}, "well");
        renameObject(draft_, {ObjectKind::Agent, 2}, "captain");
        QCOMPARE(scenario_.agentSets.size(), 2U);

        const Scenario loaded = parseScenario(formatScenario(scenario_));
        QVERIFY(groupsOf(loaded).at("keep") == all && objectsWith(loaded, &EditorInfo::hidden) == all);
        QCOMPARE(titleOf(loaded, {ObjectKind::Obstacle, 0}), "well");
        QCOMPARE(titleOf(loaded, {ObjectKind::Agent, 2}), "captain");
        QCOMPARE(titleOf(loaded, {ObjectKind::Agent, 3}), "Agent 3");
        QVERIFY(withoutCosmetics(loaded) == plain);
    }

    void aClippingLeavesOutAnOrderAgainstOneWhoWasNotCopied() {
        scenario_.orders = {{.kind = OrderKind::Attack, .agents = {2}, .target = AgentId{0}},
                            {.kind = OrderKind::Hold, .agents = {2}}};
        const ObjectSet chosen({{ObjectKind::Agent, 2}, {ObjectKind::Order, 0}, {ObjectKind::Order, 1}});
        const Scenario clipping = parseCopied(formatCopied(copyObjects(scenario_, chosen))).scenario;
        QCOMPARE(clipping.orders.size(), 1U);
        QCOMPARE(clipping.orders[0].kind, OrderKind::Hold);
        QCOMPARE(clipping.orders[0].agents, std::vector{0});
    }

    void anAxisKeepsAnObjectWhole() {
        QCOMPARE(parseAxis("archetypes.pike.attack.bonus", R"({"a":2,"b":1},{"a":3})").values,
                 (std::vector<std::string>{R"({"a":2,"b":1})", R"({"a":3})"}));
    }

    void cosmeticFieldsChangeNoKey() {
        const Scenario plain = scenario_;
        setGroup(scenario_, allObjects(scenario_, isPlaced), "keep");
        setField(draft_, guard, archetypeField("appearance.figure"), std::int64_t{3});
        QVERIFY(scenario_ != plain && runAlike(scenario_, plain));
        QVERIFY(MapFiles(plain.map).hashByContent(plain.map) ==
                MapFiles(scenario_.map).hashByContent(scenario_.map));
        const auto world = std::make_shared<const World>(bakeWorld(plain.map));
        QCOMPARE(fingerprintOf({scenario_, world}), fingerprintOf({plain, world}));

        for (const Edit& change : std::vector<Edit>{
                 [](Draft& draft) { draft.scenario.map.obstacles[0].height = 4; },
                 [](Draft& draft) { draft.scenario.agents[3].yaw = 1; },
                 [](Draft& draft) { draft.scenario.archetypes[0].name = "monk"; },
                 [](Draft& draft) { draft.scenario.archetypes[1].pinned.emplace("move.speed"); },
                 [](Draft& draft) { draft.scenario.victory.clear(); }}) {
            Draft changed = draft_;
            change(changed);
            QVERIFY(!runAlike(changed.scenario, plain));
        }
    }

    void aPastedScriptFollowsWhatWasCopiedWithIt() {
        addReserve();
        setGroup(scenario_, AgentId{3}, "rear");
        setEditorFlag(scenario_, AgentId{3}, &EditorInfo::locked, true);
        const ObjectSet copied({{ObjectKind::Gate, 0},
                                {ObjectKind::Agent, 3},
                                {ObjectKind::Spawner, 0},
                                {ObjectKind::Order, 1}});
        paste(draft_, copyObjects(scenario_, copied));
        const Spawner& pasted = scenario_.spawners.at(1);
        QVERIFY(pasted.when.value().gateDestroyed == "north 2" && pasted.orders.at(0).gate == "north 2");
        QVERIFY(pasted.orders.at(1).target == AgentId{4});
        QCOMPARE(scenario_.orders.at(2).agents, (std::vector{2, 4}));
        QVERIFY(groupsOf(scenario_).at("rear") == ObjectSet(AgentId{3}).with(AgentId{4}));
        QVERIFY(objectsWith(scenario_, &EditorInfo::locked) == ObjectSet(AgentId{3}));
    }

    void aSpawnersScriptFollowsRenamesAndDeletions() {
        addReserve();
        scenario_.orders.push_back({.kind = OrderKind::Hold, .squad = "reserve"});
        renameObject(draft_, {ObjectKind::Gate, 0}, "postern");
        QVERIFY(scenario_.spawners[0].when.value().gateDestroyed == "postern");
        QVERIFY(scenario_.spawners[0].orders.at(0).gate == "postern");
        removeObjects(draft_, AgentId{2});
        QVERIFY(scenario_.spawners[0].orders.at(1).target == AgentId{2});
        removeObjects(draft_, AgentId{2});
        QCOMPARE(scenario_.spawners[0].orders.size(), 1U);
        removeObjects(draft_, ObjectId{ObjectKind::Gate, 0});
        QVERIFY(scenario_.spawners.empty() && scenario_.orders.empty());
    }

    void aWaveOrderIsGivenWhatItsKindNeeds() {
        Spawner& spawner = addReserve();
        spawner.orders.clear();
        spawner.goal = Point{{7, 8}};
        const ObjectId object{ObjectKind::Spawner, 0};
        const FieldChain orders = chainTo(schemaOf<Spawner>(), "orders");
        addItem(draft_, object, orders);
        QVERIFY(!spawner.goal && spawner.orders.at(0).goal == (Point{{7, 8}}));
        transformObjects(scenario_, object, {.shift = {1, 0, 0}});
        moveHandle(scenario_, object, 1, {{9, 9}});
        QVERIFY(spawner.generators[0].position.xy == (Vec2d{-19, 0}) &&
                spawner.orders[0].goal == (Point{{9, 9}}));
        setField(draft_, object, orders.into(*orders.field->group->find("kind")),
                 std::int64_t{indexOf(OrderKind::Attack)});
        QVERIFY(!spawner.orders[0].goal && spawner.orders[0].gate == "north");
    }

    void noTeamWinsByTheFallOfAnAlly() {
        Draft draft{parseScenario(R"({"format": "muster.scenario", "version": 1,
            "map": {"bounds": [0, 0, 9, 9]}, "archetypes": {"man": {}}, "alliances": [[0, 2]],
            "agents": [{"archetype": "man", "position": [1, 1]},
                       {"archetype": "man", "position": [3, 3], "team": 1},
                       {"archetype": "man", "position": [5, 5], "team": 2}]})"),
                    {}};
        addVictoryConditions(draft);
        std::vector<std::optional<TeamId>> losers;
        losers.reserve(draft.scenario.victory.size());
        for (const Victory& victory : draft.scenario.victory) {
            losers.push_back(victory.when.losses.value().team);
        }
        QVERIFY((losers == std::vector<std::optional<TeamId>>{TeamId{1}, TeamId{0}, TeamId{1}}));
        draft.scenario.agents[1].team = TeamId{2};
        QVERIFY_THROWS_EXCEPTION(InputError, addVictoryConditions(draft));
    }

    void theScriptIsPutInWords() {
        const auto words = [&](ObjectKind kind, std::uint32_t index) {
            return titleOf(scenario_, {kind, index}) + " | " + detailOf(scenario_, {kind, index});
        };
        QCOMPARE(words(ObjectKind::Order, 0), "left: attack north | at the start");
        QCOMPARE(words(ObjectKind::Order, 1), "2 agents: move | when north falls");
        QCOMPARE(words(ObjectKind::Victory, 0), "Team 1 wins | when left is wiped out");
        scenario_.orders[0].when = {.time = 1,
                                    .entered = AreaEntered{{{0, 0}, {5, 5}}, TeamId{1}, std::nullopt, 20},
                                    .delay = 2,
                                    .repeat = Repeat{10, 3}};
        QCOMPARE(detailOf(scenario_, {ObjectKind::Order, 0}),
                 "2 s after 20 of Team 1 enter the area, not before 1 s, again after 10 s, 3 times in all");
        addReserve().waves = 2;
        QCOMPARE(words(ObjectKind::Spawner, 0),
                 "reserve | 2 waves of 9 when north falls: attack north, then attack agent 3");
    }

    void patternsAndBoundsAreResizedByTheirHandles() {
        // Nine stand three abreast and 1.2 m apart, so the block's flanks are 1.8 m from its middle.
        Generator& generator = addReserve().generators[0];
        // The wide one is never spawned, and so needs no room.
        scenario_.spawners[0].archetypes.push_back({ArchetypeId{0}, 0});
        const ObjectId spawner{ObjectKind::Spawner, 0};
        QVERIFY(length(resizeHandlesOf(scenario_, spawner, {}).at(0).at - Vec2d{-20, 1.8}) < 1e-9);
        moveResizeHandle(scenario_, spawner, {}, 0, {-20, 3});
        QCOMPARE(generator.columns.value(), 5);
        generator.shape = GeneratorShape::Area;
        moveResizeHandle(scenario_, spawner, {}, 1, {-17, 4});
        QCOMPARE(generator.radius, 5.0);
        generator.polygon = Polygon{{0, 0}, {4, 0}, {0, 4}};
        moveResizeHandle(scenario_, spawner, {}, 2, {-21, 6});
        QVERIFY(generator.polygon.value().at(2) == (Vec2d{-1, 6}));

        moveResizeHandle(scenario_, {ObjectKind::Map}, {}, 1, {60, 70});
        QVERIFY(scenario_.map.bounds == (Bounds{{-50, 48}, {60, 50}}));
    }

    void aSpawnersOutlineStaysOnItsStorey() {
        // Its ring overhangs both sides of the first box, and runs into the second.
        scenario_.map.boxes = {{.position = {-20, 0, 0}, .size = {6, 30, 4}},
                               {.position = {-20, 10, 4}, .size = {4, 4, 6}}};
        Generator& generator = addReserve().generators[0];
        generator.shape = GeneratorShape::Ring;
        const World world = bakeWorld(scenario_.map);
        for (const auto& [x, height] : {std::pair{-20.0, 4.0}, {-30.0, 0.0}}) {
            generator.position = {{x, 0}};
            const Outline laid =
                laidOnItsStorey(world, outlinesOf(scenario_, {ObjectKind::Spawner, 0}).front());
            QVERIFY(laid.points.size() >= 24);
            for (const Point& point : laid.points) {
                QCOMPARE_LT(std::abs(point.z.value() - height), 0.1);
            }
        }
    }

    void damageRatesAllowForTagsArmourAndAim() {
        Archetype spear;
        spear.attack = Attack{.damage = 10, .cooldown = 2, .windUp = 0.3, .swing = 0.4, .hitTime = 0.5};
        spear.attack->bonus = {{"cavalry", 3}, {"heavy", 0.5}, {"flying", 9}};
        Archetype knight;
        knight.health = Health{.maximum = 95, .armor = 5};
        knight.tags = {"cavalry", "heavy"};
        // 10 x 3 x 0.5 - 5 = 10 a blow, so ten blows, of which the first lands after 0.5 s.
        QCOMPARE(damageRateOf(spear, knight).value().perSecond, 5.0);
        QCOMPARE(damageRateOf(spear, knight).value().secondsToKill.value(), 18.5);
        // One aim in two fails, and costs 0.3 + 0.5 s.
        spear.attack->accuracy = 0.5;
        QCOMPARE(damageRateOf(spear, knight).value().secondsToKill.value(), 26.5);
        knight.health->armor = 500;
        QCOMPARE(damageRateOf(spear, knight).value().perSecond, 1.5 / 2.8);
        spear.attack->damage = 0;
        QVERIFY(!damageRateOf(spear, knight).value().secondsToKill && !damageRateOf(knight, spear));
    }

    void tagsAndBonusesAreTypedAndClearedInCells() {
        applyTable(scenario_, "name,tags,attack.bonus\npike,\"foot, braced\",\"cavalry: 3, heavy: 0.5\"\n");
        const Archetype archetype = scenario_.archetypes[indexOf(pike)];
        QVERIFY((archetype.tags == Names{"foot", "braced"}));
        QVERIFY((archetype.attack.value().bonus == Factors{{"cavalry", 3}, {"heavy", 0.5}}));
        QCOMPARE(applyTable(scenario_, formatTable(scenario_)).cells, 0U);
        applyTable(scenario_, "name,tags,attack.bonus\npike,,\n");
        QVERIFY(scenario_ == parseScenario(garrison));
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
        row("name,move.speed\npike,4\nguard,3\nTotal,7\n,\n",
            R"(row 4, column 1: "Total" looks like a row of sums)");
        row("name,inherits\npike,guard", "inherit in a circle");
        row("unit,move.speed\npike,4", "no row of column names");
        row("name" + QByteArray(4'000'001, ','), "has more than the limit of 4000000 cells");
        row("name" + QByteArray(mostTableBytes, ' '), "is larger than the limit of 64 MiB");
    }
    void aBadTableIsRefusedWhole() {
        QFETCH(const QString, text);
        QFETCH(const QString, message);
        const QString said = tests::refusalFrom([&] { applyTable(scenario_, text.toStdString()); });
        QVERIFY2(said.contains(message), qPrintable(said));
        QVERIFY(scenario_ == parseScenario(garrison));
    }
};

const tests::Suite editingSuite(tests::run<EditingTest>);

} // namespace muster

#include "editing_test.moc"
