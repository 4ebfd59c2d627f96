#include "editor_ui/window/menus.h"

#include "editor_ui/panels/height_cut.h"

#include <QApplication>
#include <QMenuBar>
#include <QMessageBox>
#include <QToolBar>
#include <QToolButton>

namespace muster::editor {
namespace {

QMenu* addMenu(QMainWindow& window, const char* title, const QList<ActionList>& groups) {
    QMenu* menu = window.menuBar()->addMenu(QMenu::tr(title));
    for (const ActionList& group : groups) {
        menu->addActions(group);
        menu->addSeparator();
    }
    return menu;
}

QAction* samplesMenu(QWidget& window, FileCommands& files) {
    auto* menu = new QMenu(QMenu::tr("Open sa&mple"), &window);
    for (const QFileInfo& sample : QDir(samplesFolder()).entryInfoList({"*.json"}, QDir::Files, QDir::Name)) {
        menu->addAction(sample.completeBaseName().replace('_', ' '), [&files, sample] {
            files.open({.file = sample.filesystemAbsoluteFilePath(), .writable = false});
        });
    }
    menu->setDisabled(menu->isEmpty());
    return menu->menuAction();
}

void showAbout(QWidget& window) {
    QMessageBox::about(
        &window, QMenu::tr("About Muster"),
        QMenu::tr("Muster %1\nAn editor and debugger for large battles, under the MIT licence.\n"
                  "It uses Qt %2, under the LGPL.")
            .arg(QApplication::applicationVersion(), qVersion()));
}

void addButtons(QToolBar& bar, const ActionList& actions,
                Qt::ToolButtonStyle style = Qt::ToolButtonIconOnly) {
    for (QAction* action : actions) {
        bar.addAction(action);
        qobject_cast<QToolButton*>(bar.widgetForAction(action))->setToolButtonStyle(style);
    }
}

} // namespace

void addMenusAndToolBar(QMainWindow& window, Workbench& bench, FileCommands& files, Layouts& layouts,
                        const ActionList& transport) {
    const ActionList file = fileActions(window, bench, files);
    const ActionList history = historyActions(window, bench);
    const ActionList camera = cameraActions(window, bench);
    const ActionList overlay = overlayActions(window, bench.view);
    const ActionList layout = layoutActions(window, layouts);
    const ActionList ofAgents = overlay.first(indexOf(firstMapOverlay));
    const ActionList ofGround = overlay.sliced(indexOf(firstMapOverlay));

    addMenu(window, "&File", {{file.front(), samplesMenu(window, files)}, file.sliced(1)})
        ->addAction(QMenu::tr("&Quit"), {"Ctrl+Q"}, &window, &QWidget::close);
    addMenu(window, "&Edit", {history, selectionActions(window, bench, layouts)});
    addMenu(window, "&View", {camera, ofAgents, ofGround});
    addMenu(window, "&Run", {transport});
    addMenu(window, "&Window", {layout, layouts.panelActions()})
        ->addAction(QMenu::tr("&Reset layout"), &layouts, &Layouts::reset);
    addMenu(window, "&Help", {})->addAction(QMenu::tr("&About Muster"), [&window] { showAbout(window); });

    QToolBar& bar = *window.addToolBar(QMenu::tr("Tools"));
    bar.setObjectName("tools");
    bar.setMovable(false);
    bar.setIconSize({18, 18});
    bar.toggleViewAction()->setVisible(false);
    for (const ActionList& group : {ActionList{file.at(0), file.at(1), file.back()}, history, camera}) {
        addButtons(bar, group);
        bar.addSeparator();
    }
    addButtons(bar, ofAgents, Qt::ToolButtonTextBesideIcon);
    bar.addSeparator();
    addButtons(bar, ofGround);
    bar.addSeparator();
    bar.addWidget(new HeightCut(bench.view));
    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    bar.addWidget(gap);
    addButtons(bar, layout, Qt::ToolButtonTextBesideIcon);
}

} // namespace muster::editor
