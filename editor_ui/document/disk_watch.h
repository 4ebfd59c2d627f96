// Notices when another program changes the open scenario's file, or one of its map's.
#pragma once

#include "editor_ui/document/document.h"
#include "editor_ui/document/file_watcher.h"

#include <QDateTime>

#include <map>

namespace muster::editor {

class DiskWatch : public QObject {
    Q_OBJECT

public:
    explicit DiskWatch(const Document& document);

Q_SIGNALS:
    void changedOnDisk();
    void mapFileChanged(const std::filesystem::path& file);

private:
    using Stamp = std::pair<QDateTime, qint64>;

    static Stamp stampOf(const std::filesystem::path& file);
    /// Follows the document's list of files. A newly listed file counts as unchanged.
    void watch();
    void checkFiles();

    const Document* document_;
    std::map<std::filesystem::path, Stamp> known_;
    /// The files that the map names, and those together with their buffers.
    std::vector<std::filesystem::path> namedFiles_;
    std::vector<std::filesystem::path> mapFiles_;
    FileWatcher watcher_;
};

} // namespace muster::editor
