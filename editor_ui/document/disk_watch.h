// Notices when another program changes the open scenario's file.
#pragma once

#include "editor_ui/document/document.h"

#include <QDateTime>
#include <QFileSystemWatcher>
#include <QTimer>

namespace muster::editor {

class DiskWatch : public QObject {
    Q_OBJECT

public:
    explicit DiskWatch(const Document& document);

Q_SIGNALS:
    void changedOnDisk();

private:
    using Stamp = std::pair<QDateTime, qint64>;

    Stamp stampNow() const;
    void watch();
    void look();

    const Document* document_;
    QString file_;
    Stamp known_;
    QFileSystemWatcher watcher_;
    /// Lets the other program finish writing.
    QTimer calm_;
};

} // namespace muster::editor
