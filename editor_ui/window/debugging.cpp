#include "editor_ui/window/debugging.h"

#include "editor_ui/debugger/breakpoints_panel.h"
#include "editor_ui/debugger/find_panel.h"
#include "editor_ui/debugger/fork_panel.h"
#include "editor_ui/debugger/incidents_panel.h"
#include "editor_ui/debugger/insides_panels.h"
#include "editor_ui/debugger/plot_panel.h"
#include "editor_ui/debugger/solver_panel.h"
#include "editor_ui/panels/inspector.h"
#include "editor_ui/panels/properties_panel.h"

#include <QInputDialog>
#include <QSettings>

namespace muster::editor {
namespace {

void addToDrawer(Shell& shell, const char* name, const char* title, DebugPanel* panel,
                 Opens opens = Opens::InDebug, const char* keys = "") {
    QObject::connect(shell.addPanel({name, title, Berth::Drawer, opens, keys}, panel),
                     &QDockWidget::visibilityChanged, panel, &DebugPanel::setInView);
}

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
                                            [&debugger](bool on) { debugger.showTrail(on); })};
    auto* inspector = new Inspector(debugger.document, debugger.run, actions);
    shell.addPanel({"inspector", "Inspector", Berth::Right}, inspector);

    const SectionList* sections = &inspector->sections();
    QObject::connect(sections, &SectionList::agentChosen, inspector,
                     [&debugger](AgentId agent) { debugger.document.select(agent); });
    QObject::connect(sections, &SectionList::valueChosen, plots,
                     [&shell, plots](const ValueId& value, const QString& title) {
                         shell.layouts.reveal("plot");
                         plots->plot(value, title);
                     });
    QObject::connect(
        sections, &SectionList::settingChosen, inspector,
        [&shell](ArchetypeId archetype, const QString& path) {
            shell.layouts.reveal("properties").findChild<PropertiesPanel*>()->showField(archetype, path);
        });
}

