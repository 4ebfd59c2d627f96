// Saved games: what they hold, and what becomes of damaged ones. Set MUSTER_SEEDS to try more damage.
#include "core/base/input_error.h"
#include "core/save/content_hash.h"
#include "core/save/save.h"
#include "core/timeline/state_columns.h"
#include "tests/core/movement/both_maths.h"
#include "tests/core/refusal.h"
#include "tests/scenes/armies.h"
#include "tests/scenes/battle.h"
#include "tests/scenes/random_battle.h"
#include "tests/scenes/stored_columns.h"
#include "tests/suite.h"

#include <QTest>
#include <random>

using namespace muster;
using namespace muster::scenes;

namespace {

std::unique_ptr<Simulation> fightAt(Tick tick) {
    Scenario scenario = pitchedBattle(20, 20);
    scenario.sim.math = currentMath();
    std::unique_ptr<Simulation> run = Simulation::create(battleOf(scenario));
    while (run->tick() < tick) {
        run->step();
    }
    return run;
}

std::vector<StoredColumn> columnsOfRun(const Simulation& run) {
    return splitColumns(columnsOf(*run.save()));
}

std::shared_ptr<const SavedState> stateOf(const std::vector<StoredColumn>& columns, const Battle& battle) {
    return stateFromColumns(joinColumns(columns), battle);
}

/// A few values become their neighbours', small, extreme or one bit off.
std::vector<StoredColumn> damaged(std::vector<StoredColumn> columns, std::mt19937_64& dice) {
    for (std::uint64_t left = 1 + dice() % 3; left > 0; --left) {
        StoredColumn& column = columns[dice() % columns.size()];
        std::uint64_t& value = column.values[dice() % column.values.size()];
        const std::array<std::uint64_t, 6> options{
            column.values[dice() % column.values.size()],
            dice() % 12,
            value + 1,
            ~std::uint64_t{0} - dice() % 3,
            dice() >> (dice() % 64),
            value ^ (std::uint64_t{1} << (dice() % (8 * column.valueSize)))};
        value = options[dice() % options.size()];
    }
    return columns;
}

} // namespace

class SaveTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBothMaths(); }

    void aSaveWithItsBattleGoesOnAlone() {
        const auto run = fightAt(200);
        const SavedGame game = parseSave(saveFileBytes(*run));
        const auto loaded = Simulation::create(game.battle, {}, game.state.get());
        QCOMPARE(loaded->tick(), 200);
        QCOMPARE(game.battle->scenario.sim.math, currentMath());
        for (int tick = 0; tick < 100; ++tick) {
            run->step();
            loaded->step();
        }
        QCOMPARE(loaded->hash(), run->hash());
        QCOMPARE_GT(loaded->results().teams.front().dead, 0U);
    }

    void aStateIsMatchedToItsPackByContent() {
        const auto run = fightAt(10);
        const auto battle = std::make_shared<const Battle>(run->battle());
        const std::string bytes =
            saveBytes({battle, run->save()}, contentHashOf(*battle), SaveContent::StateOnly);
        const auto bakedAgain = battleOf(battle->scenario);
        QCOMPARE(parseSaveOf(bakedAgain, contentHashOf(*bakedAgain), bytes).state->tick(), 10);

        Scenario retuned = battle->scenario;
        retuned.archetypes.front().move.speed += 0.5;
        const auto other = battleOf(retuned);
        QVERIFY(tests::refusalFrom([&] {
                    parseSaveOf(other, contentHashOf(*other), bytes);
                }).contains("another pack"));
        QVERIFY(tests::refusalFrom([&] {
                    parseSave(bytes, "slot1");
                }).contains("slot1: the save does not hold its battle"));
    }

    void aFlippedOrMissingByteIsRefusedByName() {
        const std::string bytes = saveFileBytes(*fightAt(10));
        for (std::size_t place = 0; place < bytes.size(); place += 37) {
            std::string flipped = bytes;
            flipped[place] ^= 4;
            QVERIFY(tests::refusalFrom([&] { parseSave(flipped, "slot1"); }).startsWith("slot1: "));
            QVERIFY(tests::refusalFrom([&] {
                        parseSave(bytes.substr(0, place), "slot1");
                    }).startsWith("slot1: "));
        }
    }

    void aStateThatNoRunCouldHaveIsRefusedByField_data() {
        QTest::addColumn<QString>("column");
        QTest::addColumn<quint64>("value");
        QTest::addColumn<QString>("named");
        const auto row = [](const char* column, quint64 value, const char* named = nullptr) {
            QTest::newRow(column) << column << value << (named != nullptr ? named : column);
        };
        row("pose.position.x", 0x7FC00000, "pose.position");
        row("body.mass", 0, "body");
        row("identity.id", 1);
        row("identity.archetype", 9);
        row("identity.control", 1);
        row("nav.profile", 77);
        row("brain.order", 5);
        row("brain.gate", 3);
        row("vitals.health", 0);
        row("entity.index", 4000, "entity");
        row("tables.rows", 3'000'000'000);
        row("run.tick", 0x7FFFFFFF);
    }

    void aStateThatNoRunCouldHaveIsRefusedByField() {
        QFETCH(const QString, column);
        QFETCH(const quint64, value);
        QFETCH(const QString, named);
        const auto run = fightAt(10);
        std::vector<StoredColumn> columns = columnsOfRun(*run);
        const auto changed = std::ranges::find(columns, column.toStdString(), &StoredColumn::name);
        QVERIFY(changed != columns.end());
        changed->values.front() = value;
        const QString cause = tests::refusalFrom([&] { stateOf(columns, run->battle()); });
        QVERIFY2(cause.contains(named), qPrintable(cause));
    }

    /// The sanitized build is what gives this test its teeth.
    void whateverLoadsIsSafeToStep() {
        int stepped = 0;
        for (int seed = 0; seed < std::max(qEnvironmentVariableIntValue("MUSTER_SEEDS"), 8); ++seed) {
            RandomBattle random(seed);
            Scenario scenario = random.scenario();
            scenario.sim.math = currentMath();
            const auto run = runOf(scenario);
            for (int tick = 0; tick < 40; ++tick) {
                run->step(random.nextCommands());
            }
            const std::vector<StoredColumn> sound = columnsOfRun(*run);
            std::mt19937_64 dice(seed);
            for (int attempt = 0; attempt < 100; ++attempt) {
                std::shared_ptr<const SavedState> state;
                if (tests::refusalFrom([&] {
                        state = stateOf(damaged(sound, dice), run->battle());
                    }).isEmpty()) {
                    run->restore(*state);
                    std::vector<AgentPose> poses;
                    for (int tick = 0; tick < 3; ++tick) {
                        run->step();
                        run->readPoses(poses);
                        QVERIFY(run->results().teams.size() <= 256);
                    }
                    QVERIFY(std::ranges::all_of(
                        poses, [](const AgentPose& pose) { return std::isfinite(length(pose.position)); }));
                    ++stepped;
                }
            }
        }
        QCOMPARE_GT(stepped, 200);
    }
};

const muster::tests::Suite saveSuite(muster::tests::run<SaveTest>);
#include "save_test.moc"
