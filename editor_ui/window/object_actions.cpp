// The panels and actions that select, group, hide, lock and edit objects.
#include "core/authoring/editor_infos.h"
#include "editor_ui/panels/archetype_library.h"
#include "editor_ui/panels/inspector.h"
#include "editor_ui/panels/outliner.h"
#include "editor_ui/panels/properties_panel.h"
#include "editor_ui/panels/text.h"
#include "editor_ui/window/clipboard_actions.h"
#include "editor_ui/window/features.h"
#include "editor_ui/window/selection_action.h"

#include <QMenu>
#include <QToolTip>
#include <QUndoView>

namespace muster::editor {
namespace {

void addSelectingActions(Shell& shell) {
    Workbench& bench = shell.bench;
    Document& document = bench.document;
    confineKeys(shell,
                *shell.addAction({Menu::Edit, "select_all", "Select &all", "Ctrl+A",
                                  "Select everything on the map that is not hidden or locked"},
                                 [&document] {
                                     document.select(allObjects(document.scenario(), isPlaced)
                                                         .without(document.hidden())
                                                         .without(document.locked()));
                                 }),
                {});
    addSelectionAction(shell,
                       {Menu::Edit, "select_squad", "Select whole s&quads", "Ctrl+G",
                        "Add the rest of the selected agents' squads"},
                       [&document](const ObjectSet& objects) {
                           document.select(widenedToSquads(document.scenario(), objects));
                       });
    shell.addAction({Menu::Edit, "cancel", "Select n&othing", "Esc",
                     "Give up the gesture, then the tool, and then the selection"},
                    [&bench] {
                        if (bench.tools.key(Qt::Key_Escape)) {
                            return;
                        }
                        if (bench.toolbox.current().id > ToolId::Select) {
                            bench.toolbox.use(ToolId::Select);
                        } else {
                            bench.document.select({});
                        }
                    });
    shell.addAction({Menu::Edit, "search", "&Go to agent…", "Ctrl+F", "Find an agent by its id"},
                    [&shell] { shell.reveal(shell.controls.outliner).focusSearch(); });
    shell.addSeparator(Menu::Edit);
}

/// Returns those that a list's context menu offers.
QList<QAction*> addGroupActions(Shell& shell) {
    Document& document = shell.bench.document;
    QAction* group =
        addSelectionAction(shell,
                           {Menu::Edit, "group", "G&roup", "Ctrl+Shift+G",
                            "List the selection together in the outliner, under a name"},
                           [&shell, &document](const ObjectSet& objects) {
                               const bool isDone =
                                   document.tryEdit(titleFor("Group %1", objects), [&](Draft& draft) {
                                       if (std::ranges::none_of(objects, hasEditorInfo, &ObjectId::kind)) {
                                           throw InputError({}, {}, "archetypes cannot be grouped");
                                       }
                                       FieldPaths taken;
                                       for (const auto& [name, members] : groupsOf(draft.scenario)) {
                                           taken.insert(name);
                                       }
                                       setGroup(draft.scenario, objects, freshName("Group", taken));
                                   });
                               if (isDone) {
                                   shell.reveal(shell.controls.outliner);
                                   shell.showStatus(QObject::tr("Grouped. Press F2 to name the group."));
                               }
                           });
    QAction* ungroup = addSelectionAction(
        shell, {Menu::Edit, "ungroup", "Ungrou&p", "Ctrl+Alt+G", "Take the selection out of its groups"},
        [&document](const ObjectSet& objects) {
            document.tryEdit(titleFor("Ungroup %1", objects),
                             [&](Draft& draft) { setGroup(draft.scenario, objects, ""); });
        });
    return {group, ungroup};
}

void addHidingAndLocking(Shell& shell) {
    Document& document = shell.bench.document;
    const auto add = [&](bool EditorInfo::* flag, const char* editTitle, const ActionSpec& set,
                         const ActionSpec& clear) {
        addSelectionAction(shell, set, [&document, flag, editTitle](const ObjectSet& objects) {
            document.tryEdit(titleFor(editTitle, objects), [&](Draft& draft) {
                setEditorFlag(draft.scenario, objects, flag, true);
                draft.selected = {};
            });
        });
        shell.addAction(clear, [&document, flag, title = QObject::tr(clear.title).remove('&')] {
            document.tryEdit(title, [&](Draft& draft) {
                setEditorFlag(draft.scenario, objectsWith(draft.scenario, flag), flag, false);
            });
        });
    };
    add(&EditorInfo::hidden, "Hide %1",
        {Menu::Edit, "hide", "&Hide", "H", "Take the selection out of view. It still takes part in the run."},
        {Menu::Edit, "show", "Sho&w all", "Shift+H", "Show all that is hidden"});
    add(&EditorInfo::locked, "Lock %1",
        {Menu::Edit, "lock", "&Lock", "K", "Keep the selection from being picked, moved or deleted"},
        {Menu::Edit, "unlock", "Unloc&k all", "Shift+K", "Unlock all that is locked"});
}

void addNudges(Shell& shell) {
    Workbench& bench = shell.bench;
    QMenu* nudges = shell.menu(Menu::Edit).addMenu(QObject::tr("Nud&ge"));
    const auto add = [&](const char* name, const char* title, const char* keys, Vec3d way) {
        QAction* action = addSelectionAction(
            shell, {Menu::Edit, name, title, keys, "Move the selection by one step of the snap"},
            [&bench, way](const ObjectSet& selected) {
                const ObjectSet objects = selected.without(bench.document.locked());
                const double step = max(bench.toolbox.options().snap, 0.1);
                bench.document.tryEdit(titleFor("Move %1", objects), [&](Draft& draft) {
                    transformObjects(draft.scenario, objects, {.shift = way * step});
                });
            });
        shell.menu(Menu::Edit).removeAction(action);
        nudges->addAction(action);
    };
    add("nudge_north", "&North", "Alt+Up", {0, 1, 0});
    add("nudge_south", "&South", "Alt+Down", {0, -1, 0});
    add("nudge_west", "&West", "Alt+Left", {-1, 0, 0});
    add("nudge_east", "&East", "Alt+Right", {1, 0, 0});
}

void reportRefusal(Shell& shell, const QString& title, const Problems& problems) {
    if (problems.size() > 1) {
        shell.notice.report(QObject::tr("Not done: %1").arg(title), problems);
        return;
    }
    // Where the user is looking, and with no change to the viewport's size in mid-work.
    const QString text = QObject::tr("Not done: %1.").arg(toQString(toString(problems.front())));
    shell.showStatus(text);
    QToolTip::showText(QCursor::pos(), plainToolTip(text));
}

} // namespace

void addObjectEditing(Shell& shell) {
    Document& document = shell.bench.document;
    auto* history = new QUndoView(&document.history());
    history->setEmptyLabel(QObject::tr("As it was opened"));
    shell.addPanel({"history", "History", DockArea::LowerLeft, Opens::InAuthor}, history);
    shell.controls.properties = new PropertiesPanel(document, shell.bench.run);
    shell.addPanel({"properties", "Properties", DockArea::Right}, shell.controls.properties);
    const QList<QAction*> contextMenu = QList{shell.controls.frameSelection} + addClipboardActions(shell);
    shell.controls.archetypes->setContextMenu(contextMenu);
    addSelectingActions(shell);
    shell.controls.outliner->setContextMenu(contextMenu + addGroupActions(shell));
    addHidingAndLocking(shell);
    addNudges(shell);

    QObject::connect(
        &document, &Document::refused, &shell.window,
        [&shell](const QString& title, const Problems& problems) { reportRefusal(shell, title, problems); });
    QObject::connect(&document, &Document::selectionChanged, &shell.layouts, [&shell, &document] {
        if (selected<AgentId>(document.selection()) && shell.bench.toolbox.current().id == ToolId::Look) {
            shell.layouts.raise(*shell.controls.inspector);
        } else if (!document.selection().empty()) {
            shell.layouts.raise(*shell.controls.properties);
        }
    });
}

} // namespace muster::editor
