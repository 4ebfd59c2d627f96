// muster-history-bench [AGENTS [SECONDS]]: how soon the editor has the picture and the explanation of any
// tick of a battle that it has computed, and how quickly it plays that either way. Drawing is left out.
#include "editor_ui/window/workbench.h"
#include "tests/benchmarks/process_usage.h"
#include "tests/benchmarks/targets.h"
#include "tests/scenes/armies.h"
#include "tests/scenes/battle.h"

#include <QApplication>
#include <fmt/core.h>

#include <random>

namespace muster::editor {
namespace {

constexpr int seeks = 40;
constexpr int playSeconds = 5;

void waitUntil(const std::function<bool()>& holds) {
    QTimer wake;
    wake.start(std::chrono::milliseconds(100));
    while (!holds()) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
}

double millisecondsOn(const QElapsedTimer& clock) {
    return 1e-6 * static_cast<double>(clock.nsecsElapsed());
}

/// Returns the worst.
double printSpread(std::string_view what, std::vector<double> milliseconds) {
    std::ranges::sort(milliseconds);
    fmt::print("{:<34}{:8.1f} ms median,{:8.1f} worst\n", what, milliseconds[milliseconds.size() / 2],
               milliseconds.back());
    return milliseconds.back();
}

void measureSeeks(Workbench& bench, Tick ticks) {
    const RunController& run = bench.run;
    std::mt19937 random(1);
    std::vector<double> pictures;
    std::vector<double> explanations;
    for (int seek = 0; seek < seeks; ++seek) {
        const auto tick = static_cast<Tick>(1 + random() % ticks);
        QElapsedTimer clock;
        clock.start();
        bench.playback.jumpTo(tick);
        waitUntil([&] { return run.picture()->tick == tick; });
        pictures.push_back(millisecondsOn(clock));
        waitUntil([&] { return run.isSettled(); });
        explanations.push_back(millisecondsOn(clock));
        if (!run.frame()->explanation || run.frame()->explanation->tick != tick) {
            throw std::runtime_error("a tick was not explained");
        }
    }
    bench::noteTarget({"the slowest picture of any tick", printSpread("a picture", pictures),
                       bench::Bound::AtMost, 50, " ms"});
    bench::noteTarget({"the slowest explanation of any tick", printSpread("its explanation", explanations),
                       bench::Bound::AtMost, 1000, " ms"});
}

void measurePlay(Workbench& bench, Tick from, TimeDirection direction) {
    bench.playback.jumpTo(from);
    waitUntil([&] { return bench.run.isSettled(); });
    std::set<Tick> shown;
    const QObject scope;
    QObject::connect(&bench.run, &RunController::pictureChanged, &scope,
                     [&] { shown.insert(bench.run.picture()->tick); });
    // Faster than real time, so that the figure shows how much there is to spare.
    constexpr double speed = 2;
    const double seconds = std::min<double>(playSeconds, from / speed / bench.run.tickRate());
    bench.playback.setSpeed(speed);
    QElapsedTimer clock;
    clock.start();
    bench.playback.setPlaying(true, direction);
    waitUntil([&] { return millisecondsOn(clock) > 1000 * seconds; });
    bench.playback.setPlaying(false);
    const double rate = static_cast<double>(shown.size()) / seconds;
    const std::string way = direction == TimeDirection::Forward ? "forward" : "back";
    fmt::print("{:<34}{:8.1f} ticks shown a second, of 60\n", "playing " + way, rate);
    bench::noteTarget({"ticks shown a second, playing " + way, rate, bench::Bound::AtLeast, 30, ""});
}

void measureHistory(int agents, int seconds) {
    Workbench bench;
    bench.debugger.prefetcher.setComputesAhead(false);
    bench.document.replace(*scenes::battleOf(scenes::clash(agents)), {});
    waitUntil([&] { return bench.isSettled(); });
    const double runMegabytes = bench::residentMegabytes();
    const Tick ticks = seconds * bench.run.tickRate();
    QElapsedTimer clock;
    clock.start();
    bench.run.seek(ticks);
    waitUntil([&] { return bench.isSettled(); });
    const HistoryStore::Usage stored = bench.run.frame()->runs.original->history->usage();
    fmt::print("history: {} agents in battle for {} s, computed at {:.1f} ms a tick, with {} MB on disk\n",
               agents, seconds, millisecondsOn(clock) / ticks, stored.diskBytes >> 20U);
    // One that lives to the end, and so has a move in every tick.
    bench.document.select(bench.run.frame()->agents.front().id);
    waitUntil([&] { return bench.isSettled(); });
    measureSeeks(bench, ticks);
    measurePlay(bench, ticks / 2, TimeDirection::Forward);
    measurePlay(bench, ticks / 2, TimeDirection::Back);
    bench::noteTarget({"the most memory beyond the run itself", bench::peakResidentMegabytes() - runMegabytes,
                       bench::Bound::AtMost, 1000, " MB"});
    bench::printTargets();
}

} // namespace
} // namespace muster::editor

int main(int argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    const int agents = QApplication::arguments().value(1, "100000").toInt();
    const int seconds = QApplication::arguments().value(2, "180").toInt();
    if (agents < 1000 || std::cmp_greater(agents, muster::limits::agents) || seconds < 1 || seconds > 3600) {
        fmt::print(stderr,
                   "usage: muster-history-bench [AGENTS [SECONDS]], from 1000 to {} and from 1 to 3600\n",
                   muster::limits::agents);
        return 2;
    }
    try {
        muster::editor::measureHistory(agents, seconds);
    } catch (const std::exception& error) {
        fmt::print(stderr, "muster-history-bench: {}\n", error.what());
        return 1;
    }
    return 0;
}
