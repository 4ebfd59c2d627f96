// The library of archetypes and the balance table, with their actions.
#include "core/authoring/copied_objects.h"
#include "core/base/files.h"
#include "core/base/utf8.h"
#include "core/scenario/scenario_file.h"
#include "editor_ui/document/folders.h"
#include "editor_ui/document/qt_strings.h"
#include "editor_ui/panels/archetype_library.h"
#include "editor_ui/panels/balance_panel.h"
#include "editor_ui/panels/icons.h"
#include "editor_ui/window/features.h"

#include <QMenu>

namespace muster::editor {
namespace {

void addPresets(QMenu& menu, Document& document) {
    const auto presets =
        std::make_shared<const Scenario>(loadScenario(samplesFolder() / "library/presets.json"));
    for (const ObjectId object : allObjects(*presets, ObjectKind::Archetype)) {
        const Archetype& preset = presets->archetypes[object.index];
        menu.addAction(icon(preset), toQString(preset.name),
                       [&document, presets, object, name = toQString(preset.name)] {
                           document.tryEdit(QObject::tr("Add %1").arg(name), [&](Draft& draft) {
                               paste(draft, copyObjects(*presets, object));
                           });
                       });
    }
}

void addChildArchetypes(Draft& draft) {
    std::vector<Archetype>& archetypes = draft.scenario.archetypes;
    const ObjectSet parents = archetypesOf(draft.scenario, draft.selected);
    if (parents.empty()) {
        throw InputError({}, {}, "select the archetype to inherit from first");
    }
    for (const ObjectId parent : parents) {
        Archetype child = archetypes[parent.index];
        child.name = freshName(child.name, namesOf(archetypes));
        child.parent = static_cast<ArchetypeId>(parent.index);
        child.pinned.clear();
        addObject(draft, ObjectKind::Archetype, archetypes, std::move(child));
    }
}

/// Asks for a file, and writes `text` of its path there.
void saveTextFile(Shell& shell, const QString& title, const QString& filter, const QString& suffix,
                  const std::function<std::string(const std::filesystem::path&)>& text) {
    try {
        if (const auto file = shell.files.ask(title, QFileDialog::AcceptSave, filter, suffix)) {
            shell.bench.document.guard().claim(*file);
            writeFile(*file, text(*file));
            shell.showStatus(QObject::tr("Wrote %1").arg(fileNameOf(*file)));
        }
    } catch (const InputError& error) {
        shell.notice.report(title, error.problems());
    }
}

void addLibrary(Shell& shell) {
    Document& document = shell.bench.document;
    QAction* add = shell.addAction({Menu::Add, "add", "Add &archetype", "",
                                    "Add a unit type from the presets, a blank one, or another scenario's"},
                                   [] {});
    auto* menu = new QMenu(&shell.window);
    add->setMenu(menu);
    try {
        addPresets(*menu, document);
    } catch (const InputError&) {
        menu->addAction(QObject::tr("The presets are not installed"))->setEnabled(false);
    }
    menu->addSeparator();
    menu->addAction(QObject::tr("Blank"), [&document] {
        document.tryEdit(QObject::tr("Add an archetype"), [](Draft& draft) {
            addObject(draft, ObjectKind::Archetype, draft.scenario.archetypes, {}).name =
                freshName("unit", namesOf(draft.scenario.archetypes));
        });
    });
    menu->addAction(QObject::tr("From another scenario…"), [&shell, &document] {
        if (const auto file = shell.files.ask(QObject::tr("Import archetypes"), QFileDialog::AcceptOpen,
                                              QObject::tr("Scenarios (*.json)"), {})) {
            document.tryEdit(QObject::tr("Import archetypes"),
                             [&](Draft& draft) { importArchetypes(draft, loadScenario(*file)); });
        }
    });
    QAction* inherit = shell.addAction(
        {Menu::Add, "inherit", "C&hild of the archetype", "",
         "Add an archetype that inherits the selected one's fields"},
        [&document] { document.tryEdit(QObject::tr("Add a child archetype"), addChildArchetypes); });
    QAction* share = shell.addAction(
        {Menu::File, "share", "Export a&rchetypes…", "",
         "Write the selected archetypes, or all, to a file that other scenarios can import"},
        [&shell, &document] {
            const Scenario& scenario = document.scenario();
            const ObjectSet chosen = archetypesOf(scenario, document.selection());
            saveTextFile(shell, QObject::tr("Export archetypes"), QObject::tr("Scenarios (*.json)"),
                         "archetypes.json", [&](const auto& file) {
                             return formatCopied(
                                 copyObjects(scenario, chosen.empty()
                                                           ? allObjects(scenario, ObjectKind::Archetype)
                                                           : chosen),
                                 file);
                         });
        });
    shell.controls.archetypes = new ArchetypeLibrary(document, {add, inherit, share});
    shell.addPanel({"archetypes", "Archetypes", DockArea::LowerLeft}, shell.controls.archetypes);
}

void addBalanceTable(Shell& shell) {
    const QString filter = QObject::tr("Tables (*.csv *.tsv *.txt)");
    QAction* in = shell.addAction(
        {Menu::File, "table", "Import &table…", "", "Set the archetypes' fields from a CSV file"},
        [&shell, filter] {
            if (const auto file =
                    shell.files.ask(QObject::tr("Import table"), QFileDialog::AcceptOpen, filter, {})) {
                shell.reveal(shell.controls.balance).importFile(*file);
            }
        });
    QAction* out = shell.addAction(
        {Menu::File, "export_table", "Export ta&ble…", "", "Write every archetype's fields as CSV"},
        [&shell, filter] {
            // Without the mark, a spreadsheet takes the file for another encoding.
            saveTextFile(shell, QObject::tr("Export table"), filter, "csv", [&](const auto& /*file*/) {
                return std::string(byteOrderMark) +
                       formatTable(shell.bench.document.scenario(), shell.bench.document.origin().file);
            });
        });
    shell.controls.balance = new BalancePanel(shell.bench.document, {in, out});
    shell.addPanel({"balance", "Balance table", DockArea::Drawer, Opens::OnRequest, "F5"},
                   shell.controls.balance);
}

} // namespace

void addArchetypeEditing(Shell& shell) {
    addLibrary(shell);
    addBalanceTable(shell);
}

} // namespace muster::editor
