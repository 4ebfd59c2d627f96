#include "editor_ui/window/layouts.h"

#include "editor_ui/panels/archetype_library.h"
#include "editor_ui/panels/inspector.h"
#include "editor_ui/panels/outliner.h"
#include "editor_ui/panels/properties_panel.h"
#include "editor_ui/panels/timeline_panel.h"

#include <QLineEdit>
#include <QScreen>
#include <QSettings>
#include <QTabBar>

namespace muster::editor {
namespace {

QString settingOf(Layout layout) {
    return layout == Layout::Author ? "layouts/author" : "layouts/debug";
}

} // namespace

Layouts::Layouts(QMainWindow& window, Workbench& bench, const QList<QAction*>& transport)
    : window_(&window),
      current_(QSettings().value("layout") == settingOf(Layout::Author) ? Layout::Author : Layout::Debug),
      outliner_(addDock("outliner", tr("Outliner"), new Outliner(bench.document, bench.view))),
      library_(addDock("archetypes", tr("Archetypes"), new ArchetypeLibrary(bench.document))),
      inspector_(addDock("inspector", tr("Inspector"), new Inspector(bench.document, bench.run))),
      properties_(addDock("properties", tr("Properties"), new PropertiesPanel(bench.document))),
      timeline_(
          addDock("timeline", tr("Timeline"), new TimelinePanel(bench.run, bench.playback, transport))) {
    window.setDockOptions(QMainWindow::AllowTabbedDocks | QMainWindow::GroupedDragging);
    window.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    if (!window.restoreGeometry(QSettings().value("geometry").toByteArray())) {
        window.resize(window.screen()->availableSize());
        window.setWindowState(Qt::WindowMaximized);
    }
    reset();
    restore();
    connect(&bench.document, &Document::selectionChanged, this,
            [this, &bench] { raisePanelFor(bench.document.selection()); });
}

QDockWidget* Layouts::addDock(const char* name, const QString& title, QWidget* panel) {
    auto* dock = new QDockWidget(title, window_);
    dock->setObjectName(name);
    dock->setFeatures(QDockWidget::DockWidgetMovable | QDockWidget::DockWidgetClosable);
    panel->setMinimumWidth(180);
    dock->setWidget(panel);
    connect(dock, &QDockWidget::visibilityChanged, this, &Layouts::hideTitlesUnderTabs, Qt::QueuedConnection);
    docks_.push_back(dock);
    return dock;
}

void Layouts::switchTo(Layout layout) {
    if (layout != current_) {
        remember();
        current_ = layout;
        restore();
    }
}

void Layouts::restore() {
    if (!window_->restoreState(QSettings().value(settingOf(current_)).toByteArray())) {
        reset();
    }
}

void Layouts::reset() {
    for (QDockWidget* dock : docks_) {
        window_->removeDockWidget(dock);
    }
    const bool authoring = current_ == Layout::Author;
    QDockWidget* front = authoring ? properties_ : inspector_;
    window_->addDockWidget(Qt::LeftDockWidgetArea, outliner_);
    window_->addDockWidget(Qt::LeftDockWidgetArea, library_);
    window_->addDockWidget(Qt::RightDockWidgetArea, front);
    window_->addDockWidget(Qt::BottomDockWidgetArea, timeline_);
    window_->tabifyDockWidget(front, authoring ? inspector_ : properties_);
    if (!authoring) {
        window_->tabifyDockWidget(outliner_, library_);
    }
    for (QDockWidget* dock : docks_) {
        dock->show();
    }
    outliner_->raise();
    front->raise();
    const int width = window_->width();
    window_->resizeDocks(
        {outliner_, front},
        {std::max(authoring ? 230 : 204, width / 8), authoring ? 330 : std::max(380, width / 4)},
        Qt::Horizontal);
    if (authoring) {
        window_->resizeDocks({outliner_, library_}, {400, 260}, Qt::Vertical);
    }
}

void Layouts::remember() const {
    QSettings settings;
    settings.setValue("geometry", window_->saveGeometry());
    settings.setValue("layout", settingOf(current_));
    settings.setValue(settingOf(current_), window_->saveState());
}

QList<QAction*> Layouts::panelActions() const {
    QList<QAction*> actions;
    std::ranges::transform(docks_, std::back_inserter(actions), &QDockWidget::toggleViewAction);
    return actions;
}

void Layouts::focusSearch() {
    outliner_->show();
    outliner_->raise();
    outliner_->findChild<QLineEdit*>()->setFocus();
}

void Layouts::hideTitlesUnderTabs() {
    for (QTabBar* tabs : window_->findChildren<QTabBar*>()) {
        tabs->setDrawBase(false);
    }
    for (QDockWidget* dock : docks_) {
        const bool tabbed = std::ranges::any_of(window_->tabifiedDockWidgets(dock), &QWidget::isVisible);
        const bool bare = tabbed || dock == timeline_;
        if (QWidget* old = dock->titleBarWidget(); bare != (old != nullptr)) {
            dock->setTitleBarWidget(bare ? new QWidget : nullptr);
            delete old;
        }
    }
}

void Layouts::raisePanelFor(const Selection& selection) {
    if (selected<AgentId>(selection)) {
        if (current_ == Layout::Debug) {
            inspector_->raise();
        }
    } else if (selection != Selection()) {
        properties_->raise();
    }
}

} // namespace muster::editor
