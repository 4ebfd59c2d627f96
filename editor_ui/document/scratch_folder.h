// A folder for what the editor keeps on disk only while it runs: histories, and what a live game has sent.
#pragma once

#include <QLockFile>
#include <QTemporaryDir>

#include <filesystem>

namespace muster::editor {

/// The folder is deleted with this object. One that is left behind, by a crash or because Windows kept a file
/// that was still open, is deleted when the next is made.
class ScratchFolder {
public:
    ScratchFolder();

    /// Empty if no folder could be made.
    std::filesystem::path path() const;

private:
    QTemporaryDir folder_;
    QLockFile lock_;
};

} // namespace muster::editor
