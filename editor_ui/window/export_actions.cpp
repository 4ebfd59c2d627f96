// The actions that export the battle, and the targets that they remember.
#include "editor_ui/document/folders.h"
#include "editor_ui/document/qt_strings.h"
#include "editor_ui/panels/controls.h"
#include "editor_ui/panels/export_dialog.h"
#include "editor_ui/window/features.h"

#include <QSettings>

namespace muster::editor {
namespace {

/// The targets that the open scenario was last exported to.
class ExportMemory : public QObject {
public:
    explicit ExportMemory(Shell& shell) : QObject(&shell.window), document_(&shell.bench.document) {
        connect(document_, &Document::replaced, this, [this] { unsaved_.clear(); });
    }

    std::vector<ExportJob> recall() const {
        if (!document_->origin().writable) {
            return unsaved_;
        }
        std::vector<ExportJob> jobs;
        for (const ExportTarget target : enumValues<ExportTarget>) {
            if (const QString out = QSettings().value(keyOf(target)).toString(); !out.isEmpty()) {
                jobs.push_back({target, toPath(out)});
            }
        }
        return jobs;
    }

    void keep(const std::vector<ExportJob>& jobs) {
        if (!document_->origin().writable) {
            unsaved_ = jobs;
            return;
        }
        QSettings settings;
        for (const ExportTarget target : enumValues<ExportTarget>) {
            const auto job = std::ranges::find(jobs, target, &ExportJob::target);
            job == jobs.end() ? settings.remove(keyOf(target))
                              : settings.setValue(keyOf(target), fromPath(job->out));
        }
    }

private:
    QString keyOf(ExportTarget target) const {
        return "exports/" + fromPath(document_->origin().file).toUtf8().toPercentEncoding() + '/' +
               toQString(enumName(target));
    }

    const Document* document_;
    /// All new scenarios share a name, so one with no file of its own is remembered only while it is open.
    std::vector<ExportJob> unsaved_;
};

/// The edit that was still being typed may have changed the map.
void exportIfBaked(Shell& shell, const std::vector<ExportJob>& jobs) {
    Workbench& bench = shell.bench;
    if (bench.document.isBaked()) {
        bench.storage.exportTo(jobs);
    } else {
        shell.showStatus(QObject::tr("Not exported: the map is being baked. Try again when it is done."));
    }
}

void chooseAndExport(Shell& shell, ExportMemory& memory) {
    const Document& document = shell.bench.document;
    finishTyping();
    shell.bench.playback.setPlaying(false);
    const std::filesystem::path file = document.origin().file;
    const std::filesystem::path folder =
        folderToOffer(document.origin().writable ? file.parent_path() : std::filesystem::current_path());
    ExportDialog dialog(shell.window, document.battle(), folder / file.stem(), memory.recall());
    if (dialog.exec() == QDialog::Accepted) {
        memory.keep(dialog.jobs());
        exportIfBaked(shell, dialog.jobs());
    }
}

} // namespace

void addExporting(Shell& shell) {
    auto* memory = new ExportMemory(shell);
    shell.addAction({Menu::File, "export", "&Export…", "Ctrl+Shift+E",
                     "Write the battle for a game or an engine", Needs::Battle},
                    [&shell, memory] { chooseAndExport(shell, *memory); });
    shell.addAction({Menu::File, "export_again", "Export a&gain", "Ctrl+E",
                     "Write the targets of this scenario's last export", Needs::Battle},
                    [&shell, memory] {
                        finishTyping();
                        const std::vector<ExportJob> jobs = memory->recall();
                        jobs.empty() ? chooseAndExport(shell, *memory) : exportIfBaked(shell, jobs);
                    });
}

} // namespace muster::editor
