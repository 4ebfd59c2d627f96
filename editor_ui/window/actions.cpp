#include "editor_ui/window/actions.h"

#include "editor_ui/panels/icons.h"
#include "editor_ui/panels/text.h"

#include <QActionGroup>

namespace muster::editor {
namespace {

QString phrase(const char* text) {
    return QAction::tr(text);
}

QAction* makeAction(QWidget& window, const char* name, const char* title, const QKeySequence& keys,
                    const char* help, std::function<void(bool checked)> perform) {
    auto* action = new QAction(icon(name), phrase(title), &window);
    action->setObjectName(name);
    action->setShortcut(keys);
    action->setStatusTip(phrase(help));
    action->setToolTip(
        plainToolTip(QString("%1  (%2)\n%3")
                         .arg(action->iconText(), keys.toString(QKeySequence::NativeText), phrase(help))));
    QObject::connect(action, &QAction::triggered, &window, std::move(perform));
    return action;
}

/// Disables them until a battle is open.
ActionList needingBattle(const Document& document, ActionList actions) {
    for (QAction* action : actions) {
        action->setEnabled(false);
        QObject::connect(&document, &Document::replaced, action, [action] { action->setEnabled(true); });
    }
    return actions;
}

} // namespace

ActionList fileActions(QWidget& window, Workbench& bench, FileCommands& files) {
    return ActionList{makeAction(window, "open", "&Open…", QKeySequence::Open, "Open a scenario or a pack",
                                 [&](bool) { files.open(); })} +
           needingBattle(bench.document,
                         {makeAction(window, "save", "&Save", QKeySequence::Save, "Save the scenario",
                                     [&](bool) { files.save(); }),
                          makeAction(window, "save_as", "Save &as…", {"Ctrl+Shift+S"},
                                     "Save the scenario under another name", [&](bool) { files.saveAs(); }),
                          makeAction(window, "export", "&Export pack…", {"Ctrl+Shift+E"},
                                     "Write the scenario and its baked map as one file for a game",
                                     [&](bool) { files.exportPack(); })});
}

ActionList historyActions(QWidget& window, Workbench& bench) {
    QUndoStack& history = bench.document.history();
    QAction* undo = makeAction(window, "undo", "&Undo", {"Ctrl+Z"}, "Take back the last edit",
                               [&](bool) { history.undo(); });
    QAction* redo = makeAction(window, "redo", "&Redo", {"Ctrl+Shift+Z"}, "Make an undone edit again",
                               [&](bool) { history.redo(); });
    redo->setShortcuts({redo->shortcut(), {"Ctrl+Y"}});
    const auto refresh = [undo, redo, &history] {
        undo->setEnabled(history.canUndo());
        redo->setEnabled(history.canRedo());
        undo->setText(phrase("&Undo %1").arg(history.undoText()));
        redo->setText(phrase("&Redo %1").arg(history.redoText()));
    };
    QObject::connect(&history, &QUndoStack::indexChanged, undo, refresh);
    refresh();
    return {undo, redo};
}

ActionList selectionActions(QWidget& window, Workbench& bench, Layouts& layouts) {
    return needingBattle(bench.document,
                         {makeAction(window, "search", "&Go to agent…", QKeySequence::Find,
                                     "Find an agent by its id", [&](bool) { layouts.focusSearch(); }),
                          makeAction(window, "cancel", "Select &nothing", Qt::Key_Escape,
                                     "Clear the selection", [&](bool) { bench.document.select({}); })});
}

ActionList cameraActions(QWidget& window, Workbench& bench) {
    View& view = bench.view;
    QAction* topDown = makeAction(window, "top_down", "&Top-down", Qt::Key_T,
                                  "Look straight down, with north up", [&](bool checked) {
                                      Camera camera = view.camera();
                                      camera.setTopDown(checked);
                                      view.setCamera(camera);
                                  });
    topDown->setCheckable(true);
    QAction* frameSelection = makeAction(window, "frame_selection", "&Frame selection", Qt::Key_F,
                                         "Go to the selected agent, or to all agents of an archetype",
                                         [&](bool) { view.frameSelection(bench.document.selection()); });
    frameSelection->setEnabled(false);
    QObject::connect(&bench.document, &Document::selectionChanged, frameSelection, [frameSelection, &bench] {
        const Selection& selection = bench.document.selection();
        frameSelection->setEnabled(selected<AgentId>(selection) || selected<ArchetypeId>(selection));
    });
    return {makeAction(window, "frame_all", "Frame &all", Qt::Key_A, "Bring the whole map into view",
                       [&](bool) { view.frameAll(); }),
            frameSelection, topDown};
}

ActionList overlayActions(QWidget& window, View& view) {
    ActionList actions;
    for (const Overlay& overlay : overlays()) {
        QAction* action = makeAction(window, overlay.name, overlay.title, {overlay.key}, overlay.help,
                                     [&view, id = overlay.id](bool checked) { view.show(id, checked); });
        action->setCheckable(true);
        QObject::connect(&view, &View::overlaysChanged, action,
                         [action, &view, id = overlay.id] { action->setChecked(view.shows(id)); });
        actions.append(action);
    }
    return actions;
}

ActionList transportActions(QWidget& window, Workbench& bench) {
    Playback& playback = bench.playback;
    QAction* play = makeAction(window, "play", "&Play", Qt::Key_Space, "Play or pause the run",
                               [&](bool) { playback.setPlaying(!playback.isPlaying()); });
    QObject::connect(&playback, &Playback::playingChanged, play, [play](bool playing) {
        play->setIcon(playing ? icon("pause", palette::accent) : icon("play"));
        play->setText(phrase(playing ? "&Pause" : "&Play"));
    });
    const auto stepper = [&](const char* name, const char* title, Qt::Key key, Qt::Key otherKey, Tick ticks) {
        QAction* action = makeAction(window, name, title, key, "Pause, and move by one tick",
                                     [&playback, ticks](bool) { playback.step(ticks); });
        action->setShortcuts({key, otherKey});
        return action;
    };
    return needingBattle(
        bench.document,
        {makeAction(window, "to_start", "Go to &start", Qt::Key_Home, "Go to tick 0",
                    [&](bool) { playback.jumpTo(0); }),
         stepper("step_back", "Step &back", Qt::Key_Left, Qt::Key_Comma, -1), play,
         stepper("step_forward", "Step &forward", Qt::Key_Right, Qt::Key_Period, 1),
         makeAction(window, "to_end", "Go to &latest", Qt::Key_End, "Go to the latest tick computed",
                    [&](bool) { playback.jumpTo(bench.run.frame() ? bench.run.frame()->furthest : 0); })});
}

ActionList layoutActions(QWidget& window, Layouts& layouts) {
    auto* group = new QActionGroup(&window);
    const auto add = [&](Layout layout, const char* name, const char* title, const QKeySequence& keys,
                         const char* help) {
        QAction* action = makeAction(window, name, title, keys, help,
                                     [&layouts, layout](bool) { layouts.switchTo(layout); });
        action->setCheckable(true);
        action->setChecked(layouts.current() == layout);
        group->addAction(action);
    };
    add(Layout::Author, "author", "&Author", {"Ctrl+1"}, "Arrange the panels for editing");
    add(Layout::Debug, "debug", "&Debug", {"Ctrl+2"},
        "Arrange the panels for finding out why agents move as they do");
    return group->actions();
}

} // namespace muster::editor
