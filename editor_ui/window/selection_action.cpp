#include "editor_ui/window/selection_action.h"

#include "editor_ui/document/qt_strings.h"

namespace muster::editor {
namespace {

/// Settings, the map itself and agents that a run made can be selected, but not copied or deleted.
ObjectSet listedSelection(const Document& document) {
    return existing(document.scenario(), document.selection())
        .without(allObjects(document.scenario(), std::not_fn(isListed)));
}

} // namespace

QAction* addSelectionAction(Shell& shell, const ActionSpec& spec,
                            std::function<void(const ObjectSet&)> perform) {
    const Document& document = shell.bench.document;
    QAction* action =
        shell.addAction({spec.menu, spec.name, spec.title, spec.keys, spec.help, Needs::Nothing},
                        [&document, perform = std::move(perform)] { perform(listedSelection(document)); });
    action->setEnabled(false);
    for (const auto signal : {&Document::selectionChanged, &Document::edited}) {
        QObject::connect(&document, signal, action,
                         [action, &document] { action->setEnabled(!listedSelection(document).empty()); });
    }
    return action;
}

QString titleFor(const char* verb, const ObjectSet& objects) {
    return QObject::tr(verb).arg(toQString(describeSet(objects)));
}

void confineKeys(Shell& shell, QAction& action, std::initializer_list<QWidget*> panels) {
    action.setShortcutContext(Qt::WidgetWithChildrenShortcut);
    shell.window.centralWidget()->addAction(&action);
    for (QWidget* panel : panels) {
        panel->addAction(&action);
    }
}

} // namespace muster::editor
