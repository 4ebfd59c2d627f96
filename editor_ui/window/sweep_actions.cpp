#include "editor_ui/panels/sweep_dialog.h"
#include "editor_ui/window/output_features.h"

namespace muster::editor {

void addSweeping(Shell& shell) {
    auto* dialog =
        new SweepDialog(shell.window, shell.bench.document, [&shell] { return shell.files.mayDiscard(); });
    shell.addAction({Menu::Run, "win_rates", "S&weep…", "Ctrl+Shift+W",
                     "Run the battle over many values and seeds, and plot who wins", Needs::Battle},
                    [dialog] {
                        finishTyping();
                        dialog->show();
                        dialog->raise();
                        dialog->activateWindow();
                    });
}

} // namespace muster::editor
