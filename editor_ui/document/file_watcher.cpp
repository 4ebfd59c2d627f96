#include "editor_ui/document/file_watcher.h"

#include <QFileInfo>

namespace muster::editor {

FileWatcher::FileWatcher() {
    debounce_.setSingleShot(true);
    debounce_.setInterval(std::chrono::milliseconds(300));
    connect(&watcher_, &QFileSystemWatcher::fileChanged, &debounce_, qOverload<>(&QTimer::start));
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, &debounce_, qOverload<>(&QTimer::start));
    connect(&debounce_, &QTimer::timeout, this, &FileWatcher::changed);
}

void FileWatcher::watch(std::span<const std::filesystem::path> files) {
    for (const QString& path : watcher_.files() + watcher_.directories()) {
        watcher_.removePath(path);
    }
    for (const std::filesystem::path& file : files) {
        // The folder too, since a program that saves atomically puts another file in this one's place.
        const QFileInfo info(file);
        for (const QString& path : {info.filePath(), info.absolutePath()}) {
            if (!file.empty() && QFileInfo::exists(path)) {
                watcher_.addPath(path);
            }
        }
    }
}

} // namespace muster::editor
