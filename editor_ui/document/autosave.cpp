#include "editor_ui/document/autosave.h"

#include "core/base/files.h"
#include "core/scenario/scenario_file.h"
#include "editor_ui/document/qt_strings.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStandardPaths>
#include <QUuid>
#include <utility>

namespace muster::editor {
namespace {

QDir autosaveFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/autosave";
}

void removeCopy(const QString& copy) {
    QFile::remove(copy);
    QFile::remove(copy + ".origin");
}

} // namespace

Autosave::Autosave(Document& document)
    : document_(&document),
      copy_(autosaveFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".json")),
      lock_(copy_ + ".lock"),
      worker_(std::in_place) {
    timer_.setSingleShot(true);
    timer_.setInterval(delay);
    connect(&timer_, &QTimer::timeout, this, &Autosave::write);
    connect(&*worker_, &Worker::failed, this, &Autosave::failed);
    connect(&document, &Document::replaced, this, [this] {
        dropRecovered();
        recovered_ = document_->origin().unsaved ? std::optional(document_->origin()) : std::nullopt;
    });
    for (const auto signal : {&Document::edited, &Document::replaced, &Document::saved}) {
        // Queued, since the history knows whether it is clean only once the edit is over.
        connect(&document, signal, this, &Autosave::follow, Qt::QueuedConnection);
    }
}

Autosave::~Autosave() {
    worker_.reset();
    removeCopy(copy_);
    dropRecovered();
}

void Autosave::dropRecovered() {
    if (const std::optional<Origin> recovered = std::exchange(recovered_, std::nullopt)) {
        discard(*recovered);
    }
}

void Autosave::follow() {
    if (!document_->isModified()) {
        timer_.stop();
        dropRecovered();
        worker_->start({}, [copy = copy_](const std::stop_token& /*stop*/, const Worker::Report& /*report*/) {
            removeCopy(copy);
            return [] {};
        });
    } else if (!timer_.isActive()) {
        // Not restarted by later edits, or steady work would put it off for ever.
        timer_.start();
    }
}

void Autosave::write() {
    if (!lock_.isLocked()) {
        autosaveFolder().mkpath(".");
        lock_.tryLock();
    }
    worker_->start({}, [this, copy = copy_, origin = document_->origin(),
                        scenario = std::make_shared<const Scenario>(document_->scenario())](
                           const std::stop_token& /*stop*/, const Worker::Report& /*report*/) {
        const QJsonObject note{{"file", fromPath(origin.file)}, {"writable", origin.writable}};
        writeFile(toPath(copy + ".origin"), QJsonDocument(note).toJson().toStdString());
        saveScenario(*scenario, toPath(copy));
        return [this] { dropRecovered(); };
    });
}

std::vector<RecoveryFile> Autosave::recoveryFiles() {
    std::vector<RecoveryFile> found;
    for (const QFileInfo& copy : autosaveFolder().entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
        QLockFile lock(copy.filePath() + ".lock");
        // A lock is stale when its process is gone, however young or old it is.
        lock.setStaleLockTime(0);
        if (QFile file(copy.filePath() + ".origin"); lock.tryLock() && file.open(QFile::ReadOnly)) {
            const QJsonObject note = QJsonDocument::fromJson(file.readAll()).object();
            found.push_back({{toPath(note["file"].toString()), note["writable"].toBool(),
                              copy.filesystemFilePath(), true},
                             copy.lastModified()});
        }
    }
    return found;
}

void Autosave::discard(const Origin& recovery) {
    removeCopy(fromPath(recovery.source));
}

} // namespace muster::editor
