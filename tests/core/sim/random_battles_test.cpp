// What must hold in every valid scenario. Set MUSTER_SEEDS to try more of them.
#include "core/save/content_hash.h"
#include "core/save/save.h"
#include "tests/core/movement/both_maths.h"
#include "tests/scenes/battle.h"
#include "tests/scenes/maps.h"
#include "tests/scenes/random_battle.h"
#include "tests/scenes/stage.h"
#include "tests/suite.h"

using namespace muster;
using namespace muster::scenes;

namespace {

/// By the even-odd rule.
/// Whether its centre is in a wall too high for it to step onto.
bool isInWall(const Scenario& scenario, const AgentPose& agent) {
    const double step = scenario.archetypes[indexOf(agent.archetype)].move.stepHeight;
    double lowestGround = 0;
    for (const SculptStroke& stroke : scenario.map.sculpting) {
        lowestGround = min(lowestGround, stroke.level);
    }
    return std::ranges::any_of(scenario.map.obstacles, [&](const Obstacle& wall) {
        return agent.position.z + step < lowestGround + wall.height - 0.01 &&
               isInside(wall.polygon, agent.position.xy());
    });
}

/// Empty if all is well.
std::string faultIn(const Scenario& scenario, const AgentPose& before, const AgentPose& after) {
    const Bounds map = scenario.map.bounds.value();
    const Vec3d at = after.position;
    if (!std::isfinite(length(at) + length(after.velocity) + length(after.up) + after.pressure +
                       after.health)) {
        return "is not finite";
    }
    if (std::abs(length(after.heading) - 1) > 0.01) {
        return "has a heading that is no unit vector";
    }
    // A game may put such an agent anywhere.
    if (indexOf(after.id) < scenario.agents.size() &&
        scenario.agents[indexOf(after.id)].control == Control::External) {
        return "";
    }
    if (at.x < map.min.x - 1e-3 || at.y < map.min.y - 1e-3 || at.x > map.max.x + 1e-3 ||
        at.y > map.max.y + 1e-3) {
        return "left the map";
    }
    return !after.isStructure() && isInWall(scenario, after) && !isInWall(scenario, before) ? "entered a wall"
                                                                                            : "";
}

} // namespace

class RandomBattlesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBothMaths(); }

    void staysSaneRepeatableAndExplained_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 0; seed < std::max(qEnvironmentVariableIntValue("MUSTER_SEEDS"), 40); ++seed) {
            QTest::addRow("%d", seed) << seed;
        }
    }

    void staysSaneRepeatableAndExplained() {
        QFETCH(const int, seed);
        RandomBattle random(seed);
        Scenario scenario = random.scenario();
        scenario.sim.math = currentMath();
        const std::uint64_t overflows = overflowCount();
        const auto battle = battleOf(scenario);
        const auto run = Simulation::create(battle, {.threads = 1});
        const Hash content = contentHashOf(*battle);
        std::vector<AgentPose> poses;
        for (Tick tick = 0; tick < 120; ++tick) {
            const std::vector<Command> commands = random.nextCommands();
            for (const Command& command : commands) {
                if (const auto* given = std::get_if<PuppetCommand>(&command);
                    given != nullptr && given->puppet) {
                    scenario.agents[indexOf(*given->agents.begin())].control = Control::External;
                }
            }
            const SavedGame loaded = parseSaveOf(
                battle, content, saveBytes({battle, run->save()}, content, SaveContent::StateOnly));
            const auto restored =
                Simulation::create(loaded.battle, {.threads = 1, .simd = Simd::Scalar}, loaded.state.get());
            restored->step(commands);

            run->readPoses(poses);
            run->beginTick(commands);
            std::vector<std::optional<AgentRecord>> records;
            records.reserve(poses.size());
            for (const AgentPose& agent : poses) {
                records.push_back(run->probe(agent.id));
            }
            run->moveFirst(0.5);
            run->moveRest();
            QCOMPARE(restored->hash(), run->hash());
            QCOMPARE(overflowCount(), overflows);

            for (std::size_t nth = 0; nth < poses.size(); ++nth) {
                if (const std::optional<AgentPose> after = run->pose(poses[nth].id)) {
                    const std::string fault = records[nth].value().position == after->position
                                                  ? faultIn(scenario, poses[nth], *after)
                                                  : "did not move as explained";
                    QVERIFY2(fault.empty(), qPrintable(QStringLiteral("in tick %1 agent %2 %3")
                                                           .arg(tick)
                                                           .arg(indexOf(after->id))
                                                           .arg(fault.c_str())));
                }
            }
        }
    }

    void tenThousandOnOnePointStaySaneAndSpread() {
        Scenario scenario = stage({30, 20});
        scenario.sim.math = currentMath();
        addWall(scenario, {1, -5}, {2, 5});
        for (int agent = 0; agent < 10'000; ++agent) {
            place(scenario, {});
        }
        const auto run = Simulation::create(battleOf(scenario));
        std::vector<AgentPose> before;
        std::vector<AgentPose> after;
        run->readPoses(after);
        for (Tick tick = 0; tick < 6; ++tick) {
            before = after;
            run->step();
            run->readPoses(after);
            QCOMPARE(after.size(), before.size());
            for (std::size_t nth = 0; nth < after.size(); ++nth) {
                QCOMPARE(faultIn(scenario, before[nth], after[nth]), "");
            }
        }
        QCOMPARE_LT(std::ranges::count(after, Vec3d{}, &AgentPose::position), 100);
    }
};

const tests::Suite randomBattlesSuite(tests::run<RandomBattlesTest>);
#include "random_battles_test.moc"
