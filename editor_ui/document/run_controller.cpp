#include "editor_ui/document/run_controller.h"

#include "core/scenario/cosmetics.h"
#include "editor_ui/document/frame_maker.h"

namespace muster::editor {
namespace {

/// How long a picture is held back in the hope of the whole frame. A picture lacks most overlays, so one that
/// flashed by before each frame would make them flicker. A step moves so little that it can wait longer than
/// a seek.
constexpr std::chrono::milliseconds seekPictureDelay(20);
constexpr std::chrono::milliseconds stepPictureDelay(150);
/// Work in the background stays this far behind a live game, so that a rollback seldom undoes it.
constexpr int rollbackSeconds = 1;

ArchetypeId chosenArchetype(const Document& document) {
    const ObjectSet archetypes = archetypesOf(document.scenario(), document.selection());
    return archetypes.empty() ? ArchetypeId{} : static_cast<ArchetypeId>(archetypes.begin()->index);
}

} // namespace

RunController::RunController(const Document& document) : document_(&document) {
    wanted_.budget.folder = scratch_.path();
    connect(&pictures_, &PictureFeed::arrived, this, [this](const std::shared_ptr<const Frame>& picture) {
        picture_ = picture;
        Q_EMIT pictureChanged();
    });
    connect(&document, &Document::replaced, this, [this] {
        wanted_.tick = latestAsked_ = 0;
        isEdited_ = isGrowing_ = false;
        maker_.reset();
        setAlternative(nullptr);
        frame_ = picture_ = nullptr;
        restart();
        unedited_ = document_->origin().replay ? battle_ : nullptr;
        Q_EMIT playheadChanged();
    });
    connect(&document, &Document::battleChanged, this, [this] {
        // Undoing every edit brings a recording's frames and hashes back.
        isEdited_ = !unedited_ || !runAlike(unedited_->scenario, document_->scenario());
        wanted_.archetype = chosenArchetype(*document_);
        maker_.reset();
        if (std::get_if<Fork>(alternative().get()) != nullptr) {
            setAlternative(nullptr);
        }
        const bool wasFromSave = start_ != nullptr;
        restart();
        if (wasFromSave != (start_ != nullptr)) {
            Q_EMIT playheadChanged();
        }
        if (wasFromSave && !start_) {
            Q_EMIT saveSetAside();
        }
    });
    connect(&document, &Document::selectionChanged, this, [this] {
        wanted_.agent = selected<AgentId>(document_->selection());
        wanted_.archetype = chosenArchetype(*document_);
        if (isBehindPicture()) {
            askForPicture({});
        }
        refresh();
    });
    connect(&worker_, &Worker::activityChanged, this, &RunController::activityChanged);
    connect(&worker_, &Worker::failed, this, [this](const Problems& problems) {
        // Asking again would only fail again.
        answered_ = wanted_;
        Q_EMIT failed(problems);
    });
}

std::optional<Activity> RunController::activity() const {
    if (isSettled() || reached_ >= wanted_.tick || reached_ <= seekStart_) {
        return worker_.activity();
    }
    return Activity{tr("Computing tick %L1 of %L2").arg(reached_).arg(wanted_.tick),
                    static_cast<double>(reached_ - seekStart_) / (wanted_.tick - seekStart_)};
}

const RecordingFile* RunController::recordingFile() const {
    const std::shared_ptr<const ReplayLog>& recorded = document_->origin().replay;
    return recorded && !isEdited_ ? recorded->file.get() : nullptr;
}

Tick RunController::lastTick() const {
    return isGrowing_ && recordingFile() != nullptr ? recordingFile()->lastTick()
                                                    : firstTick() + longestRunTicks;
}

Tick RunController::furthest() const {
    const Tick computed = frame_ ? frame_->runs.latest()->history->furthest() : firstTick();
    const RecordingFile* file = frame_ && frame_->runs.forked ? nullptr : recordingFile();
    return file != nullptr && file->hasFrame(file->lastTick()) ? std::max(computed, file->lastTick())
                                                               : computed;
}

Tick RunController::horizon() const {
    const ReplayLog* recorded = document_->origin().replay.get();
    Tick length = recorded != nullptr ? std::max(recorded->lastTick() - firstTick(), 1) : 60 * tickRate();
    while (firstTick() + length < latestAsked_) {
        length *= 2;
    }
    return std::min(firstTick() + length, lastTick());
}

std::shared_ptr<const ReplayLog> RunController::replay() const {
    const std::shared_ptr<const ReplayLog>& recorded = document_->origin().replay;
    if (!recorded || !isEdited_) {
        return recorded;
    }
    // The commands of a recording that starts late make no sense in a run from tick 0.
    return std::make_shared<const ReplayLog>(ReplayLog{
        document_->origin().save ? CommandLog() : recorded->commands.forEdited(document_->scenario()),
        nullptr});
}

void RunController::seek(Tick tick) {
    if (tick = std::clamp(tick, firstTick(), lastTick()); tick != wanted_.tick) {
        const bool isStep = std::abs(tick - wanted_.tick) == 1;
        wanted_.tick = tick;
        latestAsked_ = std::max(latestAsked_, tick);
        seekStart_ = reached_;
        if (!isSettled() || (isSlow_ && !isStep)) {
            askForPicture({});
        } else {
            askForPicture(isStep ? stepPictureDelay : seekPictureDelay);
        }
        refresh();
        Q_EMIT playheadChanged();
    }
}

void RunController::askForPicture(std::chrono::milliseconds delay) {
    if (pictures_.has(wanted_.tick)) {
        pictures_.request(wanted_.tick, wanted_.agent, delay);
    } else {
        pictures_.cancel();
    }
}

void RunController::watch(const std::optional<GroundWindow>& flow, const std::optional<GroundWindow>& cells) {
    wanted_.flow = flow;
    wanted_.cells = cells;
    refresh();
}

void RunController::setExtras(const FrameExtras& extras) {
    wanted_.extras = extras;
    refresh();
}

void RunController::setAlternative(std::shared_ptr<const Alternative> alternative) {
    if (alternative != wanted_.alternative) {
        wanted_.alternative = std::move(alternative);
        pictures_.setRuns({});
        refresh();
        Q_EMIT alternativeChanged();
    }
}

void RunController::setBudget(std::size_t memoryBytes, std::uint64_t diskBytes) {
    wanted_.budget = {memoryBytes, diskBytes, scratch_.path()};
    refresh();
}

void RunController::record(Tick tick, const Command& command) {
    frame_->runs.other->history->record(tick, command);
    pictures_.forgetFrames();
}

void RunController::setGrowing(bool grows) {
    if (std::exchange(isGrowing_, grows) != grows) {
        computeLimit_ = firstTick();
        Q_EMIT grew();
        Q_EMIT playheadChanged();
    }
}

void RunController::noteGrowth(std::optional<Tick> replaced) {
    if (recordingFile() == nullptr) {
        return;
    }
    if (replaced) {
        pictures_.forgetFrames();
    }
    // The game has rolled back over ticks that may have been computed here. A map that is being baked starts
    // the run again by itself, and until then does not fit the scenario.
    if (replaced && *replaced <= std::max(latestAsked_, computeLimit_) && document_->isBaked()) {
        restart();
    }
    computeLimit_ = std::max(computeLimit_, lastTick() - rollbackSeconds * tickRate());
    Q_EMIT grew();
    Q_EMIT playheadChanged();
}

void RunController::cancel() {
    latestAsked_ = std::min(latestAsked_, furthest());
    seek(std::min(reached_, wanted_.tick));
}

void RunController::restart() {
    worker_.cancel();
    pictures_.setRuns({});
    // A state is valid only for the battle that it was saved from. Undoing the edits brings it back.
    const std::optional<SavedGame>& save = document_->origin().save;
    const bool fitsSave = save && runAlike(save->battle->scenario, document_->scenario());
    battle_ = fitsSave ? save->battle : std::make_shared<const Battle>(document_->battle());
    start_ = fitsSave ? save->state : nullptr;
    maker_ = std::make_shared<FrameMaker>(battle_, replay(), start_);
    wanted_.tick = std::clamp(wanted_.tick, firstTick(), lastTick());
    latestAsked_ = std::min(latestAsked_, lastTick());
    answered_.reset();
    seekStart_ = reached_ = firstTick();
    catchingUp_ = frame_ != nullptr;
    refresh();
}

void RunController::refresh() {
    if (!maker_ || !isSettled() || answered_ == wanted_) {
        return;
    }
    asked_.start();
    worker_.start(tr("Computing"), [this, maker = maker_, request = wanted_, picture = pictures_.made()](
                                       const std::stop_token& stop, const Worker::Report& /*report*/) {
        // A simulation takes every core, so it lets the picture go first.
        picture.wait();
        return [this, request, frame = maker->make(request, stop)] { receive(request, frame); };
    });
}

void RunController::receive(const FrameRequest& request, const std::shared_ptr<const Frame>& frame) {
    const bool arrived = frame->tick == request.tick && frame->isWhole;
    reached_ = frame->tick;
    answered_ = arrived ? std::optional(request) : std::nullopt;
    catchingUp_ = catchingUp_ && !arrived;
    isSlow_ = asked_.elapsed() > seekPictureDelay.count();
    if (!catchingUp_ && request.alternative == wanted_.alternative) {
        pictures_.setRuns(frame->runs);
    }
    // With a picture of the playhead's tick to show, the ticks on the way there would only make the view
    // jump.
    const bool pictureLeads = frame->tick != wanted_.tick && picture_ && pictures_.has(wanted_.tick);
    if (!pictureLeads) {
        pictures_.cancel();
    } else if (picture_->tick != wanted_.tick && !pictures_.isBusy()) {
        askForPicture({});
    }
    refresh();
    if (!catchingUp_ && (arrived || !pictureLeads)) {
        frame_ = frame;
        picture_ = pictureLeads ? picture_ : frame;
        if (!pictureLeads) {
            Q_EMIT pictureChanged();
        }
        Q_EMIT frameChanged();
    }
}

} // namespace muster::editor
