// What a history keeps on disk, and what it gives up when there is no room.
#include "core/timeline/history_store.h"
#include "core/timeline/timeline.h"
#include "tests/scenes/armies.h"
#include "tests/scenes/battle.h"
#include "tests/suite.h"

#include <QDir>
#include <QTemporaryDir>
#include <QTest>

using namespace muster;

namespace {

constexpr std::size_t blobBytes = 1000;

std::string blobOf(Tick tick) {
    std::string blob(blobBytes, static_cast<char>(tick));
    return blob;
}

/// Of the replays from a keyframe, up to the run's end.
Tick longestReplay(const HistoryStore& store, Tick end) {
    Tick longest = 0;
    for (Tick tick = 0; tick <= end; ++tick) {
        longest = std::max(
            longest,
            tick - store.atOrBefore(StoredKind::Keyframe, tick).value_or(HistoryStore::Span()).first);
    }
    return longest;
}

qsizetype filesIn(const QTemporaryDir& folder) {
    return QDir(folder.path()).entryList(QDir::Files).size();
}

} // namespace

class HistoryStoreTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void spillsToFilesAndRemovesThem() {
        const QTemporaryDir folder;
        {
            HistoryStore store(0, {3 * blobBytes, 100 * blobBytes, folder.path().toStdString()});
            for (Tick tick = 16; tick <= 160; tick += 16) {
                store.add(StoredKind::Keyframe, {tick, tick}, blobOf(tick));
            }
            QCOMPARE(filesIn(folder), 7);
            QCOMPARE(store.read(StoredKind::Keyframe, 16), blobOf(16));
            QCOMPARE(store.read(StoredKind::Keyframe, 144), blobOf(144));
            store.dropFrom(128);
            QCOMPARE(filesIn(folder), 4);
            QCOMPARE(store.usage().diskBytes, 4 * blobBytes);
        }
        QCOMPARE(filesIn(folder), 0);
    }

    void keyframesThinEvenlyUpToTheEnd() {
        HistoryStore store(0, {40 * blobBytes, 0, {}});
        for (Tick tick = 16; tick <= 9000; tick += 16) {
            store.add(StoredKind::Keyframe, {tick, tick}, blobOf(tick));
        }
        QCOMPARE(store.usage().memoryBytes, 40 * blobBytes);
        // Evenly spread, they would be 225 apart.
        QCOMPARE_LE(longestReplay(store, 9000), 2 * 225);
    }

    void framesGoLastAndFurthestFromTheFocus() {
        HistoryStore store(0, {20 * blobBytes, 0, {}});
        store.focusOn(300);
        for (Tick tick = 0; tick < 600; tick += 15) {
            store.add(StoredKind::Frames, {tick, tick + 14}, blobOf(tick));
            store.add(StoredKind::Keyframe, {tick + 1, tick + 1}, blobOf(tick));
        }
        QVERIFY(store.read(StoredKind::Frames, 300) && store.read(StoredKind::Frames, 240));
        QVERIFY(!store.read(StoredKind::Frames, 0) && !store.read(StoredKind::Frames, 510));
    }

    void aRunIsTheSameWhateverRoomItsHistoryHas_data() {
        QTest::addColumn<QString>("disk");
        for (const char* disk : {"roomy", "full", "unwritable", "wiped"}) {
            QTest::newRow(disk) << disk;
        }
    }

    void aRunIsTheSameWhateverRoomItsHistoryHas() {
        QFETCH(const QString, disk);
        const QTemporaryDir folder;
        Timeline timeline(scenes::runOf(scenes::pitchedBattle(40, 40)));
        const std::size_t stateBytes = timeline.simulation().save()->bytes();
        const HistoryBudget budget{2 * stateBytes, disk == "full" ? 60'000U : 1U << 30U,
                                   folder.filePath(disk == "unwritable" ? "missing" : "").toStdString()};
        timeline.history()->setBudget(budget);
        timeline.history()->keepFrames(timeline.simulation());
        std::vector<Hash> hashes{timeline.simulation().hash()};
        while (timeline.tick() < 400) {
            timeline.visit(timeline.tick() + 1);
            hashes.push_back(timeline.simulation().hash());
        }
        QCOMPARE_LE(timeline.history()->usage().diskBytes, budget.diskBytes);
        QCOMPARE(filesIn(folder) > 0, disk != "unwritable");
        if (disk == "wiped") {
            QDir(folder.path()).removeRecursively();
        }
        FrameReader frames(timeline.history());
        int longest = 0;
        int pictures = 0;
        for (const Tick tick : {399, 17, 250, 111, 335, 64, 383}) {
            int replayed = 0;
            timeline.visit(tick, [&](Tick /*reached*/) { return ++replayed > 0; });
            QCOMPARE(timeline.simulation().hash(), hashes[tick]);
            longest = std::max(longest, replayed);
            pictures += frames.at(tick) != nullptr ? 1 : 0;
        }
        QVERIFY(disk != "roomy" || (longest < 16 + 6 && pictures == 7));
    }
};

const tests::Suite historyStoreSuite(tests::run<HistoryStoreTest>);
#include "history_store_test.moc"
