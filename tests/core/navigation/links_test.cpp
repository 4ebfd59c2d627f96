// Ladders, jumps and teleporters: the routes that take them, their queues, and links that come and go.
#include "core/agents/ground_points.h"
#include "core/agents/link_layout.h"
#include "core/agents/nav_profile.h"
#include "core/agents/structure.h"
#include "core/analysis/explanation.h"
#include "core/analysis/incident_finder.h"
#include "core/authoring/field_edits.h"
#include "core/authoring/review.h"
#include "core/save/save.h"
#include "core/sim/drawn_frame.h"
#include "tests/core/movement/both_maths.h"
#include "tests/scenes/battle.h"
#include "tests/scenes/recordings.h"
#include "tests/suite.h"

#include <QTest>

#include <set>

using namespace muster;
using namespace muster::scenes;

namespace {

LinkSpec ladderAt(double y, double height = 6) {
    return {.from = {{-0.8, y}, 0}, .to = {{1.2, y}, height}};
}

/// A block from x = 0 to the map's east edge, with a ladder up its west face at y = 0.
Scenario cliff(NavigationMode mode = NavigationMode::FlowField, double height = 6) {
    Scenario scenario = stage({25, 15}, mode);
    scenario.map.boxes = {{{12.5, 0, 0}, {25, 30, height}}};
    scenario.map.links = {ladderAt(0, height)};
    return scenario;
}

/// A wall 3 m thick and 6 m high, with a parapet of 1.1 m on its west side and a ladder on each side.
Scenario curtainWall() {
    Scenario scenario = stage({25, 15}, NavigationMode::FlowField);
    scenario.map.boxes = {{{1.5, 0, 0}, {3, 30, 6}}, {{0.25, 0, 6}, {0.5, 30, 1.1}}};
    scenario.map.links = {ladderAt(0), {.from = {{3.8, 6}, 0}, .to = {{2.2, 6}, 6}}};
    return scenario;
}

void sendBlock(Scenario& scenario, int columns, int rows, Point from, Point goal) {
    for (const Vec2d at : block(from.xy, columns, rows)) {
        Placement& agent = place(scenario, at, goal.xy);
        agent.position.z = from.z;
        agent.goal = goal;
    }
}

/// Runs a scene, and keeps what only shows from tick to tick.
struct LinkWatch {
    Trial trial;
    IncidentFinder finder{};
    std::vector<AgentPose> poses{};
    double highestStep = 0;
    double highest = 0;
    std::ptrdiff_t mostOnLinks = 0;
    /// Those who have been on a link, by the whole metre of y at which they were last seen on one.
    std::map<AgentId, long> crossers{};

    explicit LinkWatch(const Scenario& scenario) : trial(scenario, currentMath()) {
        trial.simulation().readPoses(poses);
        finder.observe(trial.simulation());
    }

    void step() {
        trial.step();
        finder.observe(trial.simulation());
        for (const AgentPose& before : std::exchange(poses, {})) {
            if (const std::optional<AgentPose> now = trial.simulation().pose(before.id)) {
                highestStep = std::max(highestStep, std::abs(now->position.z - before.position.z));
                highest = std::max(highest, now->position.z);
            }
        }
        trial.simulation().readPoses(poses);
        mostOnLinks = std::max(mostOnLinks, std::ranges::count(poses, Support::OnLink, &AgentPose::support));
        for (const AgentPose& pose : poses) {
            if (pose.support == Support::OnLink && pose.position.z > 2 && pose.position.z < 4) {
                crossers[pose.id] = std::lround(pose.position.y);
            }
        }
    }

    /// Whether it came to that within the time.
    bool runUntil(double seconds, const auto& holds) {
        const int rate = trial.simulation().battle().scenario.sim.tickRate;
        for (long tick = std::lround(seconds * rate); tick > 0 && !holds(); --tick) {
            step();
        }
        return holds();
    }

    bool allArrive(double seconds, const auto& isThere) {
        return runUntil(seconds, [&] {
            return std::ranges::all_of(poses, [&](const AgentPose& pose) {
                return pose.support == Support::Grounded && isThere(pose.position);
            });
        });
    }

    bool climbsTo(double height) {
        return runUntil(20, [&] { return trial.pose().position.z > height; });
    }
};

PlannedPath plannedIn(const Scenario& scenario, const Point& from, const Point& to, TeamId team = {}) {
    const std::shared_ptr<const Battle> battle = battleOf(scenario);
    const World world = startingWorld(*battle->world, scenario);
    const Navigator navigator(world, {navProfileOf(scenario, world, scenario.archetypes[0], 1)});
    return navigator.path({.team = team}, placePoint(world, from, {}), placePoint(world, to, {}));
}

} // namespace

class LinksTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBothMaths(); }

    void aCrowdClimbsOneAfterAnother_data() {
        QTest::addColumn<NavigationMode>("mode");
        QTest::addColumn<double>("height");
        QTest::addColumn<bool>("down");
        QTest::addColumn<int>("tickRate");
        QTest::newRow("field") << NavigationMode::FlowField << 6.0 << false << 30;
        QTest::newRow("path") << NavigationMode::AStar << 9.0 << false << 60;
        QTest::newRow("down") << NavigationMode::FlowField << 4.0 << true << 10;
    }

    void aCrowdClimbsOneAfterAnother() {
        QFETCH(NavigationMode, mode);
        QFETCH(double, height);
        QFETCH(bool, down);
        QFETCH(int, tickRate);
        Scenario scenario = cliff(mode, height);
        scenario.sim.tickRate = tickRate;
        const Point low{{-10, 0}, 0};
        const Point high{{10, 0}, height};
        sendBlock(scenario, 4, 4, down ? high : low, down ? low : high);
        LinkWatch watch(scenario);
        QVERIFY(watch.allArrive(60, [&](Vec3d at) { return std::abs(at.z - (down ? 0 : height)) < 0.01; }));
        // Climbers make 1.5 m/s.
        QCOMPARE_LT(watch.highestStep, 2.0 / tickRate);
        QVERIFY(watch.mostOnLinks >= 2 && watch.mostOnLinks <= 4);
        QVERIFY(watch.finder.incidents().empty());
    }

    void durationAndCapacityAreKept() {
        Scenario scenario = cliff();
        scenario.map.links[0].duration = 8;
        scenario.map.links[0].capacity = 1;
        sendBlock(scenario, 1, 3, {{-4, 0}}, {{10, 0}, 6});
        LinkWatch watch(scenario);
        QVERIFY(watch.allArrive(40, [](Vec3d at) { return at.z > 5.9; }));
        QCOMPARE(watch.mostOnLinks, 1);
        // A second to the foot, and a third of one for each to step on.
        COMPARE_NEAR(watch.trial.simulation().tick() / 30.0, 1 + 3 * 8.3, 1);
        QVERIFY(watch.finder.incidents().empty());
    }

    void aLadderLeadsOverAParapetAndAnotherDown() {
        Scenario scenario = curtainWall();
        sendBlock(scenario, 3, 3, {{-10, 0}}, {{15, 0}});
        LinkWatch watch(scenario);
        QVERIFY(watch.allArrive(50, [](Vec3d at) { return at.x > 8 && at.z < 0.01; }));
        COMPARE_NEAR(watch.highest, 7.1, 0.05);
        QCOMPARE_LT(watch.highestStep, 0.1);
        QVERIFY(watch.finder.incidents().empty());

        const PlannedPath path = plannedIn(scenario, {{-10, 0}}, {{15, 0}});
        QVERIFY(path.reached);
        QCOMPARE(path.crossings.size(), 2U);
        QCOMPARE(path.crossings[1].link, LinkId{1});
        COMPARE_NEAR(path.points[path.crossings[0].last].z.toDouble(), 6, 0.01);
    }

    void onlyItsUsersTakeALink() {
        const auto reaches = [](const Scenario& scenario, TeamId team = {}) {
            return plannedIn(scenario, {{-10, 0}}, {{10, 0}, 6}, team).reached;
        };
        Scenario scenario = cliff();
        LinkSpec& link = scenario.map.links[0];
        link.users = {"sapper"};
        QVERIFY(!reaches(scenario));
        archetype(scenario).tags = {"sapper"};
        QVERIFY(reaches(scenario));

        link.team = TeamId{1};
        scenario.alliances = {{{1, 2}}};
        QVERIFY(!reaches(scenario) && reaches(scenario, TeamId{1}) && reaches(scenario, TeamId{2}));
        link.team.reset();

        archetype(scenario).move.model = MoveModel::Vehicle;
        QVERIFY(!reaches(scenario));
        link.kind = LinkKind::Teleporter;
        QVERIFY(reaches(scenario));
        link.users.clear();
        QVERIFY(!reaches(scenario));
    }

    void aOneWayJumpLeadsOnlyDown() {
        Scenario scenario = cliff();
        scenario.map.links = {{LinkKind::Jump, {{0.8, 0}, 6}, {{-3, 0}, 0}, true}};
        sendBlock(scenario, 1, 1, {{10, 0}, 6}, {{-10, 0}});
        sendBlock(scenario, 1, 1, {{-10, 8}}, {{10, 8}, 6});
        LinkWatch watch(scenario);
        QVERIFY(watch.runUntil(12, [&] { return watch.trial.place().x < -9; }));
        // It rises by 0.15 of the 3.8 m across.
        COMPARE_NEAR(watch.highest, 6.57, 0.05);
        QVERIFY(watch.trial.simulation().cannotReachGoal(AgentId{1}));
        QCOMPARE(watch.trial.pose(1).position.z, 0.0);
    }

    void aTeleporterIsTakenOnlyWhereItIsQuicker() {
        for (const NavigationMode mode : {NavigationMode::FlowField, NavigationMode::AStar}) {
            Scenario scenario = stage({60, 20}, mode);
            scenario.map.links = {{LinkKind::Teleporter, {{-55, 4}}, {{45, 4}}}};
            place(scenario, {-50, 0}, Vec2d{50, 0});
            place(scenario, {-50, -4}, Vec2d{-20, -4});
            LinkWatch watch(scenario);
            // On foot it would take 33 s.
            QVERIFY(watch.runUntil(7, [&] { return watch.trial.place().x > 49; }));
            COMPARE_NEAR(watch.trial.place(1).y, -4, 0.1);
            // Twice the hypotenuse of 5 and 4.
            COMPARE_NEAR(plannedIn(scenario, {{-50, 0}}, {{50, 0}}).length().toDouble(), 12.8, 0.1);
        }
    }

    void aLongQueueSpreadsOverOtherLadders() {
        Scenario scenario = cliff();
        scenario.map.links = {ladderAt(0), ladderAt(-10), ladderAt(10)};
        sendBlock(scenario, 12, 4, {{-14, 0}}, {{15, 0}, 6});
        LinkWatch watch(scenario);
        // One ladder passes fewer than one a second.
        QVERIFY(watch.allArrive(48, [](Vec3d at) { return at.z > 5.9; }));
        for (const long y : {-10, 0, 10}) {
            QCOMPARE_GE(std::ranges::count(watch.crossers | std::views::values, y), 8);
        }
    }

    void twoCrowdsTakeTurnsOnOneLadder() {
        Scenario scenario = cliff();
        sendBlock(scenario, 3, 3, {{-6, 0}}, {{15, 0}, 6});
        sendBlock(scenario, 3, 3, {{6, 0}, 6}, {{-15, 0}});
        LinkWatch watch(scenario);
        QVERIFY(watch.runUntil(70, [&] {
            return std::ranges::all_of(watch.poses, [](const AgentPose& pose) {
                return (indexOf(pose.id) < 9 ? pose.position.x : -pose.position.x) > 8;
            });
        }));
    }

    void thoseWhoStandOnItsEndsDoNotShutALadder() {
        Scenario scenario = cliff();
        sendBlock(scenario, 2, 2, {{-8, 0}}, {{10, 0}, 6});
        const ArchetypeId post = addArchetype(scenario);
        archetype(scenario, post).move.enabled = false;
        place(scenario, {-0.8, 0}, {}, post);
        for (const Vec2d at : block({1.6, 0}, 3, 3, 0.85)) {
            place(scenario, at, {}, post).position.z = 6;
        }
        LinkWatch watch(scenario);
        QVERIFY(watch.runUntil(40, [&] {
            return std::ranges::all_of(std::span(watch.poses).first(4), [](const AgentPose& pose) {
                return pose.position.z > 5.9 && pose.support == Support::Grounded;
            });
        }));
    }

    void attackersClimbToAnEnemyOnTheWall() {
        Scenario scenario = curtainWall();
        const ArchetypeId guard = addArchetype(scenario);
        archetype(scenario).attack = Attack{.damage = 50, .range = 1, .cooldown = 1};
        for (const Vec2d at : block({-10, 0}, 2, 2)) {
            place(scenario, at);
        }
        Placement& enemy = place(scenario, {1.5, -8}, {}, guard);
        enemy.position.z = 6;
        enemy.team = TeamId{1};
        scenario.orders = {{.kind = OrderKind::Attack, .team = TeamId{0}, .target = AgentId{4}}};
        LinkWatch watch(scenario);
        QVERIFY(watch.runUntil(25, [&] { return watch.poses.size() == 4; }));
    }

    void aFormationGetsOverAndFormsUp() {
        Scenario scenario = curtainWall();
        for (const Vec2d at : block({-12, 0}, 3, 4)) {
            place(scenario, at);
        }
        scenario.orders = {{.team = TeamId{0}, .goal = Point{{15, 0}}, .formation = FormationSpec{}}};
        LinkWatch watch(scenario);
        QVERIFY(watch.runUntil(
            70, [&] { return std::ranges::count(watch.trial.events(), MoveEventKind::Arrived) > 0; }));
        QVERIFY(watch.allArrive(10, [](Vec3d at) { return at.x > 12 && at.z < 0.01; }));
    }

    void aClimberFalls_data() {
        QTest::addColumn<int>("cause");
        QTest::newRow("ladder taken away") << 0;
        QTest::newRow("knocked off") << 1;
        QTest::newRow("killed") << 2;
    }

    void aClimberFalls() {
        QFETCH(int, cause);
        Scenario scenario = cliff();
        archetype(scenario).health.emplace().dyingTime = 2;
        sendBlock(scenario, 1, 1, {{-4, 0}}, {{10, 0}, 6});
        LinkWatch watch(scenario);
        QVERIFY(watch.climbsTo(3));
        const std::array<Command, 3> causes{RemoveLinkCommand{}, LaunchCommand{AgentId{0}, {-3, 0, 0}},
                                            DamageCommand{AgentId{0}, 1000}};
        watch.trial.give(causes.at(cause));
        // From 3 m, with the 1.5 m/s at which it rose, a fall takes 0.95 s.
        watch.trial.run(0.5);
        QCOMPARE(watch.trial.pose().support, Support::Falling);
        watch.trial.run(0.5);
        QCOMPARE(watch.trial.pose().position.z, 0.0);
        if (cause < 2) {
            QCOMPARE(watch.climbsTo(5.9), cause == 1);
        }
    }

    void aLadderThatIsAddedWakesThoseWhoGaveUp() {
        for (const NavigationMode mode : {NavigationMode::FlowField, NavigationMode::AStar}) {
            Scenario scenario = cliff(mode);
            scenario.map.links.clear();
            sendBlock(scenario, 2, 3, {{-5, 0}}, {{10, 0}, 6});
            LinkWatch watch(scenario);
            watch.trial.run(12);
            QCOMPARE(watch.trial.pose().state, MoveState::Arrived);
            watch.trial.give(AddLinkCommand{LinkId{7}, std::make_shared<LinkSpec>(ladderAt(8))});
            QVERIFY(watch.allArrive(30, [](Vec3d at) { return at.z > 5.9; }));
            DrawnFrame frame;
            watch.trial.simulation().readFrame(frame);
            COMPARE_NEAR(frame.scene.links.at(LinkId{7}).from.y.toDouble(), 8, 0.01);
        }
    }

    void aRunWithALadderAcrossTheWidestMapCanBeSaved() {
        Scenario scenario = stage({4000, 10});
        scenario.map.cellSize = 2;
        scenario.map.links = {{.from = {{-3500, 0}}, .to = {{3500, 0}}}};
        const Trial trial(scenario, currentMath());
        const Hash before = trial.simulation().hash();
        trial.simulation().restore(*storedAndRead(trial.simulation()));
        QCOMPARE(trial.simulation().hash(), before);
    }

    void aRunIsTheSameOnAnyThreadsAndThroughASaveInMidClimb() {
        Scenario scenario = curtainWall();
        scenario.sim.math = currentMath();
        scenario.map.links.push_back({LinkKind::Teleporter, {{-20, 12}}, {{20, 12}}, true, {}, TeamId{1}});
        sendBlock(scenario, 6, 6, {{-8, 0}}, {{15, 0}});
        const std::map<Tick, Command> commands{
            {100, AddLinkCommand{LinkId{9}, std::make_shared<LinkSpec>(ladderAt(-7))}},
            {260, RemoveLinkCommand{LinkId{0}}},
            {300, AllianceCommand{TeamId{0}, TeamId{1}}}};
        const auto advance = [&](Simulation& run, Tick last) {
            while (run.tick() < last) {
                const auto given = commands.find(run.tick() + 1);
                run.step(given != commands.end() ? std::span(&given->second, 1) : std::span<const Command>());
            }
            return run.hash();
        };
        const auto whole = runOf(scenario);
        advance(*whole, 220);
        const std::vector<AgentPose> poses = posesOf(*whole);
        QCOMPARE_GT(std::ranges::count(poses, Support::OnLink, &AgentPose::support), 2);
        const std::shared_ptr<const SavedState> keyframe = whole->save();
        const SavedGame saved = parseSave(saveFileBytes(*whole));
        const Hash last = advance(*whole, 500);
        QCOMPARE(advance(*runOf(scenario, {.threads = 4, .simd = Simd::Scalar}), 500), last);
        QCOMPARE(advance(*Simulation::create(saved.battle, {.threads = 2}, saved.state.get()), 500), last);
        whole->restore(*keyframe);
        QCOMPARE(advance(*whole, 500), last);
    }

    void aFieldThatIsCarriedOverToOtherLinksIsTheOneBuiltAfresh() {
        Scenario scenario = curtainWall();
        scenario.map.links.push_back({LinkKind::Teleporter, {{-20, 12}}, {{20, -12}}, true});
        scenario.map.links.push_back({LinkKind::Jump, {{2.2, -9}, 6}, {{6, -9}, 0}, true});
        scenario.map.links.push_back({LinkKind::Teleporter, {{-22, -12}}, {{-3, 3}}});
        const std::shared_ptr<const Battle> battle = battleOf(scenario);
        const std::vector<MapLink> all = startingLinks(*battle->world, scenario);
        const auto graph =
            std::make_shared<const NavGraph>(Mobility(*battle->world, {}, {}), nullptr, Threads::ThisOne);
        const Vec3x goal = placePoint(*battle->world, {{15, 0}}, {});
        FlowField field(graph, {}, goal);
        field.build();
        // Every set of them, in an order that adds and removes several at a time.
        for (unsigned round = 1; round <= 32; ++round) {
            std::vector<const MapLink*> some;
            for (const MapLink& link : all) {
                if ((round * 13 >> indexOf(link.id) & 1U) != 0) {
                    some.push_back(&link);
                }
            }
            const auto links = std::make_shared<const LinkGraph>(*graph, Party{}, some);
            field.moveTo(graph, links);
            FlowField fresh(graph, {}, goal, links);
            fresh.build();
            QVERIFY2(field == fresh, qPrintable(QString::number(round)));
        }
    }

    void anAgentSaysWhichLinkItQueuesForOrClimbs() {
        Scenario scenario = cliff();
        scenario.map.links[0].capacity = 1;
        sendBlock(scenario, 1, 1, {{-3, 0}}, {{10, 0}, 6});
        sendBlock(scenario, 1, 1, {{-5, 0}}, {{10, 0}, 6});
        LinkWatch watch(scenario);
        const auto summaryOf = [&](int agent) {
            return QString::fromStdString(explainMove(watch.trial.watch(agent), 0).summary);
        };
        QVERIFY(summaryOf(1).contains("it heads for ladder 0"));
        const std::vector<Vec3d> ahead = watch.trial.simulation().pathOf(AgentId{1});
        QVERIFY(length(ahead.front() - Vec3d{-0.8, 0, 0}) < 0.01 &&
                length(ahead.back() - Vec3d{10, 0, 6}) < 0.01);
        QVERIFY(watch.climbsTo(3));
        QVERIFY(summaryOf(0).startsWith("It climbs ladder 0"));
        QVERIFY(summaryOf(1).startsWith("It queues for ladder 0, and is next"));
        const AgentRecord probed = watch.trial.watch(0);
        QVERIFY(probed.position == watch.trial.pose().position);
    }

    void theReviewFindsEndsWithNoGroundAndUnknownUsers() {
        const auto placesIn = [](const Scenario& scenario) {
            std::set<std::string> places;
            for (const Finding& finding : reviewBattle(*battleOf(scenario)).findings) {
                places.insert(finding.problem.place);
            }
            return places;
        };
        Scenario scenario = cliff();
        sendBlock(scenario, 1, 1, {{-4, 0}}, {{10, 0}, 6});
        QVERIFY(placesIn(scenario).empty());
        scenario.map.links.push_back({.from = {{-40, 0}}, .to = {{-5, 0}, 6}});
        scenario.map.links.push_back(ladderAt(5));
        scenario.map.links.back().users = {"nobody"};
        QVERIFY(placesIn(scenario) ==
                (std::set<std::string>{"map.links[1].from", "map.links[1].to", "map.links[2].users"}));
    }

    void usersFollowARenamedArchetype() {
        Draft draft;
        draft.scenario = cliff();
        draft.scenario.map.links[0].users = {"other", archetype(draft.scenario).name};
        renameObject(draft, {ObjectKind::Archetype, 0}, "sapper");
        QVERIFY(draft.scenario.map.links[0].users == (Names{"other", "sapper"}));
    }
};

const tests::Suite linksSuite(tests::run<LinksTest>);
#include "links_test.moc"
