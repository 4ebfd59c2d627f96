// A user who never waits: every command, click and edit comes while the last bake or run is still going.
// MUSTER_ROUNDS makes the random run longer, for `./dev --debug test -R stress`.
#include "tests/editor_ui/random_edits.h"
#include "tests/editor_ui/window_driver.h"
#include "tests/suite.h"

#include <QAction>

#include <malloc.h>

/// Null unless the program has ASan, whose heap glibc does not see.
extern "C" [[gnu::weak]] std::size_t __sanitizer_get_current_allocated_bytes(); // NOLINT

namespace muster::editor {
namespace {

double heapMegabytes() {
    const struct mallinfo2 heap = mallinfo2();
    const std::size_t bytes = __sanitizer_get_current_allocated_bytes != nullptr
                                  ? __sanitizer_get_current_allocated_bytes()
                                  : heap.uordblks + heap.hblkhd;
    return static_cast<double>(bytes) / 1e6;
}

/// Slow enough to bake and to run that what follows finds it busy.
constexpr std::string_view campaign = R"({
  "format": "muster.scenario", "version": 1,
  "map": {"bounds": [0, -150, 300, 150], "sculpting": [{"kind": "raise", "radius": 60, "amount": 9, "path": [[200, 0]]}]},
  "archetypes": {"pike": {"attack": {}}},
  "spawners": [{"count": 2000, "archetypes": [{"archetype": "pike"}], "generators": [{"position": [60, 0]}], "goal": [280, 0]}]
})";

class Monkey {
public:
    Monkey(WindowDriver& user, unsigned seed)
        : user_(&user), random_(seed), edits_(user.bench.document, seed) {
        dismisser_.callOnTimeout([] {
            for (QWidget* asking : {QApplication::activePopupWidget(), QApplication::activeModalWidget()}) {
                if (asking != nullptr) {
                    asking->close();
                }
            }
        });
        dismisser_.start(20);
    }

    void act() {
        switch (random_() % 8) {
        case 0:
            edit();
            break;
        case 1:
            user_->bench.run.seek(static_cast<Tick>(random_() % 300));
            break;
        case 2:
        case 3:
            drag();
            break;
        default:
            command();
        }
        QTest::qWait(static_cast<int>(random_() % 8));
    }

private:
    void edit() {
        const auto& [name, change] = edits_.kinds()[random_() % edits_.kinds().size()];
        user_->bench.document.tryEdit(name, change);
    }

    /// With whichever tool the commands have left in hand.
    void drag() {
        QWindow* surface = &user_->window.viewport().surface();
        const auto somewhere = [&] {
            return QPoint(static_cast<int>(random_() % std::max(surface->width(), 1)),
                          static_cast<int>(random_() % std::max(surface->height(), 1)));
        };
        const Qt::MouseButton button = random_() % 5 == 0 ? Qt::RightButton : Qt::LeftButton;
        const QPoint from = somewhere();
        const QPoint to = random_() % 2 == 0 ? from : somewhere();
        QTest::mousePress(surface, button, {}, from);
        QTest::mouseMove(surface, to);
        if (random_() % 8 == 0) {
            command();
        }
        QTest::mouseRelease(surface, button, {}, to);
    }

    void command() {
        const QList<QAction*> actions = user_->window.findChildren<QAction*>();
        QAction* action = actions[static_cast<qsizetype>(random_() % actions.size())];
        if (action->shortcut() != QKeySequence("Ctrl+Q")) {
            action->trigger();
        }
    }

    WindowDriver* user_;
    std::mt19937 random_;
    RandomEdits edits_;
    QTimer dismisser_;
};

} // namespace

class StressTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

private Q_SLOTS:
    void undoingOpeningAndClosingNeedNotWait() {
        auto user = std::make_unique<WindowDriver>();
        Workbench& bench = user->bench;
        const std::filesystem::path file = scratch_.write("campaign.json", campaign);
        const auto raiseHill = [&] {
            bench.document.edit("Raise",
                                [](Draft& draft) { draft.scenario.map.sculpting.at(0).amount += 1; });
            QVERIFY(bench.document.activity());
        };
        QVERIFY(opens(bench, file) && reaches(bench, 20));
        const Hash before = bench.run.frame()->hash;

        raiseHill();
        bench.document.history().undo();
        QVERIFY(reaches(bench, 20));
        QCOMPARE(bench.run.frame()->hash, before);

        raiseHill();
        bench.run.seek(100'000);
        QVERIFY(opens(bench, scratch_.write("skirmish.json", skirmish)) && reaches(bench, 5));
        QCOMPARE(bench.run.frame()->agents.size(), 3U);

        QVERIFY(opens(bench, file));
        bench.run.seek(100'000);
        raiseHill();
        bench.storage.exportTo({{ExportTarget::Pack, scratch_.path("campaign.pack")}});
        user.reset();
        QCOMPARE(readFile(file, campaign.size()), campaign);
    }

    void aLongRandomRunNeitherCrashesNorGrows() {
        WindowDriver user;
        // The heap levels off after about five rounds, which must all fall in the first half.
        constexpr int fewestRounds = 10;
        const int rounds = std::max(qEnvironmentVariableIntValue("MUSTER_ROUNDS"), fewestRounds);
        std::vector<double> heap;
        for (int round = 0; round < rounds; ++round) {
            QVERIFY(opens(user.bench, scratch_.write("skirmish.json", skirmish)));
            Monkey monkey(user, round);
            for (int action = 0; action < 200; ++action) {
                monkey.act();
            }
            user.bench.playback.setPlaying(false);
            QVERIFY(opens(user.bench, scratch_.write("skirmish.json", skirmish)));
            QTest::qWait(100);
            heap.push_back(heapMegabytes());
            qInfo("round %d: %.1f MB", round, heap.back());
        }
        // Panels, shaders and caches are made on first use, so the second half is held to the first.
        const auto half = heap.begin() + rounds / 2;
        QCOMPARE_LT(*std::min_element(half, heap.end()), *std::max_element(heap.begin(), half) * 1.1);
    }
};

const tests::Suite stressSuite(tests::run<StressTest, QApplication>);

} // namespace muster::editor

#include "stress_test.moc"
