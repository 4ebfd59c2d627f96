#include "editor_ui/document/storage.h"

#include "core/export/pack.h"
#include "core/open/open_battle.h"

namespace muster::editor {

Storage::Storage(Document& document) : document_(&document) {
    connect(&worker_, &Worker::activityChanged, this, &Storage::activityChanged);
    connect(&worker_, &Worker::failed, this,
            [this](const Problems& problems) { Q_EMIT failed(failureTitle_, problems); });
}

void Storage::open(const Origin& origin) {
    failureTitle_ = tr("Could not open %1").arg(fileNameOf(origin.file));
    worker_.start(tr("Opening %1").arg(fileNameOf(origin.file)), [this,
                                                                  origin](const std::stop_token& stop,
                                                                          const Worker::Report& report) {
        BakeOptions options;
        options.cacheFolder = userCacheFolder();
        options.progress = report;
        options.stop = stop;
        return [this, origin, read = std::make_shared<OpenedBattle>(openBattle(origin.file, options))] {
            document_->replace(std::move(read->battle), {origin.file, origin.writable && !read->fromPack});
            Q_EMIT opened(read->warnings);
        };
    });
}

void Storage::exportPack(const std::filesystem::path& file) {
    failureTitle_ = tr("Could not export %1").arg(fileNameOf(file));
    worker_.start(tr("Exporting %1").arg(fileNameOf(file)),
                  [this, file, battle = document_->battle()](const std::stop_token& stop,
                                                             const Worker::Report& /*report*/) {
                      if (!stop.stop_requested()) {
                          savePack(battle, file);
                      }
                      return [this, file] { Q_EMIT exported(fileNameOf(file)); };
                  });
}

QString fileNameOf(const std::filesystem::path& file) {
    return QString::fromStdString(file.filename().string());
}

} // namespace muster::editor
