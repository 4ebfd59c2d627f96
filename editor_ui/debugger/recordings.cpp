#include "editor_ui/debugger/recordings.h"

#include "core/open/open_battle.h"
#include "core/timeline/recording_writer.h"
#include "editor_ui/document/bake_options.h"
#include "editor_ui/document/qt_strings.h"
#include "editor_ui/document/storage.h"

namespace muster::editor {
namespace {

/// A fork's log also has the commands that led up to it.
void recordAgain(const RunPair& runs, const std::filesystem::path& file, const std::stop_token& stop,
                 const Worker::Report& report) {
    RunHistory& original = *runs.original->history;
    const Tick first = original.firstTick();
    const Tick last = runs.latest()->history->furthest();
    const CommandLog log = runs.latest()->history->commands();
    const std::unique_ptr<Simulation> simulation =
        Simulation::create(original.battle(), {}, original.startFor(first).get());
    RecordingWriter writer(file, *simulation);
    for (Tick tick = first + 1; tick <= last && !stop.stop_requested(); ++tick) {
        const std::vector<Command> commands = log.at(tick);
        simulation->step(commands);
        writer.addTick(*simulation, commands);
        report(static_cast<double>(tick - first) / (last - first));
    }
    // A save that is cut short must not replace an earlier file.
    if (!stop.stop_requested()) {
        writer.finish();
    }
}

} // namespace

Recordings::Recordings(const Document& document, RunController& run) : document_(&document), run_(&run) {
    connect(&saver_, &Worker::failed, this,
            [this](const Problems& problems) { Q_EMIT reported(saveFailure_, problems); });
    connect(&comparer_, &Worker::failed, this,
            [this](const Problems& problems) { Q_EMIT reported(compareFailure_, problems); });
    // A save holds its own run, and goes on whatever is opened next.
    connect(&document, &Document::replaced, &comparer_, &Worker::cancel);
    connect(&run, &RunController::alternativeChanged, this, [this] {
        if (comparison_ && std::get_if<ComparedRun>(run_->alternative().get()) == nullptr) {
            comparer_.cancel();
            comparison_.reset();
            Q_EMIT comparisonChanged();
        }
    });
    connect(&document, &Document::battleChanged, this, [this] {
        if (comparer_.activity()) {
            compare(latest_);
        } else if (comparison_) {
            compare({comparison_->file,
                     [other = run_->alternative()](const std::stop_token&, Problems&) { return other; }});
        }
    });
}

FileGuard Recordings::guard() const {
    FileGuard inputs = document_->guard();
    if (comparison_) {
        inputs.protect(comparison_->file, "the file that the run is compared with");
    }
    return inputs;
}

void Recordings::save(const std::filesystem::path& file) {
    const QString failure = tr("Could not write %1").arg(fileNameOf(file));
    if (saver_.activity()) {
        Q_EMIT reported(failure, stillWriting("another recording"));
        return;
    }
    saveFailure_ = failure;
    const RunPair& runs = run_->frame()->runs;
    try {
        guard().claim(RecordingWriter::filesOf(file));
    } catch (const InputError& error) {
        Q_EMIT reported(saveFailure_, error.problems());
        return;
    }
    const std::shared_ptr<const ReplayLog> replay = runs.forked ? nullptr : run_->replay();
    // A recording is copied, since this version might not compute the same battle again.
    const bool isCopy = replay && replay->file && run_->furthest() <= replay->lastTick();
    saver_.start(tr("Recording %1").arg(fileNameOf(file)),
                 [this, file, runs, source = isCopy ? replay->file : nullptr](const std::stop_token& stop,
                                                                              const Worker::Report& report) {
                     source ? source->copyTo(file) : recordAgain(runs, file, stop, report);
                     return [this, file] { Q_EMIT saved(fileNameOf(file)); };
                 });
}

void Recordings::compareWith(const std::filesystem::path& file) {
    const auto open = [file](const std::stop_token& stop, Problems& warnings) {
        OpenedBattle opened = openBattle(file, bakeOptionsFor(stop));
        warnings = std::move(opened.warnings);
        return std::make_shared<const Alternative>(
            ComparedRun{std::move(opened.battle), opened.replay, opened.start});
    };
    compare({file, open});
}

void Recordings::compare(const Request& request) {
    latest_ = request;
    const std::filesystem::path& file = request.file;
    compareFailure_ = tr("Could not compare with %1").arg(fileNameOf(file));
    comparer_.start(
        tr("Comparing with %1").arg(fileNameOf(file)),
        [this, file, open = request.open, battle = run_->battle(), start = run_->start(),
         replay = run_->replay(),
         horizon = run_->horizon()](const std::stop_token& stop, const Worker::Report& report) {
            Problems warnings;
            const std::shared_ptr<const Alternative> alternative = open(stop, warnings);
            const auto& other = std::get<ComparedRun>(*alternative);
            const std::unique_ptr<Simulation> ours = Simulation::create(battle, {}, start.get());
            const std::unique_ptr<Simulation> theirs =
                Simulation::create(std::make_shared<Battle>(other.battle), {}, other.start.get());
            const DiffSide first{*ours, replay.get()};
            const DiffSide second{*theirs, other.replay.get()};
            const Tick from = std::max(ours->tick(), theirs->tick());
            const bool toHorizon = !other.replay && horizon > from;
            const Tick last =
                std::max(from, ticksToCompare(first, second,
                                              toHorizon ? std::optional(horizon - from) : std::nullopt));
            const Comparison result{file, last, firstDifference(first, second, last, [&](Tick reached) {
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
