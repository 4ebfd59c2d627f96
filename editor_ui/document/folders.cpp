#include "editor_ui/document/folders.h"

#include <QCoreApplication>
#include <QDir>
#include <QStandardPaths>

namespace muster::editor {
namespace {

/// With links followed, and a slash at the end.
QString realFolderOf(const QDir& folder) {
    return (folder.exists() ? folder.canonicalPath() : folder.absolutePath()) + '/';
}

bool isInInstallation(const QDir& folder) {
    const QString real = realFolderOf(folder);
    const QString programs = QCoreApplication::applicationDirPath();
    // The prefix may be a home folder, so only Muster's own parts of it count with all that they hold.
    if (real == realFolderOf(QDir(programs + "/.."))) {
        return real != realFolderOf(QDir::home());
    }
    return real.startsWith(realFolderOf(QDir(programs))) ||
           real.startsWith(realFolderOf(QDir(samplesFolder()))) ||
           real.startsWith(realFolderOf(QDir(samplesFolder().parent_path())));
}

} // namespace

std::filesystem::path samplesFolder() {
    return QDir(QCoreApplication::applicationDirPath() + "/../share/muster/scenarios")
        .filesystemAbsolutePath();
}

std::filesystem::path folderToOffer(const std::filesystem::path& wanted) {
    const QDir documents(QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation));
    for (const QDir& folder : {QDir(wanted), QDir::current(), documents}) {
        if (folder.exists() && !isInInstallation(folder)) {
            return folder.filesystemAbsolutePath();
        }
    }
    return QDir::home().filesystemAbsolutePath();
}

} // namespace muster::editor
