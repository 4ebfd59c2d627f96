// Frames show what the simulation had, to within their rounding, wherever they are kept.
#include "core/analysis/breakpoints.h"
#include "core/timeline/recording.h"
#include "core/timeline/recording_writer.h"
#include "core/timeline/state_columns.h"
#include "core/timeline/timeline.h"
#include "tests/core/refusal.h"
#include "tests/scenes/armies.h"
#include "tests/scenes/battle.h"
#include "tests/scenes/random_battle.h"
#include "tests/scenes/recordings.h"
#include "tests/scenes/stage.h"
#include "tests/scenes/stored_columns.h"
#include "tests/scratch_folder.h"
#include "tests/suite.h"

#include <QTest>

using namespace muster;
using namespace muster::scenes;

namespace {

struct SeenTick {
    std::vector<AgentPose> living;
    std::vector<AgentPose> dying;
    std::vector<ProjectileReport> projectiles;
};

SeenTick seenIn(const Simulation& simulation) {
    SeenTick seen{{}, {}, simulation.results().projectiles};
    simulation.readPoses(seen.living);
    simulation.readDying(seen.dying);
    return seen;
}

/// Half a step of the rounding on each axis, and a float's own error on the widest map.
bool isWithinRounding(Vec3d drawn, Vec3d real) {
    const Vec3d off = drawn - real;
    return std::max({std::abs(off.x), std::abs(off.y), std::abs(off.z)}) <= 1.0 / 128 + 0.002;
}

/// Empty if they agree.
QString mismatchOf(const DrawnFrame& frame, const SeenTick& seen) {
    if (frame.agents.size() != seen.living.size() + seen.dying.size()) {
        return "the count";
    }
    for (const std::vector<AgentPose>* poses : {&seen.living, &seen.dying}) {
        for (const AgentPose& real : *poses) {
            const DrawnAgent* agent = frame.find(real.id);
            if (agent == nullptr || agent->isAlive() != (poses == &seen.living)) {
                return "who lives";
            }
            const AgentPose drawn = frame.poseOf(*agent);
            const double turn = std::abs(std::remainder(drawn.yawDegrees() - real.yawDegrees(), 360));
            if (!isWithinRounding(drawn.position, real.position) || turn > (real.isStructure() ? 0.01 : 1)) {
                return QString("the place of agent %1").arg(indexOf(real.id));
            }
            if (std::tuple(drawn.team, drawn.archetype, drawn.behavior, drawn.phase, drawn.radius,
                           drawn.height, drawn.stunned, drawn.health < 1) !=
                    std::tuple(real.team, real.archetype, real.behavior, real.phase, real.radius, real.height,
                               real.stunned, real.health < 1) ||
                std::abs(drawn.health - std::min(real.health, 1.0F)) > 2e-5 ||
                length(drawn.halfSize - real.halfSize) > 0.01 ||
                (real.phase != AttackPhase::Cooldown && std::abs(drawn.progress - real.progress) > 0.02)) {
                return QString("the look of agent %1").arg(indexOf(real.id));
            }
        }
    }
    return {};
}

std::vector<SeenTick> recordSeeing(Simulation& simulation, const std::filesystem::path& file, Tick last,
                                   const auto& nextCommands) {
    RecordingWriter writer(file, simulation);
    std::vector<SeenTick> seen{seenIn(simulation)};
    while (simulation.tick() < last) {
        const std::vector<Command> commands = nextCommands();
        simulation.step(commands);
        writer.addTick(simulation, commands);
        seen.push_back(seenIn(simulation));
    }
    writer.finish();
    return seen;
}

std::vector<Command> noCommands() {
    return {};
}

std::unique_ptr<Simulation> smallBattle(int tickRate = 30) {
    Scenario scenario = pitchedBattle(60, 40);
    scenario.sim.tickRate = tickRate;
    return runOf(scenario);
}

} // namespace

class FramesTest : public QObject {
    Q_OBJECT

    tests::ScratchFolder folder_;
    std::filesystem::path file_ = folder_.path("run");

private Q_SLOTS:
    void init() { std::filesystem::remove(file_); }

