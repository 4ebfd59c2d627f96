#include "editor_ui/window/actions.h"

#include "editor_ui/panels/command_search.h"

#include <QActionGroup>
#include <QApplication>
#include <QMenu>
#include <QMenuBar>
#include <QMessageBox>

namespace muster::editor {

ActionList addUndoActions(Shell& shell) {
    QUndoStack& history = shell.bench.document.history();
    QAction* undo =
        shell.addAction({Menu::Edit, "undo", "&Undo", "Ctrl+Z", "Take back the last edit", Needs::Nothing},
                        [&history] { history.undo(); });
    QAction* redo = shell.addAction(
        {Menu::Edit, "redo", "&Redo", "Ctrl+Shift+Z; Ctrl+Y", "Make an undone edit again", Needs::Nothing},
        [&history] { history.redo(); });
    shell.addSeparator(Menu::Edit);
    const auto refresh = [undo, redo, &history] {
        undo->setEnabled(history.canUndo());
        redo->setEnabled(history.canRedo());
        undo->setText(QAction::tr("&Undo %1").arg(history.undoText().replace('&', "&&")));
        redo->setText(QAction::tr("&Redo %1").arg(history.redoText().replace('&', "&&")));
    };
    QObject::connect(&history, &QUndoStack::indexChanged, undo, refresh);
    refresh();
    return {undo, redo};
}

ActionList addCameraActions(Shell& shell) {
    View& view = shell.bench.view;
    const Document& document = shell.bench.document;
    QAction* all =
        shell.addAction({Menu::View, "frame_all", "Frame &all", "A", "Bring the whole map into view"},
                        [&view] { view.frameAll(); });
    QAction* selection = shell.addAction(
        {Menu::View, "frame_selection", "&Frame selection", "F", "Go to what is selected", Needs::Nothing},
        [&view, &document] { view.frameSelection(document.selection()); });
    selection->setEnabled(false);
    shell.controls.frameSelection = selection;
    QObject::connect(&document, &Document::selectionChanged, selection,
                     [selection, &document] { selection->setEnabled(!document.selection().empty()); });
    QAction* topDown = shell.addAction(
        {Menu::View, "top_down", "&Top-down", "T", "Look straight down, with north up"}, [&view] {
            Camera camera = view.camera();
            camera.setTopDown(!camera.topDown());
            view.setCamera(camera);
        });
    topDown->setCheckable(true);
    return {all, selection, topDown};
}

ActionList addLayoutActions(Shell& shell) {
    Layouts& layouts = shell.layouts;
    auto* group = new QActionGroup(&shell.window);
    const auto add = [&](Layout layout, const ActionSpec& spec) {
        QAction* action = shell.addAction(spec, [&layouts, layout] { layouts.switchTo(layout); });
        action->setCheckable(true);
        group->addAction(action);
        QObject::connect(&layouts, &Layouts::switched, action,
                         [action, &layouts, layout] { action->setChecked(layouts.current() == layout); });
    };
    add(Layout::Author,
        {Menu::Window, "author", "&Author", "Ctrl+1", "Arrange the panels for editing", Needs::Nothing});
    add(Layout::Debug, {Menu::Window, "debug", "&Debug", "Ctrl+2",
                        "Arrange the panels for finding out why agents move as they do", Needs::Nothing});
    shell.addAction({Menu::Window, "reset_layout", "&Reset layout", "", "Put the panels back as they came",
                     Needs::Nothing},
                    [&layouts] { layouts.reset(); });
    shell.addSeparator(Menu::Window);
    return group->actions();
}

void finishMenus(Shell& shell) {
    for (const auto& [panel, dock] : shell.layouts.panels()) {
        const QByteArray name = QByteArray("show_") + panel.name;
        shell.addAction(
            {Menu::Window, name, panel.title, panel.keys, "Show or hide this panel", Needs::Nothing},
            [&shell, widget = dock->widget()] { shell.layouts.toggle(*widget); });
    }
    shell.addSeparator(Menu::File);
    shell.addAction({Menu::File, "quit", "&Quit", "Ctrl+Q", "Close the editor", Needs::Nothing},
                    [&shell] { shell.window.close(); });
    shell.addAction({Menu::Help, "commands", "Find a &command…", "Ctrl+K; Ctrl+Shift+P",
                     "Search the menus, and run what is found", Needs::Nothing},
                    [&shell] {
                        CommandSearch search(shell.window, shell.window.menuBar()->actions());
                        if (search.exec() == QDialog::Accepted && search.chosen() != nullptr) {
                            search.chosen()->trigger();
                        }
                    });
    shell.addAction(
        {Menu::Help, "about", "&About Muster", "", "The version and licences", Needs::Nothing}, [&shell] {
            QMessageBox::about(
                &shell.window, QMenu::tr("About Muster"),
                QMenu::tr("Muster %1\nAn editor and debugger for large battles, under the MIT licence.\n"
                          "It uses Qt %2, under the LGPL.")
                    .arg(QApplication::applicationVersion(), qVersion()));
        });
}

} // namespace muster::editor
