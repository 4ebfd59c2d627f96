// muster-editor-bench: the whole editor on the speed scene, paused, while the camera circles and then rests.
// The scene is on level ground, and then on a square kilometre of hills with a model for its agents.
#include "editor_ui/window/main_window.h"
#include "editor_ui/window/theme.h"
#include "tests/benchmarks/hill_country.h"
#include "tests/benchmarks/scratch_folder.h"
#include "tests/benchmarks/stopwatch.h"
#include "tests/benchmarks/targets.h"
#include "tests/scenes/battle.h"
#include "tests/scenes/field.h"

#include <QApplication>
#include <QTemporaryDir>
#include <fmt/core.h>

using namespace muster;
using namespace muster::editor;

namespace {

void rest(std::chrono::milliseconds time) {
    QEventLoop loop;
    QTimer::singleShot(time, &loop, &QEventLoop::quit);
    loop.exec();
}

/// Each move of the camera is drawn in the next turn of the event loop. Returns frames a second.
double measureFrames(View& view, std::string_view what) {
    constexpr int frames = 90;
    bench::Stopwatch stopwatch;
    for (int frame = 0; frame < frames; ++frame) {
        stopwatch.time([&] {
            Camera camera = view.camera();
            camera.orbit({2, 0});
            view.setCamera(camera);
            QCoreApplication::processEvents();
        });
    }
    const double rate = 1000 * frames / stopwatch.wallMs();
    fmt::print("  {:<22}{:6.1f} frames a second ({:.1f} ms CPU each)\n", what, rate,
               stopwatch.cpuMs() / frames);
    return rate;
}

Scenario inHillCountry(Scenario scenario, const std::filesystem::path& folder) {
    constexpr Vec2d middle{bench::mapSide / 2, bench::mapSide / 2};
    scenario.map = bench::hillCountry(folder);
    for (Placement& agent : scenario.agents) {
        agent.position.xy += middle;
        agent.goal.value().xy += middle;
    }
    scenario.archetypes.front().appearance.model = {
        {MUSTER_SOURCE_DIR "/resources/scenarios/models/swordsman.glb"}};
    return scenario;
}

/// Returns the percentage of a core that it takes when idle.
double measure(Scenario scenario, std::string_view ground, double wantedRate, Graphics graphics) {
    const std::string title = fmt::format("{} agents on {}", scenario.agents.size(), ground);
    Workbench bench;
    MainWindow window(bench, graphics);
    window.show();
    bench.debugger.prefetcher.setComputesAhead(false);
    bench.document.replace(*scenes::battleOf(std::move(scenario)), {});
    bench.run.seek(30);
    while (!bench.run.isSettled()) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    const QSize size = window.viewport().capture().size();
    fmt::print("{}, in a view of {} by {}\n", title, size.width(), size.height());
    double slowest = measureFrames(bench.view, "the whole map");
    for (const float metres : {100.0F, 25.0F}) {
        Camera camera = bench.view.camera();
        camera.zoom(metres / (camera.metresPerPixel(camera.target()) * static_cast<float>(size.height())),
                    camera.target());
        bench.view.setCamera(camera);
        slowest = std::min(slowest, measureFrames(bench.view, fmt::format("{} m of it", metres)));
    }
    bench::noteTarget({fmt::format("the editor with {}, at its slowest zoom", title), slowest,
                       bench::Bound::AtLeast, wantedRate, " fps"});
    rest(std::chrono::seconds(1));
    bench::Stopwatch idle;
    idle.time([] { rest(std::chrono::seconds(3)); });
    const double percent = 100 * idle.cpuMs() / idle.wallMs();
    fmt::print("  {:<22}{:6.1f}% of a core\n", "idle", percent);
    return percent;
}

} // namespace

int main(int argc, char** argv) {
    const QTemporaryDir settings;
    qputenv("XDG_CONFIG_HOME", settings.path().toUtf8());
    const QApplication application(argc, argv);
    const std::optional<Graphics> graphics = prepareGraphics();
    if (!graphics) {
        fmt::print(stderr, "muster-editor-bench: this display does not offer OpenGL 3.3\n");
        return 1;
    }
    applyTheme();
    fmt::print("editor: frames on {} OpenGL\n", graphics == Graphics::Software ? "software" : "hardware");
    const bench::ScratchFolder folder;
    double idle = 0;
    for (const auto& [agents, rate] : {std::pair(10'000, 25.0), std::pair(100'000, 15.0)}) {
        const Scenario field = scenes::field(agents);
        idle = std::max({idle, measure(field, "level ground", rate, *graphics),
                         measure(inHillCountry(field, folder.path), "1 km² of hills", rate, *graphics)});
    }
    bench::noteTarget({"the idle editor's share of a core", idle, bench::Bound::AtMost, 5, "%"});
    fmt::print("\n");
    bench::printTargets();
    return 0;
}
