// Offers and warnings that protect the user's work.
#include "core/sim/overflow_watch.h"
#include "editor_ui/document/qt_strings.h"
#include "editor_ui/panels/controls.h"
#include "editor_ui/window/features.h"

#include <QMessageBox>

namespace muster::editor {

namespace {

/// Comes back to the same tick.
void reload(Workbench& bench) {
    auto* scope = new QObject(&bench.storage);
    QObject::connect(&bench.storage, &Storage::opened, scope,
                     [&bench, tick = bench.run.playhead()] { bench.run.seek(tick); });
    bench.storage.open({bench.document.origin().file});
    QObject::connect(&bench.storage, &Storage::activityChanged, scope, [&bench, scope] {
        if (!bench.storage.activity()) {
            scope->deleteLater();
        }
    });
}

/// It offers no Save, which would replace the very change that is to be loaded.
bool mayDropEdits(Shell& shell) {
    finishTyping();
    return !shell.bench.document.isModified() ||
           QMessageBox::question(&shell.window, QObject::tr("Unsaved edits"),
                                 QObject::tr("Reloading drops your unsaved edits."),
                                 QMessageBox::Discard | QMessageBox::Cancel,
                                 QMessageBox::Cancel) == QMessageBox::Discard;
}

} // namespace

bool offerRecovery(Shell& shell) {
    std::vector<RecoveryFile> recoveryFiles = Autosave::recoveryFiles();
    std::erase_if(recoveryFiles, [&](const RecoveryFile& recovery) {
        return recovery.origin.source == shell.bench.document.origin().source;
    });
    if (recoveryFiles.empty()) {
        return false;
    }
    const Origin origin = recoveryFiles.front().origin;
    shell.notice.offer(QObject::tr("Recover your edits to %1?").arg(fileNameOf(origin.file)),
                       QObject::tr("The editor stopped before they were saved. They are from %1.")
                           .arg(QLocale().toString(recoveryFiles.front().time, QLocale::ShortFormat)),
                       {{QObject::tr("Recover"),
                         [&shell, origin] {
                             if (shell.files.open(origin)) {
                                 shell.layouts.switchTo(Layout::Author);
                             }
                         }},
                        {QObject::tr("Discard"), [&shell, origin] {
                             Autosave::discard(origin);
                             offerRecovery(shell);
                         }}});
    return true;
}

void addSafeguards(Shell& shell) {
    Workbench& bench = shell.bench;
    shell.addAction({Menu::File, "recover", "Reco&ver edits", "",
                     "Look for edits that an editor had not saved when it stopped", Needs::Nothing},
                    [&shell] {
                        if (!offerRecovery(shell)) {
                            shell.showStatus(QObject::tr("There is nothing to recover."));
                        }
                    });
    QObject::connect(&bench.autosave, &Autosave::failed, &shell.window, [&shell](const Problems& problems) {
        shell.notice.report(QObject::tr("Autosave failed. Save your work."), problems);
    });
    QObject::connect(&bench.run, &RunController::frameChanged, &shell.window,
                     [&shell, watch = OverflowWatch()]() mutable {
                         if (const Problems warning = watch.takeWarning(); !warning.empty()) {
                             shell.notice.report(QObject::tr("This run may be wrong"), warning);
                         }
                     });
    QObject::connect(&bench.run, &RunController::saveSetAside, &shell.window, [&shell] {
        shell.notice.offer(QObject::tr("The run now starts at tick 0"),
                           QObject::tr("The saved state does not fit an edited scenario. Undo goes back to "
                                       "the save. To change a field and keep the state, use a fork (F7)."),
                           {});
    });
    QObject::connect(&bench.diskWatch, &DiskWatch::changedOnDisk, &shell.window, [&shell, &bench] {
        const std::filesystem::path file = bench.document.origin().file;
        const bool warns = bench.document.isModified();
        const auto reloadIfAllowed = [&shell, warns] {
            // It may have been edited since the notice was worded.
            if (warns || mayDropEdits(shell)) {
                reload(shell.bench);
            }
        };
        shell.notice.offer(
            QObject::tr("%1 has changed on disk").arg(fileNameOf(file)),
            warns
                ? QObject::tr("Reloading drops your unsaved edits, and saving replaces the other program's.")
                : QObject::tr("Reload it to see the changes."),
            {{QObject::tr("Reload"), reloadIfAllowed}});
    });
    QObject::connect(&bench.diskWatch, &DiskWatch::mapFileChanged, &shell.window,
                     [&shell, &bench](const std::filesystem::path& file) {
                         shell.notice.offer(QObject::tr("%1 has changed on disk").arg(fileNameOf(file)),
                                            QObject::tr("Reload it to bake the map again. Your edits stay."),
                                            {{QObject::tr("Reload"), [&bench] { bench.document.rebake(); }}});
                     });
}

} // namespace muster::editor
