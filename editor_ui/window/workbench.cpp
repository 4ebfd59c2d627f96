#include "editor_ui/window/workbench.h"

#include "editor_ui/debugger/debug_tool.h"
#include "editor_ui/tools/camera_tool.h"

namespace muster::editor {

Workbench::Workbench() {
    tools.add(std::make_unique<DebugTool>(debugger));
    tools.add(toolbox.makeProxy());
    tools.add(std::make_unique<CameraTool>(view));
    QObject::connect(&document, &Document::replaced, &playback,
                     [this, shown = std::filesystem::path()]() mutable {
                         playback.setPlaying(false);
                         playback.clearMarks();
                         // A file that is reloaded keeps the camera.
                         if (std::exchange(shown, document.origin().file) != document.origin().file ||
                             !document.origin().writable) {
                             view.expectAnotherMap();
                         }
                     });
    QObject::connect(&playback, &Playback::playingChanged, &toolbox.marks(), &ObjectMarks::setPlaying);
    const auto showFrame = [this] {
        if (run.picture()) {
            view.setFrame(visibility.apply(run.picture()));
        }
    };
    QObject::connect(&run, &RunController::pictureChanged, &view, showFrame);
    QObject::connect(&visibility, &VisibilityFilter::changed, &view, showFrame);
    QObject::connect(&view, &View::changed, &run, [this] {
        run.watch(view.windowFor(OverlaySubject::Flow), view.windowFor(OverlaySubject::Cells));
    });
}

} // namespace muster::editor
