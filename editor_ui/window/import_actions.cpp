// Importing a map's files, and taking files that are dropped on the window.
#include "core/open/open_battle.h"
#include "editor_ui/document/qt_strings.h"
#include "editor_ui/panels/balance_panel.h"
#include "editor_ui/panels/import_dialog.h"
#include "editor_ui/viewport/viewport.h"
#include "editor_ui/window/features.h"

#include <QDropEvent>
#include <QMimeData>
#include <QTimer>

namespace muster::editor {
namespace {

void importMapFile(Shell& shell, const MapSource& source) {
    Workbench& bench = shell.bench;
    ImportDialog dialog(shell.window, source, !bench.document.scenario().map.hasGroundSource());
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    bench.document.tryEdit(dialog.windowTitle(), [&](Draft& draft) { importSource(draft, dialog.source()); });
    if (!bench.document.isBaked()) {
        QObject::connect(&bench.document, &Document::battleChanged, &bench.view, &View::expectAnotherMap,
                         Qt::SingleShotConnection);
    }
}

/// A pack, a recording or a save is known by its content, and opened. Otherwise the extension decides: a
/// map's file is imported, a table is applied, and anything else is opened.
void takeFile(Shell& shell, const std::filesystem::path& file) {
    const bool mayImport = shell.bench.document.isOpen() && !holdsBakedMap(file);
    if (const std::optional<MapSource> source = sourceFor(file); source && mayImport) {
        importMapFile(shell, *source);
    } else if (mayImport &&
               QStringList{"csv", "tsv"}.contains(QFileInfo(file).suffix(), Qt::CaseInsensitive)) {
        shell.reveal(shell.controls.balance).importFile(file);
    } else {
        shell.files.open({file});
    }
}

class DropCatcher final : public QObject {
public:
    explicit DropCatcher(Shell& shell) : QObject(&shell.window), shell_(&shell) {}

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        auto* drop = dynamic_cast<QDropEvent*>(event);
        if (drop == nullptr || !drop->mimeData()->urls().value(0).isLocalFile()) {
            return false;
        }
        drop->setDropAction(Qt::CopyAction);
        drop->accept();
        if (event->type() == QEvent::Drop) {
            // A dialog inside the drop would hold up the program that it came from.
            QTimer::singleShot(0, this, [this, urls = drop->mimeData()->urls()] {
                for (const QUrl& url : urls) {
                    takeFile(*shell_, toPath(url.toLocalFile()));
                }
            });
        }
        return true;
    }

private:
    Shell* shell_;
};

} // namespace

void addImporting(Shell& shell) {
    shell.addAction(
        {Menu::File, "mesh", "&Import map…", "Ctrl+I", "Take the ground from a mesh, a heightmap or a grid"},
        [&shell] {
            if (const auto file = shell.files.ask(
                    QObject::tr("Import map"), QFileDialog::AcceptOpen,
                    QObject::tr("Meshes, heightmaps and grids (%1)").arg(mapFilePatterns()), {})) {
                takeFile(shell, *file);
            }
        });
    shell.addAction({Menu::File, "rebake", "Read the map's &files again", "",
                     "Bake the map again, after its files have changed or come back"},
                    [&shell] { shell.bench.document.rebake(); });
    auto* catcher = new DropCatcher(shell);
    shell.window.setAcceptDrops(true);
    shell.window.installEventFilter(catcher);
    shell.viewport.surface().installEventFilter(catcher);
}

} // namespace muster::editor
