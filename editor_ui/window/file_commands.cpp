#include "editor_ui/window/file_commands.h"

#include "editor_ui/document/folders.h"
#include "editor_ui/document/qt_strings.h"
#include "editor_ui/panels/controls.h"
#include "editor_ui/window/recent_files.h"

#include <QMessageBox>

namespace muster::editor {

FileCommands::FileCommands(Workbench& bench, QWidget& window, Notice& notice)
    : bench_(&bench), window_(&window), notice_(&notice) {
    for (const auto signal : {&Document::replaced, &Document::saved}) {
        connect(&bench.document, signal, this, [this] { addRecentFile(bench_->document.origin()); });
    }
    connect(&bench.storage, &Storage::failed, &notice, &Notice::report);
    connect(&bench.storage, &Storage::opened, &notice,
            [&notice](const Problems& warnings) { notice.report(tr("Opened, with warnings"), warnings); });
}

void FileCommands::open() {
    if (const auto file = ask(
            tr("Open"), QFileDialog::AcceptOpen,
            tr("Scenarios, packs, recordings and saves (*.json *.pack *.recording *.save);;All files (*)"),
            {})) {
        open({*file});
    }
}

bool FileCommands::open(const Origin& origin) {
    if (!mayDiscard()) {
        return false;
    }
    bench_->storage.open(origin);
    return true;
}

bool FileCommands::save() {
    const Origin origin = bench_->document.origin();
    return origin.writable ? saveTo(origin.file) : saveAs();
}

bool FileCommands::saveAs() {
    const auto file = ask(tr("Save scenario"), QFileDialog::AcceptSave, tr("Scenarios (*.json)"), "json");
    return file && saveTo(*file);
}

void FileCommands::saveTick() {
    // Taken now, since a seek that is under way goes on behind the dialog.
    const std::shared_ptr<const Frame> frame = bench_->run.frame();
    if (!frame) {
        return;
    }
    if (const auto file = ask(tr("Save tick %L1").arg(frame->tick), QFileDialog::AcceptSave,
                              tr("Saves (*.save)"), "save", QString("_%1").arg(frame->tick))) {
        bench_->storage.saveTick(*frame, *file, bench_->debugger.recordings.guard());
    }
}

bool FileCommands::mayDiscard() {
    finishTyping();
    if (!bench_->document.isModified()) {
        return true;
    }
    QMessageBox question(QMessageBox::NoIcon, tr("Unsaved edits"),
                         tr("Save your edits to %1?").arg(fileNameOf(bench_->document.origin().file)),
                         QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, window_);
    question.setTextFormat(Qt::PlainText);
    question.setDefaultButton(QMessageBox::Save);
    const int answer = question.exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

bool FileCommands::mayQuit() {
    if (bench_->storage.isWriting() || bench_->debugger.recordings.saver().activity()) {
        QMessageBox question(QMessageBox::NoIcon, tr("Still writing"),
                             tr("A file is still being written. Quit without it?"),
                             QMessageBox::Yes | QMessageBox::No, window_);
        question.setDefaultButton(QMessageBox::No);
        if (question.exec() != QMessageBox::Yes) {
            return false;
        }
    }
    return mayDiscard();
}

std::optional<std::filesystem::path> FileCommands::ask(const QString& title, QFileDialog::AcceptMode mode,
                                                       const QString& filter, const QString& suffix,
                                                       const QString& nameEnding) {
    bench_->playback.setPlaying(false);
    const QFileInfo current(bench_->document.origin().file);
    QFileDialog dialog(window_, title, QDir(folderToOffer(current.filesystemAbsolutePath())).path(), filter);
    dialog.setAcceptMode(mode);
    dialog.setDefaultSuffix(suffix);
    if (mode == QFileDialog::AcceptOpen) {
        dialog.setFileMode(QFileDialog::ExistingFile);
    } else {
        dialog.selectFile(current.completeBaseName() + nameEnding + '.' + suffix);
    }
    if (dialog.exec() != QDialog::Accepted) {
        return std::nullopt;
    }
    return QFileInfo(dialog.selectedFiles().front()).filesystemAbsoluteFilePath();
}

bool FileCommands::saveTo(const std::filesystem::path& file) {
    finishTyping();
    try {
        bench_->document.saveAs(file);
    } catch (const InputError& error) {
        notice_->report(tr("Could not save %1. Your edits are still here.").arg(fileNameOf(file)),
                        error.problems());
        return false;
    }
    notice_->hide();
    return true;
}

} // namespace muster::editor
