// Keeps a copy of unsaved edits where the next start will find it, should this one end without a goodbye.
#pragma once

#include "editor_ui/document/document.h"

#include <QDateTime>
#include <QLockFile>
#include <QTimer>

namespace muster::editor {

/// What an editor that is no longer running left behind.
struct Leftover {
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
    static std::vector<Leftover> leftovers();
    static void discard(const Origin& leftover);

Q_SIGNALS:
    void written();
    void failed(const muster::Problems& problems);

private:
    void follow();
    void write();
    void dropRecovered();

    Document* document_;
    /// Beside it lie a note of its origin, and a lock that is held for as long as the editor runs.
    QString copy_;
    QLockFile lock_;
    /// A leftover that was opened. It goes once its edits are safe elsewhere, or given up.
    std::optional<Origin> recovered_;
    QTimer timer_;
    /// Ended first, so that no write outlives the removal of the copy.
    std::optional<Worker> worker_;
};

} // namespace muster::editor
