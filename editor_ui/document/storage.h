// Opens battles into the document, and writes exports and saves, on worker threads.
#pragma once

#include "core/export/exports.h"
#include "editor_ui/document/document.h"
#include "editor_ui/document/frame.h"
#include "editor_ui/document/worker.h"

namespace muster::editor {

struct ExportJob {
    ExportTarget target{};
    std::filesystem::path out;
};

class Storage : public QObject {
    Q_OBJECT

public:
    explicit Storage(Document& document);

    /// The document changes only if the file opens. An edit in the meantime gives the opening up.
    void open(const Origin& origin);
    /// Writes nothing unless every target can be built, and each has a place of its own.
    void exportTo(const std::vector<ExportJob>& jobs);
    /// Writes the frame's exact state as a save, unless `guard` protects that file.
    void saveTick(const Frame& frame, const std::filesystem::path& file, FileGuard guard);

    const std::optional<Activity>& activity() const;
    bool isWriting() const { return exporter_.activity() || saver_.activity(); }
    /// Cancels the job that `activity` reports.
    void cancel();

Q_SIGNALS:
    void opened(const muster::Problems& warnings);
    void exported(const QString& fileNames);
    void tickSaved(muster::Tick tick, const QString& fileName);
    void failed(const QString& title, const muster::Problems& problems);
    void activityChanged();

private:
    Document* document_;
    QString openFailure_;
    Worker opener_;
    Worker exporter_;
    Worker saver_;
};

/// Why an edit cancels the opening of a file or a game.
Problems editedWhileOpening();

/// Why a file is refused while another of its kind, such as "another save", is under way.
Problems stillWriting(const std::string& what);

} // namespace muster::editor
