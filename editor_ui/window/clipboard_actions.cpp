#include "editor_ui/window/clipboard_actions.h"

#include "core/authoring/copied_objects.h"
#include "editor_ui/document/qt_strings.h"
#include "editor_ui/panels/archetype_library.h"
#include "editor_ui/panels/outliner.h"
#include "editor_ui/panels/properties_panel.h"
#include "editor_ui/window/selection_action.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>

namespace muster::editor {
namespace {

/// Other programs get text. Within this one the copied objects themselves are pasted, with their orders.
class CopiedMimeData final : public QMimeData {
public:
    explicit CopiedMimeData(CopiedObjects held) : copied(std::move(held)) {
        setText(toQString(formatCopied(copied)));
    }

    const CopiedObjects copied;
};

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
        // It goes where it was copied from, unless its first object is still there.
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

} // namespace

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

} // namespace muster::editor
