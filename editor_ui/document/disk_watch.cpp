#include "editor_ui/document/disk_watch.h"

#include "core/bake/map_files.h"

#include <QFileInfo>
#include <map>
#include <ranges>
#include <utility>

namespace muster::editor {

DiskWatch::DiskWatch(const Document& document) : document_(&document) {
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
    connect(&watcher_, &FileWatcher::changed, this, &DiskWatch::checkFiles);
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

    const auto files = std::views::keys(known_);
    watcher_.watch(std::vector<std::filesystem::path>(files.begin(), files.end()));
}

void DiskWatch::checkFiles() {
    for (auto& [file, stamp] : known_) {
        if (QFileInfo(file).exists() && std::exchange(stamp, stampOf(file)) != stampOf(file)) {
            namedFiles_.clear(); // It may name other buffers now.
            if (file == document_->origin().file) {
                Q_EMIT changedOnDisk();
            } else {
                Q_EMIT mapFileChanged(file);
            }
        }
    }
    watch();
}

} // namespace muster::editor
