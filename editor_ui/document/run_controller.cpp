#include "editor_ui/document/run_controller.h"

#include "editor_ui/document/frame_maker.h"

namespace muster::editor {
namespace {

ArchetypeId chosenArchetype(const Document& document) {
    const ObjectSet archetypes = archetypesOf(document.scenario(), document.selection());
    return archetypes.empty() ? ArchetypeId{} : static_cast<ArchetypeId>(archetypes.begin()->index);
}

} // namespace

RunController::RunController(const Document& document) : document_(&document) {
    connect(&document, &Document::replaced, this, [this] {
        wanted_.tick = latestAsked_ = 0;
        isEdited_ = false;
        maker_.reset();
        setAlternative(nullptr);
        frame_.reset();
        restart();
        Q_EMIT playheadChanged();
    });
    connect(&document, &Document::battleChanged, this, [this] {
        isEdited_ = true;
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

Tick RunController::horizon() const {
    const ReplayLog* recorded = document_->origin().replay.get();
    Tick length = recorded != nullptr ? std::max(recorded->lastTick(), 1) : 60 * tickRate();
    while (firstTick() + length < latestAsked_) {
        length *= 2;
    }
    return std::min(firstTick() + length, lastTick());
}

std::shared_ptr<const ReplayLog> RunController::replay() const {
    const std::shared_ptr<const ReplayLog>& recorded = document_->origin().replay;
    return recorded && isEdited_ ? std::make_shared<const ReplayLog>(
                                       ReplayLog{recorded->commands.forEdited(document_->scenario()), {}})
                                 : recorded;
}

void RunController::seek(Tick tick) {
    if (tick = std::clamp(tick, firstTick(), lastTick()); tick != wanted_.tick) {
        wanted_.tick = tick;
        latestAsked_ = std::max(latestAsked_, tick);
        seekStart_ = reached_;
        refresh();
        Q_EMIT playheadChanged();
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
        refresh();
        Q_EMIT alternativeChanged();
    }
}

void RunController::setBudget(std::size_t bytes) {
    wanted_.budgetBytes = bytes;
    refresh();
}

void RunController::cancel() {
    latestAsked_ = std::min(latestAsked_, furthest());
    seek(std::min(reached_, wanted_.tick));
}

void RunController::restart() {
    worker_.cancel();
    // A state is valid only for the battle that it was saved from. Undoing the edits brings it back.
    const std::optional<SavedGame>& save = document_->origin().save;
    const bool fitsSave = save && save->battle->scenario == document_->scenario();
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
    worker_.start(tr("Computing"), [this, maker = maker_, request = wanted_](
                                       const std::stop_token& stop, const Worker::Report& /*report*/) {
        return [this, request, frame = maker->make(request, stop)] { receive(request, frame); };
    });
}

void RunController::receive(const FrameRequest& request, const std::shared_ptr<const Frame>& frame) {
    const bool arrived = frame->tick == request.tick && frame->isWhole;
    reached_ = frame->tick;
    answered_ = arrived ? std::optional(request) : std::nullopt;
    catchingUp_ = catchingUp_ && !arrived;
    refresh();
    if (!catchingUp_) {
        frame_ = frame;
        Q_EMIT frameChanged();
    }
}

} // namespace muster::editor
