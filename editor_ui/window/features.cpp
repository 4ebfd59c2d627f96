// The list of what the window holds. A feature is a line here, or a function in a file of its own.
#include "editor_ui/panels/archetype_library.h"
#include "editor_ui/panels/inspector.h"
#include "editor_ui/panels/outliner.h"
#include "editor_ui/panels/properties_panel.h"
#include "editor_ui/panels/results_panel.h"
#include "editor_ui/window/shell.h"

namespace muster::editor {
namespace {

void addAuthoringPanels(Shell& shell) {
    Workbench& bench = shell.bench;
    shell.addPanel({"outliner", "Outliner", Berth::Left}, new Outliner(bench.document, bench.view));
    shell.addPanel({"archetypes", "Archetypes", Berth::LowerLeft}, new ArchetypeLibrary(bench.document));
    shell.addPanel({"properties", "Properties", Berth::Right}, new PropertiesPanel(bench.document));
}

void addDebugging(Shell& shell) {
    Workbench& bench = shell.bench;
    shell.addPanel({"inspector", "Inspector", Berth::Right}, new Inspector(bench.document, bench.run));
}

} // namespace

void addFeatures(Shell& shell) {
    addAuthoringPanels(shell);

    addDebugging(shell);
    shell.addPanel({"results", "Results", Berth::Right, Opens::Always, "F8"},
                   new ResultsPanel(shell.bench.run));
}

} // namespace muster::editor
