// Notices that some file of a set may have changed, however another program saves it.
#pragma once

#include <QFileSystemWatcher>
#include <QTimer>

#include <filesystem>
#include <span>

namespace muster::editor {

class FileWatcher : public QObject {
    Q_OBJECT

public:
    FileWatcher();

    /// Replaces the set. Call it again after a change, since a file that was replaced is no longer watched.
    void watch(std::span<const std::filesystem::path> files);

Q_SIGNALS:
    /// A change to any other file in the same folders counts too.
    void changed();

private:
    QFileSystemWatcher watcher_;
    /// Lets the other program finish writing.
    QTimer debounce_;
};

} // namespace muster::editor