void addSearching(Shell& shell) {
    Debugger& debugger = shell.bench.debugger;
    addToDrawer(shell, "find", "Find", new FindPanel(debugger));
    shell.addAction({Menu::Edit, "filter", "Find by f&ilter…", "Ctrl+Shift+F",
                     "Find agents by team, archetype, state or speed"},
                    [&shell] { shell.layouts.reveal("find").widget()->setFocus(); });

    auto* breakpoints = new BreakpointsPanel(debugger);
    addToDrawer(shell, "breakpoints", "Breakpoints", breakpoints);
    const auto searching = [&shell, breakpoints](TimeDirection direction) {
        return [&shell, breakpoints, direction] {
            shell.layouts.reveal("breakpoints");
            breakpoints->search(direction);
        };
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
    shell.addAction({Menu::File, "record", "Save recor&ding…", "",
                     "Write the run on show, as far as it is computed", Needs::Battle},
                    [&shell, &debugger] {
                        const auto file =
                            shell.files.ask(QObject::tr("Save recording"), QFileDialog::AcceptSave,
                                            QObject::tr("Recordings (*.recording)"), "recording");
                        if (file && debugger.run.frame()) {
                            shell.layouts.reveal("fork");
                            debugger.recordings.save(*file);
                        }
                    });
    QAction* compare =
        shell.addAction({Menu::File, "compare", "&Compare with…", "",
                         "Find where the run of another scenario or recording first differs", Needs::Battle},
                        [&shell, &recordings] {
                            if (const auto file = shell.files.ask(
                                    QObject::tr("Compare with"), QFileDialog::AcceptOpen,
                                    QObject::tr("Battles (*.json *.pack *.recording);;All files (*)"), {})) {
                                shell.layouts.reveal("fork");
                                recordings.compareWith(*file);
                            }
                        });
    addToDrawer(shell, "fork", "Fork", new ForkPanel(debugger, compare), Opens::InDebug, "F7");

    QObject::connect(&recordings, &Recordings::reported, &shell.notice, &Notice::report);
    QObject::connect(&recordings, &Recordings::saved, &shell.window,
                     [&shell](const QString& name) { shell.say(QObject::tr("Wrote %1").arg(name)); });
    QObject::connect(&recordings, &Recordings::compared, &shell.window, [&debugger] {
        if (const std::optional<Difference> first = debugger.recordings.comparison().value().difference) {
            debugger.goTo(first->tick, first->agent);
        }
    });
    QObject::connect(&debugger.scout, &Scout::parted, &shell.window, [&shell](Tick tick) {
        const QString cause =
            QObject::tr("from tick %1 on, the run on show is not the one that was recorded").arg(tick);
        shell.notice.report(
            QObject::tr("This version does not reproduce the recording"),
            {{shell.bench.document.origin().file, "", cause.toStdString(), Severity::Warning}});
    });
}

void addComputingOptions(Shell& shell) {
    constexpr auto budgetSetting = "keyframeMegabytes";
    constexpr int leastMegabytes = 16;
    constexpr int mostMegabytes = 1 << 20;
    Debugger& debugger = shell.bench.debugger;
    const auto megabytes = [=] {
        const int usual = Timeline::defaultBudgetBytes >> 20U;
        return std::clamp(QSettings().value(budgetSetting, usual).toInt(), leastMegabytes, mostMegabytes);
    };
    const auto applyBudget = [&debugger, megabytes] {
        debugger.run.setBudget(static_cast<std::size_t>(megabytes()) << 20U);
    };
    applyBudget();
    shell.addSeparator(Menu::Run);
    addSwitch(shell,
              {Menu::Run, "compute_ahead", "&Compute ahead", "",
               "Compute the whole timeline in the background", Needs::Nothing},
              [&debugger](bool on) { debugger.scout.setComputesAhead(on); })
        ->setChecked(true);
    shell.addAction({Menu::Run, "budget", "Keyframe &memory…", "",
                     "More memory makes seeks in a long run quicker", Needs::Nothing},
                    [=, &shell] {
                        bool accepted = false;
                        const int chosen =
                            QInputDialog::getInt(&shell.window, QObject::tr("Keyframe memory"),
                                                 QObject::tr("The most that keyframes may take, in MB:"),
                                                 megabytes(), leastMegabytes, mostMegabytes, 128, &accepted);
                        if (accepted) {
                            QSettings().setValue(budgetSetting, chosen);
                            applyBudget();
                        }
                    });
}

/// Closes the drawer's panels or, if none is open, opens those that it closed.
void addDrawerSwitch(Shell& shell) {
    shell.addAction({Menu::Window, "drawer", "&Fold the drawer", "Ctrl+J",
                     "Hide or show all the panels under the viewport", Needs::Nothing},
                    [&shell, folded = QStringList{"incidents"}]() mutable {
                        QStringList open;
                        for (const PanelSpec& panel : shell.layouts.panels()) {
                            if (auto* dock = shell.window.findChild<QDockWidget*>(panel.name);
                                panel.berth == Berth::Drawer && !dock->isHidden()) {
                                // The tab in front goes last, so that it comes back in front.
                                open.insert(dock->visibleRegion().isEmpty() ? 0 : open.size(), panel.name);
                            }
                        }
                        folded = open.empty() ? folded : open;
                        for (const QString& name : folded) {
                            open.empty() ? shell.layouts.reveal(name).show()
                                         : shell.window.findChild<QDockWidget*>(name)->hide();
                        }
                    });
}

} // namespace

void addDebugging(Shell& shell) {
    Debugger& debugger = shell.bench.debugger;
    auto* plots = new PlotPanel(debugger);
    addInspector(shell, plots);
    addToDrawer(shell, "incidents", "Incidents", new IncidentsPanel(debugger), Opens::InDebug, "F6");
    addToDrawer(shell, "flow_field", "Flow", makeFlowPanel(debugger));
    addToDrawer(shell, "traffic_rules", "Traffic", makeTrafficPanel(debugger));
    addToDrawer(shell, "orca_steps", "ORCA", makeOrcaPanel(debugger));
    addToDrawer(shell, "pbd_steps", "PBD", makePbdPanel(debugger));
    addToDrawer(shell, "plot", "Plot", plots);
    addSearching(shell);
    addForks(shell);
    addToDrawer(shell, "profiler", "Profiler", makeProfilerPanel(debugger), Opens::OnRequest, "F10");
    addToDrawer(shell, "ecs", "ECS", makeEcsPanel(debugger), Opens::OnRequest, "Shift+F10");
    addComputingOptions(shell);
    addDrawerSwitch(shell);
}

} // namespace muster::editor
