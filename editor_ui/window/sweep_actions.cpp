// The actions that open the sweep and matchup dialogs.
#include "editor_ui/panels/controls.h"
#include "editor_ui/panels/matchup_dialog.h"
#include "editor_ui/panels/sweep_dialog.h"
#include "editor_ui/window/features.h"

namespace muster::editor {

namespace {

void showStudy(QDialog& dialog) {
    finishTyping();
    dialog.show();
    dialog.raise();
    dialog.activateWindow();
}

} // namespace

void addSweeping(Shell& shell) {
    const auto mayReplace = [&shell] { return shell.files.mayDiscard(); };
    auto* sweep = new SweepDialog(shell.window, shell.bench.document, mayReplace);
    shell.addAction({Menu::Run, "win_rates", "S&weep…", "Ctrl+Shift+W",
                     "Run the battle over many values and seeds, and plot who wins", Needs::Battle},
                    [sweep] { showStudy(*sweep); });
    auto* matchups = new MatchupDialog(shell.window, shell.bench.document, mayReplace);
    shell.addAction({Menu::Run, "matchups", "&Matchups…", "Ctrl+Shift+M",
                     "Play every archetype against every other, at equal cost"},
                    [matchups] { showStudy(*matchups); });
}

} // namespace muster::editor
