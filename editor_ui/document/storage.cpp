#include "editor_ui/document/storage.h"

#include "core/base/files.h"
#include "core/open/open_battle.h"
#include "core/scenario/scenario_file.h"
#include "editor_ui/document/bake_options.h"
#include "editor_ui/document/qt_strings.h"

namespace muster::editor {

namespace {

struct Reading {
    OpenedBattle opened;
    bool isBaked = true;
};

/// A scenario whose map will not bake opens on level ground, so that it can be fixed.
Reading readForEditing(const std::filesystem::path& file, const BakeOptions& options) {
    try {
        return {openBattle(file, options)};
    } catch (const InputError&) {
        if (holdsBakedMap(file)) {
            throw;
        }
    }
    Reading reading{.opened = {}, .isBaked = false};
    Battle& battle = reading.opened.battle;
    battle.scenario = loadScenario(file);
    MapSpec standIn;
    standIn.bounds = Bounds{{-50, -50}, {50, 50}};
    WorldData level = Baker().bake(standIn, options).data();
    // A run expects its world to have each of the scenario's gates. These have no shape.
    for (const GateSpec& gate : battle.scenario.map.gates) {
        level.gates.push_back({gate.name, gate.open});
    }
    battle.world = std::make_shared<const World>(std::move(level));
    return reading;
}

std::vector<Export> buildExports(const Battle& battle, std::span<const ExportJob> jobs, FileGuard guard) {
    std::vector<Export> built;
    for (const ExportJob& job : jobs) {
        guard.claim(filesChangedBy(built.emplace_back(buildExport(battle, job.target, job.out)), job.out),
                    "written by another target");
    }
    return built;
}

} // namespace

Storage::Storage(Document& document) : document_(&document) {
    for (const Worker* worker : {&opener_, &exporter_, &saver_}) {
        connect(worker, &Worker::activityChanged, this, &Storage::activityChanged);
    }
    connect(&saver_, &Worker::failed, this,
            [this](const Problems& problems) { Q_EMIT failed(tr("Could not save the tick"), problems); });
    connect(&opener_, &Worker::failed, this,
            [this](const Problems& problems) { Q_EMIT failed(openFailure_, problems); });
    connect(&exporter_, &Worker::failed, this,
            [this](const Problems& problems) { Q_EMIT failed(tr("Could not export"), problems); });
    connect(&document, &Document::edited, this, [this] {
        if (opener_.activity()) {
            opener_.cancel();
            Q_EMIT failed(openFailure_, editedWhileOpening());
        }
    });
}

const std::optional<Activity>& Storage::activity() const {
    if (opener_.activity()) {
        return opener_.activity();
    }
    return exporter_.activity() ? exporter_.activity() : saver_.activity();
}

void Storage::cancel() {
    for (Worker* worker : {&opener_, &exporter_, &saver_}) {
        if (worker->activity()) {
            worker->cancel();
            return;
        }
    }
}

void Storage::open(const Origin& origin) {
    openFailure_ = tr("Could not open %1").arg(fileNameOf(origin.file));
    const auto job = [this, origin](const std::stop_token& stop, const Worker::Report& report) {
        const auto read = std::make_shared<Reading>(readForEditing(
            origin.source.empty() ? origin.file : origin.source, bakeOptionsFor(stop, report)));
        return [this, origin, read] {
            Origin found = origin;
            found.setRun(read->opened.battle, read->opened.replay, read->opened.start);
            found.writable = origin.writable && !read->opened.isBaked;
            document_->replace(std::move(read->opened.battle), std::move(found));
            if (!read->isBaked) {
                document_->rebake();
            }
            Q_EMIT opened(read->opened.warnings);
        };
    };
    opener_.start(tr("Opening %1").arg(fileNameOf(origin.file)), job);
}

void Storage::exportTo(const std::vector<ExportJob>& jobs) {
    if (exporter_.activity()) {
        Q_EMIT failed(tr("Could not export"), stillWriting("another export"));
        return;
    }
    QStringList names;
    for (const ExportJob& job : jobs) {
        names.append(fileNameOf(job.out));
    }
    exporter_.start(tr("Exporting"),
                    [this, jobs, names, battle = document_->battle(), guard = document_->guard()](
                        const std::stop_token& stop, const Worker::Report& /*report*/) {
                        const std::vector<Export> built = buildExports(battle, jobs, guard);
                        for (std::size_t index = 0; index < jobs.size() && !stop.stop_requested(); ++index) {
                            writeExport(built[index], jobs[index].out);
                        }
                        return [this, names] { Q_EMIT exported(names.join(", ")); };
                    });
}

void Storage::saveTick(const Frame& frame, const std::filesystem::path& file, FileGuard guard) {
    if (saver_.activity()) {
        Q_EMIT failed(tr("Could not save the tick"), stillWriting("another save"));
        return;
    }
    saver_.start(tr("Saving tick %L1").arg(frame.tick),
                 [this, file, guard = std::move(guard), tick = frame.tick,
                  sharedRun = frame.runs.at(frame.tick)](const std::stop_token& stop,
                                                         const Worker::Report& /*report*/) {
                     FileGuard(guard).claim(file);
                     // A frame holds only what is drawn, so the state is restored from the run's keyframes.
                     Timeline timeline(sharedRun->history);
                     if (timeline.visit(tick, [&](Tick /*reached*/) { return !stop.stop_requested(); })) {
                         const std::string bytes = saveFileBytes(timeline.simulation(), file);
                         if (!stop.stop_requested()) {
                             writeFile(file, bytes);
                         }
                     }
                     return [this, tick, file] { Q_EMIT tickSaved(tick, fileNameOf(file)); };
                 });
}

Problems editedWhileOpening() {
    return {{{}, {}, "the open scenario was edited meanwhile, and that edit would have been lost"}};
}

Problems stillWriting(const std::string& what) {
    return {{{}, {}, what + " is being written; wait for it, or cancel it"}};
}

} // namespace muster::editor
