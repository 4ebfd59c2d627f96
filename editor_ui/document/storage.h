// Opens battles into the document and exports packs from it, on a worker thread.
#pragma once

#include "editor_ui/document/document.h"
#include "editor_ui/document/worker.h"

namespace muster::editor {

class Storage : public QObject {
    Q_OBJECT

public:
    explicit Storage(Document& document);

    /// The document changes only if the file opens.
    void open(const Origin& origin);
    void exportPack(const std::filesystem::path& file);

    const std::optional<Activity>& activity() const { return worker_.activity(); }
    void cancel() { worker_.cancel(); }

Q_SIGNALS:
    void opened(const muster::Problems& warnings);
    void exported(const QString& fileName);
    void failed(const QString& title, const muster::Problems& problems);
    void activityChanged();

private:
    Document* document_;
    QString failureTitle_;
    Worker worker_;
};

/// The last part of a path.
QString fileNameOf(const std::filesystem::path& file);

} // namespace muster::editor
