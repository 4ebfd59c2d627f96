// The list of what the window holds. A feature is a line here, or a function in a file of its own.
#include "editor_ui/panels/outliner.h"
#include "editor_ui/panels/results_panel.h"
#include "editor_ui/window/authoring.h"
#include "editor_ui/window/debugging.h"
#include "editor_ui/window/shipping.h"

namespace muster::editor {
namespace {

void addAuthoringPanels(Shell& shell) {
    Workbench& bench = shell.bench;
    shell.addPanel({"outliner", "Outliner", Berth::Left}, new Outliner(bench.document, bench.view));
    addTools(shell);
    addImporting(shell);
    addProblems(shell);
    addArchetypeEditing(shell);
    addObjectEditing(shell);
    addSafeguards(shell);
}

} // namespace

void addFeatures(Shell& shell) {
    addExporting(shell);
    addSweeping(shell);
    addAuthoringPanels(shell);

    addDebugging(shell);
    shell.addPanel({"results", "Results", Berth::Right, Opens::Always, "F8"},
                   new ResultsPanel(shell.bench.run));
}

} // namespace muster::editor
