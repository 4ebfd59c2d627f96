#include "editor_ui/document/scratch_folder.h"

#include <QDir>
#include <QStandardPaths>

namespace muster::editor {
namespace {

constexpr auto lockName = "lock";
/// A folder with no lock may be that of an editor which is just starting.
constexpr qint64 startingSeconds = 60;

/// In the cache, since the temporary folder is often held in memory.
QDir scratchRoot() {
    const QDir root(QStandardPaths::writableLocation(QStandardPaths::CacheLocation) + "/history");
    root.mkpath(".");
    return root;
}

bool isAbandoned(const QFileInfo& folder) {
    QLockFile lock(QDir(folder.filePath()).filePath(lockName));
    // A lock goes stale when its process has gone, and never by its age.
    lock.setStaleLockTime(0);
    const bool isStarting = !QFile::exists(lock.fileName()) &&
                            folder.lastModified().secsTo(QDateTime::currentDateTime()) < startingSeconds;
    return !isStarting && lock.tryLock(0);
}

} // namespace

ScratchFolder::ScratchFolder()
    : folder_(scratchRoot().filePath("XXXXXX")),
      lock_(folder_.isValid() ? folder_.filePath(lockName) : QString()) {
    if (!folder_.isValid() || !lock_.tryLock(0)) {
        return;
    }
    for (const QFileInfo& other :
         scratchRoot().entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot | QDir::NoSymLinks)) {
        if (other != QFileInfo(folder_.path()) && isAbandoned(other)) {
            QDir(other.filePath()).removeRecursively();
        }
    }
}

std::filesystem::path ScratchFolder::path() const {
    return lock_.isLocked() ? QDir(folder_.path()).filesystemPath() : std::filesystem::path();
}

} // namespace muster::editor
