#include "editor_ui/window/workbench.h"

#include "editor_ui/tools/camera_tool.h"
#include "editor_ui/tools/select_tool.h"

namespace muster::editor {

Workbench::Workbench() {
    tools.add(std::make_unique<SelectTool>(document, view));
    tools.add(std::make_unique<CameraTool>(view));
    QObject::connect(&document, &Document::replaced, &playback, [this] {
        playback.setPlaying(false);
        view.expectAnotherMap();
    });
    QObject::connect(&run, &Run::frameChanged, &view, [this] { view.setFrame(run.frame()); });
    QObject::connect(&view, &View::changed, &run,
                     [this] { run.watch(view.windowFor(Subject::Flow), view.windowFor(Subject::Cells)); });
}

} // namespace muster::editor
