// The debugger's panels and actions.
#include "editor_ui/debugger/breakpoints_panel.h"
#include "editor_ui/debugger/ecs_panel.h"
#include "editor_ui/debugger/find_panel.h"
#include "editor_ui/debugger/fork_panel.h"
#include "editor_ui/debugger/incidents_panel.h"
#include "editor_ui/debugger/plot_panel.h"
#include "editor_ui/debugger/profiler_panel.h"
#include "editor_ui/debugger/solver_tabs.h"
#include "editor_ui/panels/inspector.h"
#include "editor_ui/panels/properties_panel.h"
#include "editor_ui/window/features.h"

namespace muster::editor {
namespace {

QAction* addSwitch(Shell& shell, const ActionSpec& spec, const std::function<void(bool)>& set) {
    QAction* action = shell.addAction(spec, [] {});
    action->setCheckable(true);
    QObject::connect(action, &QAction::toggled, &shell.window, set);
    return action;
}

void addInspector(Shell& shell, PlotPanel* plots) {
    Debugger& debugger = shell.bench.debugger;
    const QList<QAction*> actions{addSwitch(shell,
                                            {Menu::View, "follow", "F&ollow the agent", "Shift+F",
                                             "Keep the camera on the selected agent"},
                                            [&debugger](bool on) { debugger.setFollowing(on); }),
                                  addSwitch(shell,
                                            {Menu::View, "trail", "T&rail", "Ctrl+T",
                                             "Draw where the selected agent has been and will go"},
                                            [&debugger](bool on) { debugger.trail.setShown(on); })};
    auto* inspector = new Inspector(debugger.document, debugger.run, debugger.prefetcher, actions);
    shell.addPanel({"inspector", "Inspector", DockArea::Right}, inspector);
    shell.controls.inspector = inspector;

    const SectionList* sections = &inspector->sections();
    for (const SummaryTree* tree : inspector->findChildren<SummaryTree*>()) {
        QObject::connect(tree, &SummaryTree::agentChosen, inspector,
                         [&debugger](AgentId agent) { debugger.document.select(agent); });
    }
    QObject::connect(sections, &SectionList::valueChosen, plots,
                     [&shell, plots](const ValueId& value, const QString& title) {
                         shell.reveal(plots).plot(value, title);
                     });
    QObject::connect(sections, &SectionList::settingChosen, inspector,
                     [&shell](ArchetypeId archetype, const QString& path) {
                         shell.reveal(shell.controls.properties).showField(archetype, path);
                     });
}

QString describeCut(const ShrunkDocument& result) {
    const ScenarioSize& before = result.before;
    const ScenarioSize after = sizeOf(result.shrunk.battle.scenario);
    return QObject::tr("Agents: %L1, from %L2. Map shapes: %L3, from %L4. Orders: %L5, from %L6.%7")
        .arg(after.agents)
        .arg(before.agents)
        .arg(after.shapes)
        .arg(before.shapes)
        .arg(after.orders)
        .arg(before.orders)
        .arg(result.shrunk.isMinimal ? QString() : QObject::tr(" The finest cuts would take too long."));
}

void offerShrunk(Shell& shell, const ShrunkDocument& result) {
    if (shell.files.mayDiscard()) {
        result.openIn(shell.bench.document);
        shell.bench.debugger.goTo(result.shrunk.tick, result.shrunk.agent);
        shell.notice.hide();
        shell.showStatus(QObject::tr("Shrunk. %1").arg(describeCut(result)));
    } else {
        // It may have taken minutes, so staying with the edits does not throw it away.
        shell.notice.offer(QObject::tr("The shrunk scenario is ready"), describeCut(result),
                           {{QObject::tr("Open it"), [&shell, result] { offerShrunk(shell, result); }}});
    }
}

void addIncidents(Shell& shell) {
    IncidentShrinker& shrinker = shell.bench.shrinker;
    addToDrawer(shell, "incidents", "Incidents", new IncidentsPanel(shell.bench.debugger, shrinker),
                Opens::InDebug, "F6");
    QObject::connect(&shrinker, &IncidentShrinker::finished, &shell.window,
                     [&shell](const ShrunkDocument& result) { offerShrunk(shell, result); });
    QObject::connect(&shrinker.worker(), &Worker::failed, &shell.notice, [&shell](const Problems& problems) {
        shell.notice.report(QObject::tr("The incident could not be shrunk"), problems);
    });
}

void addSolvers(Shell& shell) {
    QAction* maximize =
        shell.addAction({Menu::Window, "maximize", "&Maximise the solvers", "Shift+F3",
                         "Give the solver panels the whole window, or go back", Needs::Nothing},
                        [] {});
    maximize->setCheckable(true);
    auto* solvers = new SolverTabs(shell.bench.debugger, maximize);
    QObject::connect(shell.addPanel({"solvers", "Solvers", DockArea::Left, Opens::InDebug, "F3"}, solvers),
                     &QDockWidget::visibilityChanged, solvers, &SolverTabs::setInView);
    shell.layouts.widenFor(*solvers);
    QObject::connect(maximize, &QAction::triggered, solvers,
                     [&shell, solvers] { shell.layouts.toggleMaximized(*solvers); });
    QObject::connect(&shell.layouts, &Layouts::maximizedChanged, maximize, &QAction::setChecked);
}

void addSearching(Shell& shell) {
    Debugger& debugger = shell.bench.debugger;
    auto* find = new FindPanel(debugger);
    addToDrawer(shell, "find", "Find", find);
    shell.addAction({Menu::Edit, "filter", "Find by f&ilter…", "Ctrl+Shift+F",
                     "Find agents by team, archetype, state or speed"},
                    [&shell, find] { shell.reveal(find).setFocus(); });

    auto* breakpoints = new BreakpointsPanel(debugger);
    addToDrawer(shell, "breakpoints", "Breakpoints", breakpoints);
    const auto searching = [&shell, breakpoints](TimeDirection direction) {
        return [&shell, breakpoints, direction] { shell.reveal(breakpoints).search(direction); };
    };
    QAction* previous = shell.addAction(
        {Menu::Run, "previous_hit", "Previous &hit", "Shift+F9", "Search back for a breakpoint"},
        searching(TimeDirection::Back));
    QAction* next =
        shell.addAction({Menu::Run, "next_hit", "Next h&it", "F9", "Search forward for a breakpoint"},
                        searching(TimeDirection::Forward));
    breakpoints->addButtons(previous, next);
}

void addForks(Shell& shell) {
    Debugger& debugger = shell.bench.debugger;
    Recordings& recordings = debugger.recordings;
    auto* panel = new ForkPanel(debugger);
    shell.addAction({Menu::File, "record", "Save recor&ding…", "",
                     "Write the run on show, as far as it is computed", Needs::Battle},
                    [&shell, &debugger, panel] {
                        const auto file =
                            shell.files.ask(QObject::tr("Save recording"), QFileDialog::AcceptSave,
                                            QObject::tr("Recordings (*.recording)"), "recording");
                        if (file && debugger.run.frame()) {
                            shell.reveal(panel);
                            debugger.recordings.save(*file);
                        }
                    });
    QAction* compare = shell.addAction(
        {Menu::File, "compare", "&Compare with…", "",
         "Find where the run of another scenario, recording or save first differs", Needs::Battle},
        [&shell, &recordings, panel] {
            if (const auto file = shell.files.ask(
                    QObject::tr("Compare with"), QFileDialog::AcceptOpen,
                    QObject::tr("Battles (*.json *.pack *.recording *.save);;All files (*)"), {})) {
                shell.reveal(panel);
                recordings.compareWith(*file);
            }
        });
    panel->addCompareButton(compare);
    addToDrawer(shell, "fork", "Fork", panel, Opens::InDebug, "F7");

    QObject::connect(&recordings, &Recordings::reported, &shell.notice, &Notice::report);
    QObject::connect(&recordings, &Recordings::saved, &shell.window,
                     [&shell](const QString& name) { shell.showStatus(QObject::tr("Wrote %1").arg(name)); });
    QObject::connect(&recordings, &Recordings::compared, &shell.window, [&debugger] {
        if (const std::optional<Difference> first = debugger.recordings.comparison().value().difference) {
            debugger.goTo(first->tick, first->agent);
        }
    });
    QObject::connect(&debugger.prefetcher, &Prefetcher::diverged, &shell.window, [&shell](Tick tick) {
        const QString cause =
            QObject::tr(
                "from tick %1 on, this version computes another battle; the recording's frames, where it has "
                "them, still show the one that was recorded, but incidents and plots are of this version's")
                .arg(tick);
        shell.notice.report(
            QObject::tr("This version does not reproduce the recording"),
            {{shell.bench.document.origin().file, "", cause.toStdString(), Severity::Warning}});
    });
}

} // namespace

void addToDrawer(Shell& shell, const char* name, const char* title, DebugPanel* panel, Opens opens,
                 const char* keys) {
    QObject::connect(shell.addPanel({name, title, DockArea::Drawer, opens, keys}, panel),
                     &QDockWidget::visibilityChanged, panel, &DebugPanel::setInView);
}

void addDebugging(Shell& shell) {
    Debugger& debugger = shell.bench.debugger;
    auto* plots = new PlotPanel(debugger);
    addInspector(shell, plots);
    addIncidents(shell);
    addSolvers(shell);
    addToDrawer(shell, "plot", "Plot", plots);
    addSearching(shell);
    addForks(shell);
    addToDrawer(shell, "profiler", "Profiler", makeProfilerPanel(debugger), Opens::OnRequest, "F10");
    addToDrawer(shell, "ecs", "ECS", makeEcsPanel(debugger), Opens::OnRequest, "Shift+F10");
    addHistoryOptions(shell);
    shell.addAction({Menu::Window, "drawer", "&Fold the drawer", "Ctrl+J",
                     "Hide or show all the panels under the viewport", Needs::Nothing},
                    [&shell] { shell.layouts.toggleDrawer(); });
}

} // namespace muster::editor
