// The panel and the action that attach the editor to a running game.
#include "editor_ui/debugger/live_panel.h"
#include "editor_ui/window/features.h"

namespace muster::editor {

void addLiveDebugging(Shell& shell) {
    auto* panel = new LivePanel(shell.bench.debugger, [&shell] { return shell.files.mayDiscard(); });
    addToDrawer(shell, "live", "Live", panel, Opens::OnRequest);
    shell.addAction({Menu::File, "attach", "Attach to a &game…", "Ctrl+Shift+A",
                     "Watch a running game, scrub back and explain it", Needs::Nothing},
                    [&shell, panel] { shell.reveal(panel).askForToken(); });
    LiveGame& live = shell.bench.debugger.live;
    QObject::connect(&live, &LiveGame::ended, &shell.notice, &Notice::report);
    QObject::connect(&live, &LiveGame::connecting, panel, [&shell, panel] {
        shell.notice.report({}, {});
        shell.reveal(panel);
    });
}

} // namespace muster::editor
