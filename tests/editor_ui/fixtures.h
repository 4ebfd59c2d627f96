// A small battle for the editor's tests, and ways to open it.
#pragma once

#include "editor_ui/document/qt_strings.h"
#include "editor_ui/window/workbench.h"
#include "tests/scratch_folder.h"

#include <QTest>

namespace muster::editor {

/// Two walkers pass each other south of a wall, and a cart stands idle behind it. The map is off the origin.
inline constexpr std::string_view skirmish = R"({
  "format": "muster.scenario", "version": 1,
  "map": {"bounds": [80, -15, 120, 15],
          "obstacles": [{"polygon": [[95, 4], [105, 4], [105, 5], [95, 5]], "height": 8}]},
  "archetypes": {"<b>pike</b> & co": {"move": {"speed": 3}},
                 "cart": {"collider": {"radius": 1, "height": 1.5}, "move": {"model": "vehicle"}}},
  "agents": [{"archetype": "<b>pike</b> & co", "team": 0, "position": [85, -5], "goal": [115, -5]},
             {"archetype": "<b>pike</b> & co", "team": 1, "position": [115, -5.2], "yaw": 180, "goal": [85, -5.2]},
             {"archetype": "cart", "team": 1, "position": [100, 6.5]}]
})";

/// A wall runs from south to north, with a gate in it and a gap that a structure fills. A raider wants to
/// cross.
inline constexpr std::string_view stockade = R"({
  "format": "muster.scenario", "version": 1,
  "map": {"bounds": [-20, -14, 20, 14],
          "obstacles": [{"polygon": [[-0.5, -14], [0.5, -14], [0.5, -4], [-0.5, -4]], "height": 2},
                        {"polygon": [[-0.5, 4], [0.5, 4], [0.5, 8], [-0.5, 8]], "height": 2},
                        {"polygon": [[-0.5, 12], [0.5, 12], [0.5, 14], [-0.5, 14]], "height": 2}],
          "gates": {"postern": {"polygon": [[-0.5, 8], [0.5, 8], [0.5, 12], [-0.5, 12]], "height": 3}}},
  "archetypes": {
    "<b>fence</b>": {"structure": {"size": [8, 1]}, "collider": {"height": 2}, "health": {"maximum": 100, "dyingTime": 1}},
    "raider": {"navigation": {"mode": "flowField"}}},
  "agents": [{"archetype": "<b>fence</b>", "position": [0, 0], "yaw": 90},
             {"archetype": "raider", "team": 1, "position": [-15, 0], "goal": [15, 0]}]
})";

inline constexpr int patienceMilliseconds = 60'000;

/// A folder that holds one test's files, and the caches and settings that would otherwise be the user's.
class Scratch : public tests::ScratchFolder {
public:
    Scratch() {
        qputenv("MUSTER_CACHE", fromPath(path("cache")).toUtf8());
        qputenv("XDG_CACHE_HOME", fromPath(path("caches")).toUtf8());
        qputenv("XDG_DATA_HOME", fromPath(path("data")).toUtf8());
        qputenv("XDG_CONFIG_HOME", fromPath(path("config")).toUtf8());
    }
};

inline bool settles(const Workbench& bench) {
    return QTest::qWaitFor([&] { return bench.isSettled(); }, patienceMilliseconds);
}

inline bool isBusy(Recordings& recordings) {
    return recordings.saver().activity() || recordings.comparer().activity();
}

/// Also waits for the work in the background.
inline bool finishesAllWork(Workbench& bench) {
    const auto isIdle = [&] {
        return bench.isSettled() && bench.debugger.prefetcher.isIdle() &&
               !isBusy(bench.debugger.recordings) && !bench.odds.activity() &&
               !bench.shrinker.worker().activity();
    };
    return QTest::qWaitFor(isIdle, patienceMilliseconds);
}

inline bool opens(Workbench& bench, const std::filesystem::path& file) {
    bench.storage.open({file});
    return settles(bench) && bench.run.frame() != nullptr;
}

inline bool reaches(Workbench& bench, Tick tick) {
    bench.run.seek(tick);
    return settles(bench) && bench.run.frame()->tick == tick;
}

inline ArchetypeId walkerOf(const Workbench& bench) {
    return bench.document.scenario().agents.front().archetype;
}

} // namespace muster::editor
