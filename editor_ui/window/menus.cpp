#include "editor_ui/window/menus.h"

#include "editor_ui/panels/height_cut.h"
#include "editor_ui/panels/inspector.h"
#include "editor_ui/panels/properties_panel.h"
#include "editor_ui/panels/timeline_panel.h"
#include "editor_ui/window/actions.h"
#include "editor_ui/window/features.h"
#include "editor_ui/window/odds_actions.h"
#include "editor_ui/window/overlay_actions.h"

#include <QToolBar>
#include <QToolButton>

namespace muster::editor {
namespace {

void addButtons(QToolBar& bar, const ActionList& actions,
                Qt::ToolButtonStyle style = Qt::ToolButtonIconOnly) {
    for (QAction* action : actions) {
        bar.addAction(action);
        qobject_cast<QToolButton*>(bar.widgetForAction(action))->setToolButtonStyle(style);
    }
}

} // namespace

void populateWindow(Shell& shell) {
    Workbench& bench = shell.bench;
    QToolBar& bar = *shell.window.addToolBar(QToolBar::tr("Commands"));
    bar.setObjectName("commands");
    bar.setMovable(false);
    bar.setIconSize({18, 18});
    bar.toggleViewAction()->setVisible(false);
    for (const ActionList& group : {addFileActions(shell), addUndoActions(shell), addCameraActions(shell)}) {
        addButtons(bar, group);
        bar.addSeparator();
    }
    addOverlayActions(shell, bar);
    bar.addSeparator();
    bar.addWidget(new HeightCut(bench.view));
    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    bar.addWidget(gap);
    addButtons(bar, addLayoutActions(shell), Qt::ToolButtonTextBesideIcon);

    const ActionList transport = addTransportActions(shell);
    auto* timeline = new TimelinePanel(bench.run, bench.playback, bench.debugger.prefetcher, bench.odds,
                                       transport, addOddsActions(shell));
    shell.addPanel({"timeline", "Timeline", DockArea::Timeline}, timeline);
    QObject::connect(&shell.layouts, &Layouts::switched, timeline, [&shell, timeline] {
        timeline->ruler().showTracks(shell.layouts.current() == Layout::Debug);
    });
    addFeatures(shell);
    finishMenus(shell);
    shell.layouts.start(*shell.controls.properties, *shell.controls.inspector);
}

} // namespace muster::editor
