// Which keyframes are kept, with states that are only a tick and a size.
#include "core/timeline/keyframes.h"
#include "tests/suite.h"

#include <QTest>

using namespace muster;

namespace {

constexpr std::size_t stateBytes = 100;

class SizedState : public SavedState {
public:
    explicit SizedState(Tick tick) : tick_(tick) {}
    Tick tick() const override { return tick_; }
    std::size_t bytes() const override { return stateBytes; }
    void write(ColumnWriter& /*writer*/) const override {}

private:
    Tick tick_;
};

/// Offers each tick in turn, with the focus on it or, as in a seek, on the last from the start.
Keyframes keptUntil(Tick last, std::size_t room, bool seeking = false) {
    Keyframes keyframes(std::make_shared<SizedState>(0), room * stateBytes);
    for (Tick tick = 1; tick <= last; ++tick) {
        keyframes.focusOn(seeking ? last : tick);
        if (keyframes.wants(tick)) {
            keyframes.add(std::make_shared<SizedState>(tick), Keyframes::Retention::Droppable);
        }
    }
    return keyframes;
}

std::vector<Tick> ticksIn(const Keyframes& keyframes) {
    std::vector<Tick> ticks{keyframes.atOrBefore(std::numeric_limits<Tick>::max())->tick()};
    while (ticks.front() > keyframes.firstTick()) {
        ticks.insert(ticks.begin(), keyframes.atOrBefore(ticks.front() - 1)->tick());
    }
    return ticks;
}

} // namespace

class KeyframesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void areDenseNearTheFocus() {
        const std::vector<Tick> expected{0,  16, 32, 48, 64, 80, 86, 88, 90,
                                         92, 93, 94, 95, 96, 97, 98, 99, 100};
        QCOMPARE(ticksIn(keptUntil(100, 1000)), expected);
        QCOMPARE(ticksIn(keptUntil(100, 1000, true)), expected);
        QCOMPARE(keptUntil(100, 1000).bytes(), expected.size() * stateBytes);
    }

    void giveTheNearestEarlierState() {
        const Keyframes keyframes = keptUntil(100, 1000);
        QCOMPARE(keyframes.atOrBefore(15)->tick(), 0);
        QCOMPARE(keyframes.atOrBefore(16)->tick(), 16);
        QCOMPARE(keyframes.atOrBefore(500)->tick(), 100);
    }

    void thoseNearestTheFocusStayUnderABudget() {
        for (const bool seeking : {false, true}) {
            QCOMPARE(ticksIn(keptUntil(9000, 6, seeking)),
                     (std::vector<Tick>{0, 8996, 8997, 8998, 8999, 9000}));
        }
    }

    void aPinnedOneStaysUntilItIsStored() {
        Keyframes keyframes(std::make_shared<SizedState>(0), 6 * stateBytes);
        keyframes.focusOn(70);
        for (const Tick tick : {16, 32, 48}) {
            keyframes.add(std::make_shared<SizedState>(tick), Keyframes::Retention::Pinned);
        }
        QVERIFY(!keyframes.nextToStore());
        keyframes.add(std::make_shared<SizedState>(64), Keyframes::Retention::Pinned);
        for (const Tick tick : {68, 69, 70}) {
            keyframes.add(std::make_shared<SizedState>(tick), Keyframes::Retention::Droppable);
        }
        QCOMPARE(ticksIn(keyframes), (std::vector<Tick>{0, 16, 32, 48, 64, 70}));
        QCOMPARE(keyframes.nextToStore()->tick(), 16);
        keyframes.noteStored(16);
        keyframes.add(std::make_shared<SizedState>(69), Keyframes::Retention::Droppable);
        QCOMPARE(ticksIn(keyframes), (std::vector<Tick>{0, 32, 48, 64, 69, 70}));
    }

    void keepTheFirstWhateverTheBudget() {
        QCOMPARE(ticksIn(keptUntil(50, 0)), std::vector<Tick>{0});
        QCOMPARE(ticksIn(keptUntil(50, 3)), (std::vector<Tick>{0, 49, 50}));
    }

    void dropWhatACommandUndoes() {
        Keyframes keyframes = keptUntil(100, 1000);
        keyframes.dropFrom(32);
        QCOMPARE(ticksIn(keyframes), (std::vector<Tick>{0, 16}));
        QCOMPARE(keyframes.bytes(), 2 * stateBytes);
    }
};

const tests::Suite keyframesSuite(tests::run<KeyframesTest>);
#include "keyframes_test.moc"
