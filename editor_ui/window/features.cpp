#include "editor_ui/window/features.h"
#include "editor_ui/panels/outliner.h"
#include "editor_ui/panels/results_panel.h"

namespace muster::editor {
namespace {

void addAuthoringPanels(Shell& shell) {
    Workbench& bench = shell.bench;
    shell.controls.outliner = new Outliner(bench.document, bench.view);
    shell.addPanel({"outliner", "Outliner", DockArea::Left}, shell.controls.outliner);
    addTools(shell);
    addImporting(shell);
    addProblems(shell);
    addArchetypeEditing(shell);
    addObjectEditing(shell);
    addScriptActions(shell);
    addSafeguards(shell);
}

} // namespace

void addFeatures(Shell& shell) {
    addExporting(shell);
    addSweeping(shell);
    addAuthoringPanels(shell);

    addDebugging(shell);
    addLiveDebugging(shell);
    shell.addPanel({"results", "Results", DockArea::Right, Opens::Always, "F8"},
                   new ResultsPanel(shell.bench.run));
}

} // namespace muster::editor
