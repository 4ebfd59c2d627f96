// The actions that start, open and save a document.
#include "editor_ui/document/folders.h"
#include "editor_ui/document/qt_strings.h"
#include "editor_ui/window/actions.h"
#include "editor_ui/window/recent_files.h"

#include <QDir>
#include <QMenu>

namespace muster::editor {
namespace {

/// An entry for each scenario in `folder`.
void listScenarios(QMenu& menu, const std::filesystem::path& folder,
                   const std::function<void(const std::filesystem::path&)>& take) {
    for (const QFileInfo& file : QDir(folder).entryInfoList({"*.json"}, QDir::Files, QDir::Name)) {
        QString title = file.completeBaseName().replace('_', ' ');
        menu.addAction(title.replace(0, 1, title.front().toUpper()),
                       [take, file] { take(file.filesystemAbsoluteFilePath()); });
    }
    menu.setDisabled(menu.isEmpty());
}

QAction* addNewActions(Shell& shell) {
    const std::filesystem::path templates = samplesFolder() / "templates";
    const auto start = [&shell](const std::filesystem::path& from) {
        if (shell.files.open(
                {.file = std::filesystem::absolute("untitled.json"), .writable = false, .source = from})) {
            shell.layouts.switchTo(Layout::Author);
        }
    };
    QAction* blank = shell.addAction(
        {Menu::File, "new", "&New", "Ctrl+N", "Start a battle on an empty field", Needs::Nothing},
        [=] { start(templates / "empty_field.json"); });
    listScenarios(*shell.menu(Menu::File).addMenu(QMenu::tr("New from a temp&late")), templates, start);
    return blank;
}

void addRecentFiles(Shell& shell) {
    QMenu* menu = shell.menu(Menu::File).addMenu(QMenu::tr("Open r&ecent"));
    menu->setObjectName("recent");
    const auto fill = [menu, &files = shell.files] {
        menu->clear();
        for (const QString& file : recentFiles()) {
            menu->addAction(QString(file).replace('&', "&&"), [&files, file] { files.open({toPath(file)}); });
        }
        menu->setDisabled(menu->isEmpty());
    };
    // Queued, since an entry of this menu may be the cause.
    for (const auto signal : {&Document::replaced, &Document::saved}) {
        QObject::connect(&shell.bench.document, signal, menu, fill, Qt::QueuedConnection);
    }
    fill();
}

} // namespace

ActionList addFileActions(Shell& shell) {
    FileCommands& files = shell.files;
    QAction* blank = addNewActions(shell);
    QAction* open = shell.addAction({Menu::File, "open", "&Open…", "Ctrl+O",
                                     "Open a scenario, a pack, a recording or a save", Needs::Nothing},
                                    [&files] { files.open(); });
    addRecentFiles(shell);
    listScenarios(
        *shell.menu(Menu::File).addMenu(QMenu::tr("Open sa&mple")), samplesFolder(),
        [&files](const std::filesystem::path& sample) { files.open({.file = sample, .writable = false}); });
    shell.addSeparator(Menu::File);
    QAction* save = shell.addAction({Menu::File, "save", "&Save", "Ctrl+S", "Save the scenario"},
                                    [&files] { files.save(); });
    shell.addAction(
        {Menu::File, "save_as", "Save &as…", "Ctrl+Shift+S", "Save the scenario under another name"},
        [&files] { files.saveAs(); });
    shell.addAction({Menu::File, "save_tick", "Save this tic&k…", "Ctrl+Alt+S",
                     "Write the state on show as a save, from which the battle can go on", Needs::Battle},
                    [&files] { files.saveTick(); });
    shell.addSeparator(Menu::File);
    return {blank, open, save};
}

} // namespace muster::editor