    void aBattleIsShownTrulyInAnyOrder() {
        for (const int rate : {30, 10}) {
            const auto simulation = smallBattle(rate);
            const Tick last = 25 * rate;
            const std::vector<SeenTick> seen = recordSeeing(*simulation, file_, last, noCommands);
            QCOMPARE_LT(seen.back().living.size(), 90U);
            FrameReader reader(openRecordingFile(file_));
            for (Tick step = 0; step <= last; ++step) {
                const Tick tick = step * 37 % (last + 1);
                QCOMPARE(mismatchOf(*reader.at(tick), seen[tick]), "");
            }
            QVERIFY(reader.at(last + 1) == nullptr && reader.at(-1) == nullptr);
        }
    }

    /// They teleport, change sides and bodies, build, and come and go.
    void randomBattlesAreShownTruly() {
        for (std::uint32_t seed = 1; seed <= 12; ++seed) {
            RandomBattle dice(seed);
            const auto simulation = runOf(dice.scenario());
            const std::vector<SeenTick> seen =
                recordSeeing(*simulation, file_, 40, [&] { return dice.nextCommands(); });
            FrameReader reader(openRecordingFile(file_));
            for (Tick tick = 0; tick <= 40; ++tick) {
                QVERIFY2(mismatchOf(*reader.at(tick), seen[tick]).isEmpty(),
                         qPrintable(QString("seed %1, tick %2: ").arg(seed).arg(tick) +
                                    mismatchOf(*reader.at(tick), seen[tick])));
            }
        }
    }

    void arrowsAreWhereTheyFlew() {
        Scenario scenario = stage({30, 10});
        Attack& attack = archetype(scenario).attack.emplace();
        attack.range = 25;
        attack.projectile.emplace();
        place(scenario, {-8, 0});
        place(scenario, {8, 2}).team = TeamId{1};
        const auto simulation = runOf(scenario);
        const std::vector<SeenTick> seen = recordSeeing(*simulation, file_, 120, noCommands);
        FrameReader reader(openRecordingFile(file_));
        std::size_t arrows = 0;
        for (Tick tick = 0; tick <= 120; ++tick) {
            const std::vector<ProjectileReport> drawn = reader.at(tick)->projectiles();
            QCOMPARE(drawn.size(), seen[tick].projectiles.size());
            for (std::size_t index = 0; index < drawn.size(); ++index, ++arrows) {
                QCOMPARE_LT(length(drawn[index].position - seen[tick].projectiles[index].position), 0.01);
                QCOMPARE_LT(length(drawn[index].velocity - seen[tick].projectiles[index].velocity), 0.05);
            }
        }
        QCOMPARE_GT(arrows, 20U);
    }

    void aShotBurstsIfItsOwnWeaponDoes() {
        for (const bool shotBursts : {false, true}) {
            Scenario scenario = stage({30, 10});
            Attack& sword = archetype(scenario).attack.emplace();
            Attack& bow = archetype(scenario).secondAttack.emplace();
            bow.range = 25;
            bow.projectile.emplace();
            (shotBursts ? bow : sword).area.emplace();
            place(scenario, {-8, 0});
            place(scenario, {8, 2}).team = TeamId{1};
            const auto simulation = runOf(scenario);
            while (simulation->results().projectiles.empty() && simulation->tick() < 120) {
                simulation->step();
            }
            DrawnFrame frame;
            simulation->readFrame(frame);
            QCOMPARE(simulation->results().projectiles.at(0).bursts, shotBursts);
            QCOMPARE(frame.projectiles().at(0).bursts, shotBursts);
        }
    }

    void framesStayAsRecordedWhenTheSimulationChanges() {
        const auto simulation = smallBattle();
        const std::vector<SeenTick> seen = recordSeeing(*simulation, file_, 200, noCommands);
        Scenario changed = simulation->battle().scenario;
        changed.archetypes.front().move.speed /= 2;
        replaceRecordedScenario(file_, changed);

        const Recording recording = loadRecording(file_);
        Timeline timeline(Simulation::create(std::make_shared<Battle>(recording.battle), {.threads = 1}));
        timeline.history()->follow(recording.replay.file);
        timeline.history()->keepFrames(timeline.simulation());
        timeline.computeAhead(200);
        QVERIFY(!recording.replay.agreesWith(timeline.simulation()));
        FrameReader reader(timeline.history());
        for (Tick tick = 0; tick <= 200; ++tick) {
            QCOMPARE(mismatchOf(*reader.at(tick), seen[tick]), "");
        }
        QVERIFY(!mismatchOf(*reader.at(200), seenIn(timeline.simulation())).isEmpty());
    }

