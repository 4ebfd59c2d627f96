// Opens battles into the document and exports packs from it, on worker threads.
#pragma once

#include "editor_ui/document/document.h"
#include "editor_ui/document/worker.h"

namespace muster::editor {

class Storage : public QObject {
    Q_OBJECT

public:
    explicit Storage(Document& document);

    /// The document changes only if the file opens. An edit in the meantime gives the opening up.
    void open(const Origin& origin);
    void exportPack(const std::filesystem::path& file);

    const std::optional<Activity>& activity() const {
        return opener_.activity() ? opener_.activity() : exporter_.activity();
    }
    void cancel() { (opener_.activity() ? opener_ : exporter_).cancel(); }

Q_SIGNALS:
    void opened(const muster::Problems& warnings);
    void exported(const QString& fileName);
    void failed(const QString& title, const muster::Problems& problems);
    void activityChanged();

private:
    Document* document_;
    QString openFailure_;
    QString exportFailure_;
    Worker opener_;
    Worker exporter_;
};

/// The last part of a path.
QString fileNameOf(const std::filesystem::path& file);

} // namespace muster::editor
