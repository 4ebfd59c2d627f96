#include "editor_ui/document/disk_watch.h"

#include "core/bake/map_files.h"

#include <QFileInfo>
#include <map>
#include <utility>

namespace muster::editor {

DiskWatch::DiskWatch(const Document& document) : document_(&document) {
    debounce_.setSingleShot(true);
    debounce_.setInterval(std::chrono::milliseconds(300));
    connect(&document, &Document::replaced, this, [this] {
        known_.clear();
        namedFiles_.clear();
        watch();
    });
    connect(&document, &Document::saved, this, [this] {
        known_.erase(document_->origin().file);
        watch();
    });
    connect(&document, &Document::edited, this, &DiskWatch::watch);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, &debounce_, qOverload<>(&QTimer::start));
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, &debounce_, qOverload<>(&QTimer::start));
    connect(&debounce_, &QTimer::timeout, this, &DiskWatch::look);
}

DiskWatch::Stamp DiskWatch::stampOf(const std::filesystem::path& file) {
    const QFileInfo info(file);
    return {info.lastModified(), info.size()};
}

void DiskWatch::watch() {
    std::map<std::filesystem::path, Stamp> wanted;
    const auto want = [&](const std::filesystem::path& file) {
        wanted[file] = known_.contains(file) ? known_[file] : stampOf(file);
    };
    if (document_->origin().writable) {
        want(document_->origin().file);
    }
    // Finding a glTF's buffers means reading it, which is too slow for every edit.
    const MapSpec& map = document_->scenario().map;
    if (const std::vector named = filesNamedBy(map); named != namedFiles_ || named.empty()) {
        namedFiles_ = named;
        mapFiles_ = filesReadBy(map);
    }
    std::ranges::for_each(mapFiles_, want);
    known_ = std::move(wanted);

    for (const QString& path : watcher_.files() + watcher_.directories()) {
        watcher_.removePath(path);
    }
    for (const auto& [file, stamp] : known_) {
        // The folder too, since a program that saves atomically puts another file in this one's place.
        if (const QFileInfo info(file); !file.empty()) {
            watcher_.addPaths({info.filePath(), info.absolutePath()});
        }
    }
}

void DiskWatch::look() {
    for (auto& [file, stamp] : known_) {
        if (QFileInfo(file).exists() && std::exchange(stamp, stampOf(file)) != stampOf(file)) {
            namedFiles_.clear(); // It may name other buffers now.
            file == document_->origin().file ? Q_EMIT changedOnDisk() : Q_EMIT mapFileChanged(file);
        }
    }
    watch();
}

} // namespace muster::editor
