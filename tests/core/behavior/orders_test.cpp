// Orders, formations, triggers and victory, and the samples that are scripted with them.
#include "core/scenario/scenario_file.h"
#include "tests/core/behavior/arena.h"
#include "tests/core/refusal.h"
#include "tests/scenes/battle.h"
#include "tests/scenes/recordings.h"
#include "tests/suite.h"

#include <set>

using namespace muster;
using namespace muster::scenes;
using enum BattleEventKind;

namespace {

Order toSquad(OrderKind kind, std::optional<Vec2d> goal = {}) {
    return {.kind = kind, .squad = "first", .goal = goal ? std::optional(Point{*goal}) : std::nullopt};
}

Order march(Vec2d goal, FormationShape shape) {
    Order order = toSquad(OrderKind::Move, goal);
    order.formation = FormationSpec{.shape = shape, .spacing = 1.5};
    return order;
}

OrderCommand commandOf(Order order) {
    return {std::make_shared<const Order>(std::move(order))};
}

Scenario withSquad(const std::vector<Vec2d>& places) {
    Scenario scenario = arena();
    for (const Vec2d position : places) {
        place(scenario, position).squad = "first";
    }
    return scenario;
}

/// Whether every slot has a member of its own within `reach`.
bool fills(const Trial& trial, const std::vector<Vec2d>& slotPlaces, double reach) {
    std::set<const Vec2d*> taken;
    for (const Vec2d member : positionsIn(trial.simulation())) {
        const Vec2d& slot =
            *std::ranges::min_element(slotPlaces, {}, [&](Vec2d each) { return length(each - member); });
        if (length(slot - member) <= reach) {
            taken.insert(&slot);
        }
    }
    return taken.size() == slotPlaces.size();
}

/// Ranks of 1, 3, 5 and so on, 1.5 m apart and pointing east. Their mean lies 125/36 ranks behind the tip.
std::vector<Vec2d> wedgeOf36(Vec2d centre) {
    std::vector<Vec2d> places;
    for (int rank = 0; rank < 6; ++rank) {
        for (int file = -rank; file <= rank; ++file) {
            places.push_back(centre + Vec2d{125.0 / 36 - rank, 1.0 * file} * 1.5);
        }
    }
    return places;
}

void addGate(Scenario& scenario, double health) {
    addWallWithGap(scenario, 5, 6, 4);
    scenario.map.gates.push_back(
        {.name = "door", .polygon = {{5, -2}, {6, -2}, {6, 2}, {5, 2}}, .health = health, .armor = 5});
}

/// The first tick in which agent 0 travels, or 0 if it has not within 20 s.
Tick setsOffAt(Scenario scenario, Trigger when) {
    scenario.orders.push_back({.agents = {0}, .goal = Point{{-30, -30}}, .when = std::move(when)});
    Trial trial(std::move(scenario), currentMath());
    while (trial.simulation().tick() < 600) {
        trial.step();
        if (trial.pose().behavior == Behavior::Travel) {
            return trial.simulation().tick();
        }
    }
    return 0;
}

} // namespace

class OrdersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBothMaths(); }

    void onlyAnAttackMoveFightsOnTheWay() {
        for (const OrderKind kind : {OrderKind::Move, OrderKind::AttackMove}) {
            Scenario scenario = withSquad({{0, 0}});
            placeEnemy(scenario, {15, 3});
            scenario.orders.push_back(toSquad(kind, Vec2d{40, 0}));
            Chronicle trial(scenario, currentMath());
            trial.fight(22);
            QCOMPARE(trial.wounds(1), kind == OrderKind::Move ? 0 : 100);
            COMPARE_NEAR(trial.place().x, 40, 0.6);
        }
    }

    void attackFollowsItsTargetOutOfSightAndPastOthers() {
        Scenario scenario = withSquad({{0, 0}});
        addWall(scenario, {20, -5}, {21, 5});
        placeEnemy(scenario, {25, 0});
        placeEnemy(scenario, {4, 3});
        scenario.orders.push_back({.kind = OrderKind::Attack, .agents = {0}, .target = AgentId{1}});
        Chronicle trial(scenario, currentMath());
        trial.fight(16);
        QCOMPARE(trial.wounds(1), 100);
        QCOMPARE(trial.wounds(2), 0);
    }

    void holdStrikesWhatIsInRangeAndStopStrikesNothing() {
        for (const OrderKind kind : {OrderKind::Hold, OrderKind::Stop}) {
            Scenario scenario = withSquad({{0, 0}});
            placeEnemy(scenario, {1.3, 0});
            placeEnemy(scenario, {0, 4});
            scenario.orders.push_back(toSquad(kind));
            Chronicle trial(scenario, currentMath());
            trial.fight(10);
            QCOMPARE(trial.wounds(1), kind == OrderKind::Hold ? 100 : 0);
            QCOMPARE(trial.wounds(2), 0);
            COMPARE_NEAR(length(trial.place()), 0, 0.01);
        }
    }

    void patrolGoesToAndFro() {
        Scenario scenario = withSquad({{0, 0}});
        scenario.orders.push_back(toSquad(OrderKind::Patrol, Vec2d{12, 0}));
        Trial trial(scenario, currentMath());
        int crossings = 0;
        for (int tick = 0; tick < 900; ++tick) {
            const bool west = trial.place().x < 6;
            trial.step();
            crossings += west == (trial.place().x < 6) ? 0 : 1;
        }
        // 90 m in legs of about 10.5 m, since it turns just short of each end.
        QCOMPARE(crossings, 8);
    }

    void waypointsAndQueuedOrdersComeInTurn() {
        Scenario scenario = withSquad({{0, 0}});
        scenario.orders = {toSquad(OrderKind::Move, Vec2d{10, 10}), toSquad(OrderKind::Move, Vec2d{0, 10})};
        scenario.orders[0].via = {{10, 0}};
        scenario.orders[1].queued = true;
        Trial trial(scenario, currentMath());
        for (const Vec2d corner : {Vec2d{10, 0}, Vec2d{10, 10}, Vec2d{0, 10}}) {
            while (length(trial.place() - corner) > 1) {
                trial.step();
                QCOMPARE_LT(trial.simulation().tick(), 360);
            }
        }
    }

    void aNewOrderDropsTheQueue() {
        Scenario scenario = withSquad({{0, 0}});
        scenario.orders = {toSquad(OrderKind::Move, Vec2d{10, 0}), toSquad(OrderKind::Move, Vec2d{0, 10})};
        scenario.orders[1].queued = true;
        Trial trial(scenario, currentMath());
        trial.run(1);
        trial.give(commandOf(toSquad(OrderKind::Move, Vec2d{-5, 0})));
        trial.run(10);
        COMPARE_NEAR(length(trial.place() - Vec2d{-5, 0}), 0, 0.6);
    }

    void anOrderReachesOnlyWhomItNames() {
        Scenario scenario = withSquad({{0, 0}});
        for (const double y : {5, 10, 15}) {
            place(scenario, {0, y}, {}, dummy).squad = "second";
        }
        placeEnemy(scenario, {0, 40});
        scenario.orders = {toSquad(OrderKind::Move, Vec2d{20, 0}),
                           {.agents = {2}, .goal = Point{{20, 10}}},
                           {.team = TeamId{1}, .goal = Point{{20, 40}}}};
        Trial trial(scenario, currentMath());
        trial.run(8);
        for (int agent = 0; agent < 5; ++agent) {
            COMPARE_NEAR(trial.place(agent).x, agent % 2 == 0 ? 20 : 0, 0.6);
        }
    }

    void eachShapeFormsAtItsGoal() {
        const Vec2d goal{20, 0};
        for (const auto& [shape, places] : {std::pair(FormationShape::Line, block(goal, 2, 18, 1.5)),
                                            std::pair(FormationShape::Column, block(goal, 12, 3, 1.5)),
                                            std::pair(FormationShape::Box, block(goal, 6, 6, 1.5)),
                                            std::pair(FormationShape::Wedge, wedgeOf36(goal))}) {
            Scenario scenario = withSquad(block({0, 0}, 4, 9));
            scenario.orders.push_back(march(goal, shape));
            Trial trial(scenario, currentMath());
            trial.run(20);
            QVERIFY2(fills(trial, places, 0.5), qPrintable(QString::number(indexOf(shape))));
        }
    }

    void aHundredPassAGateAndReform() {
        for (const NavigationMode mode : {NavigationMode::FlowField, NavigationMode::AStar}) {
            Scenario scenario = withSquad(block({-25, 0}, 10, 10, 1.5));
            archetype(scenario).navigation = {.mode = mode, .layer = {}};
            addWallWithGap(scenario, -0.5, 0.5, 3);
            scenario.orders.push_back(march({25, 0}, FormationShape::Box));
            Trial trial(scenario, currentMath());
            trial.run(60);
            QVERIFY(fills(trial, block({25, 0}, 10, 10, 1.5), 1));
        }
    }

    void turnsAboutWithNobodyCrossingOver() {
        Scenario scenario = withSquad(block({0, 0}, 2, 18, 1.5));
        scenario.orders.push_back(march({50, 0}, FormationShape::Line));
        Trial trial(scenario, currentMath());
        trial.run(5);
        const std::vector<Vec2d> before = positionsIn(trial.simulation());
        trial.give(commandOf(march({-10, 0}, FormationShape::Line)));
        trial.run(15);
        QVERIFY(fills(trial, block({-10, 0}, 2, 18, 1.5), 0.5));
        for (int agent = 0; agent < 36; ++agent) {
            const Vec2d shift = trial.place(agent) - before[agent];
            COMPARE_NEAR(length(shift - (trial.place(0) - before[0])), 0, 0.6);
            QCOMPARE_LT(trial.pose(agent).heading.x, -0.9F);
        }
    }

    void retargetingEveryTickIsSmoothAndKeepsNothing() {
        for (const bool formed : {false, true}) {
            Trial trial(withSquad(block({-40, 0}, 6, 6, 1.5)), currentMath());
            std::size_t bytes = 0;
            for (int tick = 0; tick < 450; ++tick) {
                const Vec2d goal{-20 + tick * 0.12, tick * 0.02};
                const Vec2<float> heading = trial.pose().heading;
                trial.give(
                    commandOf(formed ? march(goal, FormationShape::Box) : toSquad(OrderKind::Move, goal)));
                trial.step();
                if (tick > 60) {
                    QCOMPARE_GT(trial.speed(), 2.0);
                    QCOMPARE_GT(dot(heading, trial.pose().heading), 0.99F);
                }
                bytes = tick == 149 ? trial.simulation().save()->bytes() : bytes;
            }
            QCOMPARE(trial.simulation().save()->bytes(), bytes);
        }
    }

    void triggersFireOnTheirTick() {
        QCOMPARE(setsOffAt(withSquad({{0, 0}}), {.time = 2}), 61);
        QCOMPARE(setsOffAt(withSquad({{0, 0}}), {.time = 2, .delay = 1}), 91);

        Scenario walker = withSquad({{-20, -20}});
        placeEnemy(walker, {0, 20}, Vec2d{30, 20});
        const Bounds area{{15, 15}, {25, 25}};
        // 15 m at 3 m/s, and two ticks lost in getting up to speed.
        COMPARE_NEAR(setsOffAt(walker, {.entered = AreaEntered{.area = area, .team = TeamId{1}}}), 153, 1);
        QCOMPARE(setsOffAt(walker, {.entered = AreaEntered{.area = area, .team = TeamId{0}}}), 0);
        QCOMPARE(setsOffAt(walker, {.entered = AreaEntered{.area = area, .count = 2}}), 0);

        Scenario killing = withSquad({{-50, -50}, {30, 30}});
        placeEnemy(killing, {31.3, 30});
        placeEnemy(killing, {-30, 50});
        QCOMPARE(setsOffAt(killing, {.losses = Losses{.team = TeamId{1}, .share = 0.5}}), 132);
        QCOMPARE(setsOffAt(killing, {.losses = Losses{.team = TeamId{1}, .share = 0.6}}), 0);
    }

    void gateFallsAfterItsBlowsAndLetsThemThrough() {
        Scenario scenario = withSquad({{4, 0}});
        addGate(scenario, 60);
        scenario.orders = {toSquad(OrderKind::Attack), toSquad(OrderKind::Move, Vec2d{15, 0})};
        scenario.orders[0].gate = "door";
        scenario.orders[1].when.gateDestroyed = "door";
        Chronicle trial(scenario, currentMath());
        trial.fight(2);
        QCOMPARE(trial.simulation().results().gates.at(0).health, 0.5);
        trial.fight(7);
        QCOMPARE(trial.ticksOf(FelledGate), Ticks{101});
        COMPARE_NEAR(trial.place().x, 15, 0.6);
        trial.give(GateCommand{GateId{0}, false});
        trial.step();
        QVERIFY(trial.simulation().openGates().has(GateId{0}));
    }

    void ordersOpenAndShutAGate() {
        Scenario scenario = withSquad({{0, 0}});
        addGate(scenario, 60);
        scenario.orders = {{.kind = OrderKind::OpenGate, .gate = "door", .when = {.time = 1}},
                           {.kind = OrderKind::ShutGate, .gate = "door", .when = {.time = 2}}};
        Trial trial(scenario, currentMath());
        for (const bool open : {false, true, false}) {
            trial.run(1);
            QCOMPARE(trial.simulation().openGates().has(GateId{0}), open);
        }
    }

    void victoryEndsTheFightingAndTwoAtOnceDraw() {
        Scenario scenario = fighterAndDummy({1.3, 0});
        scenario.victory = {{.team = TeamId{1}, .when = {.time = 2}}};
        Chronicle trial(scenario, currentMath());
        trial.fight(6);
        QCOMPARE(trial.simulation().outcome().value().tick, 61);
        QVERIFY(trial.simulation().outcome().value().winner == TeamId{1});
        QCOMPARE(trial.wounds(1), 40);

        scenario.victory.push_back({.team = TeamId{0}, .when = {.time = 2}});
        Trial drawn(scenario, currentMath());
        drawn.run(3);
        QVERIFY(!drawn.simulation().outcome().value().winner);

        Trial allied(scenario, currentMath());
        allied.simulation().step(std::array{Command(AllianceCommand{TeamId{0}, TeamId{1}})});
        allied.run(3);
        QVERIFY(allied.simulation().outcome().value().winner == TeamId{1});
    }

    void siegeBreaksTheGatesAndMeetsTheGuard() {
        Trial trial(loadScenario(MUSTER_SOURCE_DIR "/resources/scenarios/siege.json"), currentMath(), {});
        trial.run(50);
        const BattleReport report = trial.simulation().results();
        QCOMPARE(std::ranges::count(report.gates, 0.0, &GateReport::health), 2);
        const std::vector<Archetype>& archetypes = trial.simulation().battle().scenario.archetypes;
        // The guards stand inside, and have only pikes.
        QVERIFY(std::ranges::any_of(report.archetypes, [&](const ArchetypeReport& tally) {
            return archetypes[indexOf(tally.archetype)].name == "town guard" && tally.kills > 0;
        }));
    }

    void openFieldHasTwentyThousandOfEveryModel() {
        const Trial trial(loadScenario(MUSTER_SOURCE_DIR "/resources/scenarios/open_field.json"),
                          currentMath());
        const std::vector<AgentPose> poses = posesOf(trial.simulation());
        QCOMPARE(poses.size(), 20'000U);
        std::set<MoveModel> models;
        for (const AgentPose& pose : poses) {
            models.insert(
                trial.simulation().battle().scenario.archetypes[indexOf(pose.archetype)].move.model);
        }
        QCOMPARE(models.size(), 3U);
    }

    void aMemberThatCannotMoveDoesNotArriveOrSpoilASave() {
        Scenario scenario = stage({30, 20});
        scenario.sim.math = currentMath();
        const ArchetypeId statue = addArchetype(scenario);
        archetype(scenario, statue).move.enabled = false;
        place(scenario, {4, 0});
        place(scenario, {-5, 2});
        place(scenario, {-5, -2});
        scenario.orders = {{.team = TeamId{0}, .goal = Point{{5, 0}}, .formation = FormationSpec{}}};
        const auto run = runOf(scenario);
        run->step();
        run->step(std::array<Command, 1>{BecomeCommand{AgentId{0}, statue}});
        std::set<AgentId> arrived;
        while (run->tick() < 900) {
            run->step();
            for (const MoveEvent event : run->events()) {
                if (event.kind == MoveEventKind::Arrived) {
                    arrived.insert(event.agent);
                }
            }
        }
        QVERIFY((arrived == std::set{AgentId{1}, AgentId{2}}));
        QCOMPARE(tests::refusalFrom([&] { storedAndRead(*run); }), "");
    }
};

const tests::Suite ordersSuite(tests::run<OrdersTest>);
#include "orders_test.moc"
