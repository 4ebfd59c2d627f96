#include "core/authoring/copied_objects.h"
#include "core/authoring/editor_infos.h"
#include "core/authoring/script_edits.h"
#include "editor_ui/panels/archetype_library.h"
#include "editor_ui/panels/inspector.h"
#include "editor_ui/panels/outliner.h"
#include "editor_ui/panels/properties_panel.h"
#include "editor_ui/panels/text.h"
#include "editor_ui/window/authoring.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QMimeData>
#include <QToolTip>
#include <QUndoView>

namespace muster::editor {
namespace {

/// Text for other programs. Within this one the clipping itself is pasted, orders and all.
class CopiedMimeData final : public QMimeData {
public:
    explicit CopiedMimeData(CopiedObjects held) : copied(std::move(held)) {
        setText(toQString(formatCopied(copied)));
    }

    const CopiedObjects copied;
};

/// Settings and the map itself can be selected, but not copied or deleted.
ObjectSet listedSelection(const Document& document) {
    return existing(document.scenario(), document.selection())
        .without(allObjects(document.scenario(), std::not_fn(isListed)));
}

/// It is enabled while such objects are selected.
QAction* addSelectionAction(Shell& shell, const ActionSpec& spec,
                            std::function<void(const ObjectSet&)> perform) {
    const Document& document = shell.bench.document;
    QAction* action =
        shell.addAction({spec.menu, spec.name, spec.title, spec.keys, spec.help, Needs::Nothing},
                        [&document, perform = std::move(perform)] { perform(listedSelection(document)); });
    action->setEnabled(false);
    QObject::connect(&document, &Document::selectionChanged, action, [action, &document] {
        action->setEnabled(std::ranges::any_of(document.selection(), isListed, &ObjectId::kind));
    });
    return action;
}

QString titleFor(const char* verb, const ObjectSet& objects) {
    return QObject::tr(verb).arg(toQString(describeSet(objects)));
}

void deleteObjects(Shell& shell, const ObjectSet& selected) {
    Document& document = shell.bench.document;
    const ObjectSet objects = selected.without(document.locked());
    const auto count = [&] { return allObjects(document.scenario(), isListed).size(); };
    const std::size_t before = count();
    if (document.tryEdit(titleFor("Delete %1", objects),
                         [&](Draft& draft) { removeObjects(draft, objects); })) {
        if (const std::size_t more = before - count() - objects.size(); more > 0) {
            shell.showStatus(QObject::tr("What depended on it went too: %L1 in all.").arg(more));
        } else if (objects.size() < selected.size()) {
            shell.showStatus(QObject::tr("What is locked was not deleted."));
        }
    }
}

/// Beside the original, and not on it, where it could not be seen.
void pasteBeside(Draft& draft, const CopiedObjects& copied, double snap) {
    const std::optional<Bounds> bounds = boundsOf(copied.scenario, allObjects(copied.scenario, isPlaced));
    paste(draft, copied);
    if (bounds) {
        const double step = max(snap, 1.0);
        const Vec2d size = bounds->size();
        const double shift = std::ceil(min(size.x, size.y) / step + 2) * step;
        transformObjects(draft.scenario, draft.selected,
                         {.shift = size.x <= size.y ? Vec3d{shift, 0, 0} : Vec3d{0, -shift, 0}});
    }
}

void pasteClipboard(Workbench& bench) {
    bench.document.tryEdit(QObject::tr("Paste"), [&](Draft& draft) {
        const auto* own = dynamic_cast<const CopiedMimeData*>(QGuiApplication::clipboard()->mimeData());
        const std::string text = own != nullptr ? "" : QGuiApplication::clipboard()->text().toStdString();
        if (own == nullptr && text.find("muster.scenario") == std::string::npos) {
            throw InputError({}, {}, "the clipboard holds nothing that was copied from a scenario");
        }
        const CopiedObjects copied = own != nullptr ? own->copied : parseCopied(text);
        // Where it was, unless the first of it is still there.
        const ObjectSet objects = allObjects(copied.scenario, isPlaced);
        const auto covers = [&](ObjectId object) {
            return handlesOf(draft.scenario, object) == handlesOf(copied.scenario, *objects.begin());
        };
        if (!objects.empty() &&
            std::ranges::any_of(allObjects(draft.scenario, objects.begin()->kind), covers)) {
            pasteBeside(draft, copied, bench.toolbox.options().snap);
        } else {
            paste(draft, copied);
        }
    });
}

/// Makes an action's keys work only in the viewport and in these panels, so that other panels keep their own.
void confineKeys(Shell& shell, QAction& action, std::initializer_list<QWidget*> panels) {
    action.setShortcutContext(Qt::WidgetWithChildrenShortcut);
    shell.window.centralWidget()->addAction(&action);
    for (QWidget* panel : panels) {
        panel->addAction(&action);
    }
}

/// Returns those that a list's context menu offers.
QList<QAction*> addClipboardActions(Shell& shell) {
    Workbench& bench = shell.bench;
    const auto copy = [&bench](const ObjectSet& objects) {
        QGuiApplication::clipboard()->setMimeData(
            new CopiedMimeData(copyObjects(bench.document.scenario(), objects)));
    };
    QAction* cutAction =
        addSelectionAction(shell, {Menu::Edit, "cut", "Cu&t", "Ctrl+X", "Copy the selection, and delete it"},
                           [&shell, copy](const ObjectSet& objects) {
                               copy(objects);
                               deleteObjects(shell, objects);
                           });
    QAction* copyAction = addSelectionAction(
        shell, {Menu::Edit, "copy", "&Copy", "Ctrl+C", "Copy the selection, for this scenario or another"},
        copy);
    QAction* pasteAction = shell.addAction(
        {Menu::Edit, "paste", "&Paste", "Ctrl+V", "Add what was copied, with the archetypes that it needs"},
        [&bench] { pasteClipboard(bench); });
    QAction* deleteAction = addSelectionAction(
        shell, {Menu::Edit, "delete", "&Delete", "Del", "Delete the selection, and what depends on it"},
        [&shell](const ObjectSet& objects) { deleteObjects(shell, objects); });
    for (QAction* action : {cutAction, copyAction, pasteAction, deleteAction}) {
        confineKeys(shell, *action, {shell.controls.outliner, shell.controls.archetypes});
    }
    QAction* duplicateAction = addSelectionAction(
        shell, {Menu::Edit, "duplicate", "D&uplicate", "Ctrl+D", "Add a copy of the selection beside it"},
        [&bench](const ObjectSet& objects) {
            bench.document.tryEdit(titleFor("Duplicate %1", objects), [&](Draft& draft) {
                pasteBeside(draft, copyObjects(draft.scenario, objects), bench.toolbox.options().snap);
            });
        });
    QAction* renameAction = addSelectionAction(
        shell,
        {Menu::Edit, "rename", "Re&name", "F2", "Name the selected object or group, or the agents' squad"},
        [&shell](const ObjectSet& objects) {
            if (shell.controls.outliner->editName()) {
                return;
            }
            PropertiesPanel& properties = shell.reveal(shell.controls.properties);
            properties.showField(objects, "squad");
            properties.editName();
        });
    shell.addSeparator(Menu::Edit);
    return {renameAction, duplicateAction, copyAction, pasteAction, deleteAction};
}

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

void addScriptActions(Shell& shell) {
    Workbench& bench = shell.bench;
    const auto now = [&bench] {
        return roundToMillimetre(static_cast<double>(bench.run.playhead()) / bench.run.tickRate());
    };
    shell.addAction(
        {Menu::Add, "victory", "&Victory conditions", "", "Let each team win when its enemy has fallen"},
        [&bench] { bench.document.tryEdit(QObject::tr("Add victory conditions"), addVictoryConditions); });
    shell.addAction({Menu::Add, "hold", "Order to &hold", "",
                     "Have the selected agents stand and fight from the tick on show"},
                    [&bench, now] {
                        bench.document.tryEdit(QObject::tr("Give an order"), [&](Draft& draft) {
                            orderSelected(draft, {.kind = OrderKind::Hold, .when = {now()}});
                        });
                    });
    shell.addAction({Menu::Add, "open_gate", "Order to open or shut a &gate", "",
                     "Open or shut the selected gate at the tick on show"},
                    [&bench, now] {
                        bench.document.tryEdit(QObject::tr("Add a gate's order"), [&](Draft& draft) {
                            const std::span<const ObjectId> gates =
                                bench.document.selection().ofKind(ObjectKind::Gate);
                            if (gates.empty()) {
                                throw InputError({}, {}, "select a gate first");
                            }
                            for (const ObjectId object : gates) {
                                const GateSpec& gate = draft.scenario.map.gates[object.index];
                                addObject(draft, ObjectKind::Order, draft.scenario.orders,
                                          {.kind = gate.open ? OrderKind::ShutGate : OrderKind::OpenGate,
                                           .gate = gate.name,
                                           .when = {now()}});
                            }
                        });
                    });
    shell.addAction({Menu::Add, "expectation", "&Expectation", "",
                     "State what must happen in this battle, for `muster check` to hold it to"},
                    [&bench] {
                        bench.document.tryEdit(QObject::tr("Add an expectation"), [](Draft& draft) {
                            addObject(draft, ObjectKind::Expectation, draft.scenario.expect,
                                      {.kind = ExpectationKind::NoIncident});
                        });
                    });
    shell.addSeparator(Menu::Add);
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
    addScriptActions(shell);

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
