#include "editor_ui/debugger/recordings.h"

#include "core/open/open_battle.h"
#include "core/timeline/recording_writer.h"
#include "editor_ui/document/storage.h"

namespace muster::editor {

Recordings::Recordings(const Document& document, Run& run) : document_(&document), run_(&run) {
    connect(&worker_, &Worker::failed, this,
            [this](const Problems& problems) { Q_EMIT reported(failure_, problems); });
    connect(&document, &Document::replaced, &worker_, &Worker::cancel);
    connect(&run, &Run::alternativeChanged, this, [this] {
        if (comparison_ && std::get_if<Rival>(run_->alternative().get()) == nullptr) {
            worker_.cancel();
            comparison_.reset();
            Q_EMIT comparisonChanged();
        }
    });
    connect(&document, &Document::battleChanged, this, [this] {
        if (comparison_) {
            compare(comparison_->fileName,
                    [rival = run_->alternative()](const std::stop_token&, Problems&) { return rival; });
        }
    });
}

void Recordings::save(const std::filesystem::path& file) {
    failure_ = tr("Could not write %1").arg(fileNameOf(file));
    const Fork* fork = std::get_if<Fork>(run_->alternative().get());
    const Courses& courses = run_->frame()->courses;
    if (fork != nullptr && !fork->fields.empty() && courses.forkTick() > 0) {
        Q_EMIT reported(
            failure_,
            {{file, "", "a recording cannot change a field in mid-run; keep or drop the fork first"}});
        return;
    }
    try {
        FileGuard guard = document_->guard();
        if (comparison_) {
            guard.protect(rivalFile_, "the file that the run is compared with");
        }
        guard.claim(RecordingWriter::filesOf(file));
    } catch (const InputError& error) {
        Q_EMIT reported(failure_, error.problems());
        return;
    }
    worker_.start(
        tr("Recording %1").arg(fileNameOf(file)),
        [this, file, course = courses.latest()](const std::stop_token& stop, const Worker::Report& report) {
            const Tick last = course->history->furthest();
            const CommandLog log = course->history->commands();
            const std::unique_ptr<Simulation> simulation = Simulation::create(course->battle);
            RecordingWriter writer(file, *simulation);
            for (Tick tick = 1; tick <= last && !stop.stop_requested(); ++tick) {
                const std::vector<Command> commands = log.at(tick);
                simulation->step(commands);
                writer.addTick(*simulation, commands);
                report(static_cast<double>(tick) / last);
            }
            // A save that is cut short must not replace an earlier file.
            if (!stop.stop_requested()) {
                writer.finish();
            }
            return [this, file] { Q_EMIT saved(fileNameOf(file)); };
        });
}

void Recordings::compareWith(const std::filesystem::path& file) {
    rivalFile_ = file;
    compare(fileNameOf(file), [file](const std::stop_token& stop, Problems& warnings) {
        BakeOptions options;
        options.cacheFolder = userCacheFolder();
        options.stop = stop;
        OpenedBattle opened = openBattle(file, options);
        warnings = std::move(opened.warnings);
        return std::make_shared<const Alternative>(Rival{std::move(opened.battle), opened.replay});
    });
}

void Recordings::compare(
    const QString& fileName,
    const std::function<std::shared_ptr<const Alternative>(const std::stop_token&, Problems&)>& open) {
    failure_ = tr("Could not compare with %1").arg(fileName);
    worker_.start(tr("Comparing with %1").arg(fileName),
                  [this, fileName, open, battle = std::make_shared<const Battle>(document_->battle()),
                   replay = run_->replay(),
                   horizon = run_->horizon()](const std::stop_token& stop, const Worker::Report& report) {
                      Problems warnings;
                      const std::shared_ptr<const Alternative> alternative = open(stop, warnings);
                      const auto& rival = std::get<Rival>(*alternative);
                      const std::unique_ptr<Simulation> ours = Simulation::create(battle);
                      const std::unique_ptr<Simulation> theirs =
                          Simulation::create(std::make_shared<Battle>(rival.battle));
                      const DiffSide first{*ours, replay.get()};
                      const DiffSide second{*theirs, rival.replay.get()};
                      const Tick last =
                          ticksToCompare(first, second, rival.replay ? std::nullopt : std::optional(horizon));
                      const Comparison result{fileName, last,
                                              firstDifference(first, second, last, [&](Tick reached) {
                                                  report(static_cast<double>(reached) / std::max(last, 1));
                                                  return !stop.stop_requested();
                                              })};
                      return [this, alternative, result, warnings] {
                          const bool isNew = run_->alternative() != alternative;
                          run_->setAlternative(alternative);
                          comparison_ = result;
                          Q_EMIT comparisonChanged();
                          if (isNew) {
                              Q_EMIT reported(tr("Compared, with warnings"), warnings);
                              Q_EMIT compared();
                          }
                      };
                  });
}

} // namespace muster::editor
