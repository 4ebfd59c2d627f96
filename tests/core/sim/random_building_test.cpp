// Structures are built, sold and destroyed at random among marching agents. Set MUSTER_SEEDS to try more
// seeds.
#include "core/save/content_hash.h"
#include "core/save/save.h"
#include "core/sim/map_queries.h"
#include "core/timeline/state_columns.h"
#include "tests/core/movement/both_maths.h"
#include "tests/scenes/battle.h"
#include "tests/scenes/dice.h"
#include "tests/scenes/maps.h"
#include "tests/suite.h"

#include <QTest>

using namespace muster;
using namespace muster::scenes;

namespace {

constexpr ArchetypeId raider{2};
constexpr std::array buildings{ArchetypeId{3}, ArchetypeId{4}};

Vec2d anySite(Dice& dice) {
    return {dice.between(-22, 22), dice.between(-22, 22)};
}

/// Walkers on fields and on paths, and raiders of another team, cross a map with a bridge on it.
Scenario buildingSite(Dice& dice) {
    Scenario scenario = stage({24, 24}, NavigationMode::FlowField);
    scenario.map = overpass();
    scenario.sim.math = currentMath();
    archetype(scenario).health = Health{.maximum = 1e6};
    archetype(scenario, addArchetype(scenario)).navigation.mode = NavigationMode::AStar;
    archetype(scenario, addArchetype(scenario)).attack = Attack{.damage = 30, .range = 1, .cooldown = 0.5};
    archetype(scenario, raider).perception.radius = 3;
    for (const Vec2d size : {Vec2d{2, 2}, Vec2d{0.3, 9}}) {
        Archetype& building = archetype(scenario, addArchetype(scenario));
        building.structure = {size};
        building.health = Health{.maximum = 40};
    }
    for (int nth = 0; nth < 90; ++nth) {
        const auto kind = static_cast<ArchetypeId>(nth % 3);
        const double side = nth % 2 == 0 ? 1 : -1;
        place(scenario, {-21 * side, dice.between(-22, 22)}, Vec2d{21 * side, 15}, kind).team =
            TeamId{kind == raider ? std::uint8_t{1} : std::uint8_t{0}};
    }
    return scenario;
}

std::vector<Command> randomWorks(Dice& dice, std::span<const AgentPose> poses) {
    std::vector<Command> commands;
    if (dice.oneIn(6)) {
        const Placement site{.archetype = dice.anyOf(buildings),
                             .position = {anySite(dice), dice.between(0, 3)},
                             .yaw = dice.between(0, 360),
                             .goal = {}};
        commands.emplace_back(PlaceCommand{std::make_shared<Placement>(site)});
    }
    if (const AgentPose any = dice.anyOf(poses); any.isStructure() && dice.oneIn(4)) {
        commands.emplace_back(RemoveCommand{any.id});
    }
    return commands;
}

/// Worked out from the poses alone.
bool anyIsInside(std::span<const AgentPose> poses) {
    return std::ranges::any_of(poses, [&](const AgentPose& building) {
        return building.isStructure() && std::ranges::any_of(poses, [&](const AgentPose& agent) {
                   const Vec2d local =
                       turnedBy(agent.position.xy() - building.position.xy(), -building.yawDegrees());
                   return !agent.isStructure() && agent.support == Support::Grounded &&
                          std::abs(agent.position.z - building.position.z) < 1 &&
                          abs(local.x) < building.halfSize.x && abs(local.y) < building.halfSize.y;
               });
    });
}

/// `cold` has built its graphs and fields from nothing.
void compareRoutes(const Simulation& repaired, const Simulation& cold, std::span<const AgentPose> poses) {
    for (const AgentPose& pose : poses) {
        QVERIFY(repaired.pathOf(pose.id) == cold.pathOf(pose.id));
    }
}

} // namespace

class RandomBuildingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBothMaths(); }

    void routesAreRepairedAndEveryWayOfRunningAgrees_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 0; seed < std::max(qEnvironmentVariableIntValue("MUSTER_SEEDS"), 4); ++seed) {
            QTest::addRow("%d", seed) << seed;
        }
    }
    void routesAreRepairedAndEveryWayOfRunningAgrees() {
        QFETCH(const int, seed);
        Dice dice(seed);
        const auto battle = battleOf(buildingSite(dice));
        const auto plain = Simulation::create(battle, {.threads = 1});
        const auto threaded = Simulation::create(battle, {.threads = 3});
        const auto rolledBack = Simulation::create(battle, {.threads = 1});
        auto cold = Simulation::create(battle, {.threads = 1});
        const Hash content = contentHashOf(*battle);
        std::vector<AgentPose> poses;
        for (Tick tick = 1; tick <= 450; ++tick) {
            plain->readPoses(poses);
            const std::vector<Command> commands = randomWorks(dice, poses);
            if (tick % 7 == 0) {
                const auto saved = rolledBack->save();
                rolledBack->step(randomWorks(dice, poses));
                rolledBack->step(randomWorks(dice, poses));
                rolledBack->restore(
                    *(tick % 2 == 0 ? saved : stateFromColumns(columnsOf(*saved), rolledBack->battle())));
            }
            if (tick % 45 == 0) {
                const auto fresh = std::make_shared<const Battle>(Battle{battle->scenario, battle->world});
                const SavedGame game = parseSaveOf(
                    fresh, content, saveBytes({battle, cold->save()}, content, SaveContent::StateOnly));
                cold = Simulation::create(game.battle, {.threads = 1}, game.state.get());
                compareRoutes(*plain, *cold, poses);
            }
            for (Simulation* each : {plain.get(), threaded.get(), rolledBack.get(), cold.get()}) {
                each->step(commands);
                QCOMPARE(each->hash(), plain->hash());
            }
            plain->readPoses(poses);
            QVERIFY2(!anyIsInside(poses), qPrintable(QString::number(tick)));
        }
        QCOMPARE_GT(poses.size(), 120U);
    }

    /// The repair of each route must leave it as short as one that is planned now.
    void aRepairedRouteIsAsShortAsAFreshOne() {
        Dice dice(7);
        Scenario scenario = buildingSite(dice);
        archetype(scenario, raider).attack.reset();
        const auto battle = battleOf(scenario);
        const auto run = Simulation::create(battle, {.threads = 1});
        std::vector<AgentPose> poses;
        int compared = 0;
        for (Tick tick = 1; tick <= 300; ++tick) {
            run->readPoses(poses);
            run->step(tick % 30 < 25 ? randomWorks(dice, poses) : std::vector<Command>());
            const MapQueries fresh(run->archetypes(), run->world());
            for (const AgentPose& pose : tick % 30 == 29 ? std::span(poses) : std::span<AgentPose>()) {
                const std::optional<AgentPose> now = pose.isStructure() ? std::nullopt : run->pose(pose.id);
                if (!now || !now->goal || now->state == MoveState::Arrived) {
                    continue;
                }
                const PlannedPath afresh =
                    fresh.path({now->archetype, now->team}, {now->position.xy(), now->position.z},
                               {now->goal->xy(), now->goal->z});
                double left = 0;
                for (Vec3d from = now->position; const Vec3d point : run->pathOf(now->id)) {
                    left += length(point - std::exchange(from, point));
                }
                if (afresh.reached) {
                    ++compared;
                    COMPARE_NEAR(left, afresh.length().toDouble(), 1.5 + 0.05 * left);
                }
            }
        }
        QCOMPARE_GT(compared, 300);
    }
};

const muster::tests::Suite randomBuildingSuite(muster::tests::run<RandomBuildingTest>);
#include "random_building_test.moc"
