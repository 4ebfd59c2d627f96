// muster-editing-bench [AGENTS]: how long the window's thread takes to answer a gesture, with its panels open
// and drawing left out. The run and the checks go on meanwhile on their own threads, as they do in the
// editor.
#include "editor_ui/panels/archetype_library.h"
#include "editor_ui/panels/outliner.h"
#include "editor_ui/panels/properties_panel.h"
#include "editor_ui/tools/select_tool.h"
#include "editor_ui/window/workbench.h"
#include "tests/benchmarks/process_usage.h"
#include "tests/benchmarks/targets.h"
#include "tests/scenes/battle.h"
#include "tests/scenes/field.h"

#include <QElapsedTimer>
#include <fmt/core.h>

#include <QApplication>

namespace muster::editor {
namespace {

class GestureTimer {
public:
    explicit GestureTimer(int agents) {
        for (QWidget* panel : std::array<QWidget*, 3>{&outliner_, &library_, &properties_}) {
            panel->setParent(&holder_);
        }
        holder_.show();
        bench_.document.replace(*scenes::battleOf(scenes::field(agents)), {});
        bench_.view.resize({1280, 720});
        bench_.toolbox.use(ToolId::Select);
        settle();
    }

    void round() {
        Document& document = bench_.document;
        const Scenario before = document.scenario();
        const ToolContext context{document, bench_.view, bench_.toolbox.options()};
        const QPointF agent = context.pixelOf(before.agents[before.agents.size() / 2].position);
        time("select one by a click", [&] {
            press(agent);
            release();
        });
        expect(document.selection().size() == 1);
        dragAndUndo("one", before);

        time("select nothing", [&] { document.select({}); });
        time("select all by a box", [&] {
            press({1, 1});
            bench_.tools.move({1279, 719});
            release();
        });
        expect(document.selection().size() == before.agents.size());
        dragAndUndo("all", before);
        document.select({});
    }

    void print() const {
        fmt::print("{:<26}{:>12}{:>12}{:>12}\n", "ms", "median CPU", "median", "worst");
        double slowest = 0;
        for (Row row : rows_) {
            std::ranges::sort(row.cpu);
            std::ranges::sort(row.wall);
            fmt::print("{:<26}{:12.1f}{:12.1f}{:12.1f}\n", row.name, row.cpu[row.cpu.size() / 2],
                       row.wall[row.wall.size() / 2], row.wall.back());
            slowest = std::max(slowest, row.wall[row.wall.size() / 2]);
        }
        bench::noteTarget(
            {"the slowest of selecting, dragging and undoing", slowest, bench::Bound::AtMost, 100, " ms"});
        bench::printTargets();
    }

private:
    struct Row {
        std::string name;
        std::vector<double> cpu;
        std::vector<double> wall;
    };

    static void expect(bool holds) {
        if (!holds) {
            throw std::runtime_error("a gesture did not do its work");
        }
    }

    void press(QPointF pixel) { bench_.tools.press({pixel, Qt::LeftButton}); }
    void release() { bench_.tools.release(Qt::LeftButton); }

    void settle() const {
        while (!bench_.isSettled()) {
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }
    }

    void dragAndUndo(const std::string& what, const Scenario& before) {
        auto& tool = dynamic_cast<SelectTool&>(bench_.toolbox.tool(ToolId::Select));
        const QPointF arrow = tool.gizmo().value().pixelOf(GizmoPart::East);
        time("start to drag " + what, [&] {
            press(arrow);
            bench_.tools.move(arrow + QPointF(10, 0));
        });
        time("drag " + what, [&] { bench_.tools.move(arrow + QPointF(20, 0)); });
        time("drop " + what, [&] { release(); });
        expect(bench_.document.scenario() != before);
        time("undo " + what, [&] { bench_.document.history().undo(); });
        expect(bench_.document.scenario() == before);
    }

    /// With the marks and the gizmo that the next picture needs.
    void time(const std::string& name, const std::function<void()>& gesture) {
        QElapsedTimer clock;
        clock.start();
        const double cpuStart = bench::threadMilliseconds();
        gesture();
        Sketch sketch;
        std::vector<Legend> legends;
        for (const View::Annotator& annotate : bench_.view.annotators()) {
            annotate(sketch, legends);
        }
        const auto known = std::ranges::find(rows_, name, &Row::name);
        Row& row = known != rows_.end() ? *known : rows_.emplace_back(Row{name, {}, {}});
        row.cpu.push_back(bench::threadMilliseconds() - cpuStart);
        row.wall.push_back(1e-6 * static_cast<double>(clock.nsecsElapsed()));
        settle();
    }

    Workbench bench_;
    QWidget holder_;
    Outliner outliner_{bench_.document, bench_.view};
    ArchetypeLibrary library_{bench_.document, {}};
    PropertiesPanel properties_{bench_.document, bench_.run};
    std::vector<Row> rows_;
};

} // namespace
} // namespace muster::editor

int main(int argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    const int agents = QApplication::arguments().value(1, "100000").toInt();
    if (agents < 100 || std::cmp_greater(agents, muster::limits::agents)) {
        fmt::print(stderr, "usage: muster-editing-bench [AGENTS], from 100 to {}\n", muster::limits::agents);
        return 2;
    }
    try {
        muster::editor::GestureTimer timer(agents);
        for (int round = 0; round < 5; ++round) {
            timer.round();
        }
        fmt::print("{} placed agents\n", agents);
        timer.print();
    } catch (const std::exception& error) {
        fmt::print(stderr, "muster-editing-bench: {}\n", error.what());
        return 1;
    }
    return 0;
}
