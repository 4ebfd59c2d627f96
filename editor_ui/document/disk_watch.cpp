#include "editor_ui/document/disk_watch.h"

#include <QFileInfo>

namespace muster::editor {

DiskWatch::DiskWatch(const Document& document) : document_(&document) {
    calm_.setSingleShot(true);
    calm_.setInterval(std::chrono::milliseconds(300));
    connect(&document, &Document::replaced, this, &DiskWatch::watch);
    connect(&document, &Document::saved, this, &DiskWatch::watch);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, &calm_, qOverload<>(&QTimer::start));
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, &calm_, qOverload<>(&QTimer::start));
    connect(&calm_, &QTimer::timeout, this, &DiskWatch::look);
}

DiskWatch::Stamp DiskWatch::stampNow() const {
    const QFileInfo info(file_);
    return {info.lastModified(), info.size()};
}

void DiskWatch::watch() {
    for (const QString& path : watcher_.files() + watcher_.directories()) {
        watcher_.removePath(path);
    }
    file_ = document_->origin().writable ? QString::fromStdString(document_->origin().file) : QString();
    known_ = stampNow();
    if (QFileInfo::exists(file_)) {
        // The folder too, since a program that saves atomically puts another file in this one's place.
        watcher_.addPaths({file_, QFileInfo(file_).absolutePath()});
    }
}

void DiskWatch::look() {
    if (QFileInfo::exists(file_) && stampNow() != known_) {
        watch();
        Q_EMIT changedOnDisk();
    }
}

} // namespace muster::editor