    /// The file is never made again. Its walker is driven east at 3 m/s, and is hurt in tick 20.
    void aStoredFileStillShowsItsBattle() {
        FrameReader reader(openRecordingFile(MUSTER_SOURCE_DIR "/tests/core/timeline/walker.recording"));
        for (Tick tick = 1; tick <= 40; ++tick) {
            const DrawnFrame& frame = *reader.at(tick);
            const AgentPose walker = frame.poseOf(frame.agents.at(0));
            QVERIFY(isWithinRounding(walker.position, {100 + 0.1 * tick, 5, 0}));
            QCOMPARE(std::lround(walker.yawDegrees()), 90);
            QCOMPARE(std::lround(100 * walker.health), tick < 20 ? 100 : 75);
            QCOMPARE(walker.team, TeamId{2});
        }
    }

    void aComputedRunHasAFrameOfEveryTickThatItsCommandsLeave() {
        Timeline timeline(smallBattle());
        timeline.history()->keepFrames(timeline.simulation());
        timeline.visit(100);
        timeline.history()->record(52, RemoveCommand{AgentId{3}});
        QVERIFY(timeline.history()->hasFrame(44) && !timeline.history()->hasFrame(52));
        FrameReader reader(timeline.history());
        for (Tick tick = 52; tick <= 80; ++tick) {
            timeline.visit(tick);
            QCOMPARE(mismatchOf(*reader.at(tick), seenIn(timeline.simulation())), "");
        }
        QVERIFY(reader.at(81) == nullptr);
    }

    void aSearchThatNeedsOnlyFramesComputesNothing() {
        Timeline computed(smallBattle());
        computed.history()->keepFrames(computed.simulation());
        computed.visit(600);
        Timeline plain(smallBattle());
        const std::array conditions{
            Condition("team = 1 and behavior = attack", plain.simulation().battle().scenario)};
        const BreakpointHit expected = findHit(plain, conditions, 0, 600).value();
        const BreakpointHit found = findHit(computed, conditions, 0, 600).value();
        QVERIFY(found.tick == expected.tick && found.agent == expected.agent);
        QCOMPARE(computed.tick(), 600);
    }

    void damageIsNotBlamedOnASave() {
        const auto simulation = smallBattle();
        // A column's name is said to have nine bytes, and has five.
        const std::string columns = "\tframe";
        const QString expected = "the stored data is damaged: its columns end too soon";
        QCOMPARE(tests::refusalFrom([&] { FrameDecoder(columns, 0).at(0); }), expected);
        QCOMPARE(tests::refusalFrom([&] { stateFromColumns(columns, simulation->battle()); }), expected);
    }

    void anyDamagedValueIsRefusedOrHarmless() {
        const auto simulation = smallBattle();
        FrameEncoder encoder;
        for (DrawnFrame frame; simulation->tick() < 3;
             simulation->step(std::array{Command(RemoveCommand{AgentId{7}})})) {
            simulation->readFrame(frame);
            encoder.add(frame);
        }
        const std::vector<StoredColumn> columns = splitColumns(encoder.columns());
        int refusals = 0;
        for (std::size_t index = 0; index < columns.size(); ++index) {
            for (const std::uint64_t value : {std::uint64_t{0}, std::uint64_t{200}, ~std::uint64_t{0}}) {
                std::vector<StoredColumn> damaged = columns;
                damaged[index].values.front() = value;
                try {
                    FrameDecoder decoder(joinColumns(damaged), 0);
                    const DrawnFrame& frame = decoder.at(2);
                    checkFrameFits(frame, simulation->battle().scenario);
                    QVERIFY(std::ranges::is_sorted(frame.agents, {}, &DrawnAgent::id));
                    QVERIFY(std::isfinite(frame.poseOf(frame.agents.at(0)).position.x +
                                          frame.agents[0].body.radius));
                } catch (const InputError&) {
                    ++refusals;
                }
            }
        }
        QCOMPARE_GT(refusals, 30);
    }
};

const tests::Suite framesSuite(tests::run<FramesTest>);
#include "frames_test.moc"
