#include "editor_ui/document/storage.h"

#include "core/open/open_battle.h"
#include "core/pack/pack.h"
#include "core/scenario/scenario_file.h"

namespace muster::editor {

namespace {

struct Reading {
    OpenedBattle opened;
    bool isBaked = true;
};

/// A scenario whose map will not bake opens on level ground, so that it can be mended.
Reading readForEditing(const std::filesystem::path& file, const BakeOptions& options) {
    try {
        return {openBattle(file, options)};
    } catch (const InputError&) {
        if (isPack(file) || isRecording(file)) {
            throw;
        }
    }
    Reading reading{.opened = {}, .isBaked = false};
    Battle& battle = reading.opened.battle;
    battle.scenario = loadScenario(file);
    MapSpec standIn;
    standIn.bounds = Bounds{{-50, -50}, {50, 50}};
    battle.world = std::make_shared<const World>(Baker().bake(standIn, options));
    return reading;
}

} // namespace

Storage::Storage(Document& document) : document_(&document) {
    connect(&opener_, &Worker::activityChanged, this, &Storage::activityChanged);
    connect(&exporter_, &Worker::activityChanged, this, &Storage::activityChanged);
    connect(&opener_, &Worker::failed, this,
            [this](const Problems& problems) { Q_EMIT failed(openFailure_, problems); });
    connect(&exporter_, &Worker::failed, this,
            [this](const Problems& problems) { Q_EMIT failed(exportFailure_, problems); });
    connect(&document, &Document::edited, this, [this] {
        if (opener_.activity()) {
            opener_.cancel();
            Q_EMIT failed(
                openFailure_,
                {{{}, {}, "the open scenario was edited meanwhile, and that edit would have been lost"}});
        }
    });
}

void Storage::open(const Origin& origin) {
    openFailure_ = tr("Could not open %1").arg(fileNameOf(origin.file));
    opener_.start(tr("Opening %1").arg(fileNameOf(origin.file)),
                  [this, origin](const std::stop_token& stop, const Worker::Report& report) {
                      BakeOptions options;
                      options.cacheFolder = userCacheFolder();
                      options.progress = report;
                      options.stop = stop;
                      const auto read = std::make_shared<Reading>(
                          readForEditing(origin.source.empty() ? origin.file : origin.source, options));
                      return [this, origin, read] {
                          Origin found = origin;
                          found.take = read->opened.take;
                          found.writable = origin.writable && !read->opened.fromPack;
                          document_->replace(std::move(read->opened.battle), std::move(found));
                          if (!read->isBaked) {
                              document_->rebake();
                          }
                          Q_EMIT opened(read->opened.warnings);
                      };
                  });
}

void Storage::exportPack(const std::filesystem::path& file) {
    exportFailure_ = tr("Could not export %1").arg(fileNameOf(file));
    exporter_.start(tr("Exporting %1").arg(fileNameOf(file)),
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
