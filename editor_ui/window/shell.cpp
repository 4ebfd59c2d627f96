#include "editor_ui/window/shell.h"

#include "editor_ui/panels/icons.h"
#include "editor_ui/panels/text.h"

#include <QFile>
#include <QMenuBar>
#include <QStatusBar>

namespace muster::editor {

Shell::Shell(QMainWindow& mainWindow, Workbench& workbench, Notice& strip, Viewport& centre)
    : window(mainWindow),
      bench(workbench),
      notice(strip),
      viewport(centre),
      files(workbench, mainWindow, strip),
      layouts(mainWindow) {
    for (const Menu which : enumValues<Menu>) {
        menus_[which] = window.menuBar()->addMenu(toQString(enumName(which)));
    }
}

QAction* Shell::addAction(const ActionSpec& spec, std::function<void()> perform) {
    auto* action = new QAction(QAction::tr(spec.title), &window);
    if (QFile::exists(QString(":/icons/%1.svg").arg(spec.name))) {
        action->setIcon(icon(spec.name));
    }
    action->setObjectName(spec.name);
    action->setShortcuts(QKeySequence::listFromString(spec.keys));
    action->setStatusTip(QAction::tr(spec.help));
    const QString keys = action->shortcut().toString(QKeySequence::NativeText);
    action->setToolTip(plainToolTip(action->iconText() + (keys.isEmpty() ? "" : "  (" + keys + ")") + '\n' +
                                    action->statusTip()));
    QObject::connect(action, &QAction::triggered, &window, std::move(perform));
    if (spec.needs != Needs::Nothing) {
        const auto refresh = [action, needs = spec.needs, &document = bench.document] {
            action->setEnabled(needs == Needs::Battle ? document.isBaked() : document.isOpen());
        };
        QObject::connect(&bench.document, &Document::bakeChanged, action, refresh);
        refresh();
    }
    menu(spec.menu).addAction(action);
    return action;
}

void Shell::addSeparator(Menu which) const {
    menu(which).addSeparator();
}

void Shell::showStatus(const QString& message) const {
    constexpr int milliseconds = 6'000;
    window.statusBar()->showMessage(message, milliseconds);
}

} // namespace muster::editor
