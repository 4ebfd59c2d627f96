// A large crowd's rows are kept in order of place, which must change no move.
#include "core/agents/storage_order.h"
#include "tests/scenes/armies.h"
#include "tests/scenes/battle.h"
#include "tests/scenes/field.h"
#include "tests/scenes/recordings.h"
#include "tests/suite.h"

#include <QTest>

using namespace muster;

class StorageOrderTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void sortingRowsKeepsEachAgentWholeAndEveryWayOfRunningAlike() {
        const auto battle = scenes::battleOf(scenes::field(leastAgentsToOrder + 100));
        const auto plain = Simulation::create(battle, {.threads = 1});
        const auto restored = Simulation::create(battle, {.threads = 2});
        std::vector<Vec2d> before = scenes::positionsIn(*plain);
        for (int tick = 0; tick < 20; ++tick) {
            restored->restore(*(tick % 10 == 0 ? scenes::storedAndRead(*restored) : restored->save()));
            plain->step();
            restored->step();
            QCOMPARE(restored->hash(), plain->hash());
            const std::vector<Vec2d> after = scenes::positionsIn(*plain);
            QVERIFY(std::ranges::equal(std::exchange(before, after), after,
                                       [](Vec2d from, Vec2d to) { return length(to - from) < 0.5; }));
        }
    }

    void aBattleThatIsTakenInBandsRunsAlikeOnAnyThreadsAndFromASave() {
        const auto battle = scenes::battleOf(scenes::clash(leastAgentsToOrder + 1000));
        const auto plain = Simulation::create(battle, {.threads = 1});
        const auto restored = Simulation::create(battle, {.threads = 3});
        for (int tick = 0; tick < 90; ++tick) {
            if (tick % 40 == 39) {
                restored->restore(*scenes::storedAndRead(*restored));
            }
            plain->step();
            restored->step();
        }
        QVERIFY(std::ranges::count(plain->battleEvents(), BattleEventKind::Hit, &BattleEvent::kind) > 0);
        QCOMPARE(restored->hash(), plain->hash());
    }
};

const muster::tests::Suite storageOrderSuite(muster::tests::run<StorageOrderTest>);
#include "storage_order_test.moc"
