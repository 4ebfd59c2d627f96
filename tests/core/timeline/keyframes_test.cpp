// Which keyframes are kept, with states that are only a tick and a size.
#include "core/timeline/keyframes.h"
#include "tests/suite.h"

#include <QTest>

#include <algorithm>
#include <numeric>

using namespace muster;

namespace {

constexpr std::size_t stateBytes = 100;

class SizedState : public SavedState {
public:
    explicit SizedState(Tick tick, std::size_t bytes = stateBytes) : tick_(tick), bytes_(bytes) {}
    Tick tick() const override { return tick_; }
    std::size_t bytes() const override { return bytes_; }
    void write(ColumnWriter& /*writer*/) const override {}
    bool isPacked() const override { return bytes_ < stateBytes; }
    std::shared_ptr<const SavedState> packed() const override {
        return std::make_shared<SizedState>(tick_, stateBytes / 4);
    }

private:
    Tick tick_;
    std::size_t bytes_;
};

/// Offers each tick in turn, with the focus on it or, as in a seek, on the last from the start.
Keyframes keptUntil(Tick last, std::size_t room, bool seeking = false) {
    Keyframes keyframes(std::make_shared<SizedState>(0), room * stateBytes);
    for (Tick tick = 1; tick <= last; ++tick) {
        keyframes.focusOn(seeking ? last : tick);
        if (keyframes.wants(tick)) {
            keyframes.add(std::make_shared<SizedState>(tick));
        }
    }
    return keyframes;
}

Tick widestGap(std::vector<Tick> ticks) {
    std::adjacent_difference(ticks.begin(), ticks.end(), ticks.begin());
    return std::ranges::max(ticks);
}

} // namespace

class KeyframesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void areDenseNearTheFocus() {
        const std::vector<Tick> expected{0,  16, 32, 48, 64, 80, 86, 88, 90,
                                         92, 93, 94, 95, 96, 97, 98, 99, 100};
        QCOMPARE(keptUntil(100, 1000).ticks(), expected);
        QCOMPARE(keptUntil(100, 1000, true).ticks(), expected);
        QCOMPARE(keptUntil(100, 1000).bytes(), expected.size() * stateBytes);
    }

    void giveTheNearestEarlierState() {
        const Keyframes keyframes = keptUntil(100, 1000);
        QCOMPARE(keyframes.atOrBefore(15)->tick(), 0);
        QCOMPARE(keyframes.atOrBefore(16)->tick(), 16);
        QCOMPARE(keyframes.atOrBefore(500)->tick(), 100);
    }

    void thinOutUnderABudget() {
        for (const bool seeking : {false, true}) {
            const Keyframes keyframes = keptUntil(9000, 40, seeking);
            QCOMPARE(keyframes.bytes(), 40 * stateBytes);
            QCOMPARE(keyframes.firstTick(), 0);
            QCOMPARE(keyframes.atOrBefore(8999)->tick(), 8999);
            QVERIFY(keyframes.atOrBefore(8980)->tick() >= 8960);
            // Evenly spread, they would be 225 apart.
            QCOMPARE_LE(widestGap(keyframes.ticks()), 4 * 225);
        }
    }

    void spreadOverTheRunEvenWhenFew() { QCOMPARE_LE(widestGap(keptUntil(9000, 10).ticks()), 9000 / 2); }

    void keepTheFirstWhateverTheBudget() {
        QCOMPARE(keptUntil(50, 0).ticks(), std::vector<Tick>{0});
        QCOMPARE(keptUntil(50, 3).ticks(), (std::vector<Tick>{0, 49, 50}));
    }

    void dropWhatACommandUndoes() {
        Keyframes keyframes = keptUntil(100, 1000);
        keyframes.dropFrom(32);
        QCOMPARE(keyframes.ticks(), (std::vector<Tick>{0, 16}));
        QCOMPARE(keyframes.bytes(), 2 * stateBytes);
    }
};

const tests::Suite keyframesSuite(tests::run<KeyframesTest>);
#include "keyframes_test.moc"
