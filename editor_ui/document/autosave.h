// Keeps a copy of unsaved edits, so that the next start can recover them after a crash.
#pragma once

#include "editor_ui/document/document.h"

#include <QDateTime>
#include <QLockFile>
#include <QTimer>

namespace muster::editor {

/// What an editor that is no longer running left behind.
struct RecoveryFile {
    /// Opening this brings the edits back, under their file's name.
    Origin origin;
    QDateTime time;
};

class Autosave : public QObject {
    Q_OBJECT

public:
    /// The longest that an edit waits to be copied.
    static constexpr std::chrono::seconds delay{5};

    explicit Autosave(Document& document);
    /// Removes the copy: the user has saved the edits, or chosen to lose them.
    ~Autosave() override;

    /// The newest first. Those of editors that still run are left out.
    static std::vector<RecoveryFile> recoveryFiles();
    static void discard(const Origin& recovery);

Q_SIGNALS:
    void failed(const muster::Problems& problems);

private:
    void follow();
    void write();
    void dropRecovered();

    Document* document_;
    /// Beside it lie a note of its origin, and a lock that is held for as long as the editor runs.
    QString copy_;
    QLockFile lock_;
    /// The recovery file that was opened. It is deleted once its edits are saved elsewhere or discarded.
    std::optional<Origin> recovered_;
    QTimer timer_;
    /// Ended first, so that no write outlives the removal of the copy.
    std::optional<Worker> worker_;
};

} // namespace muster::editor
