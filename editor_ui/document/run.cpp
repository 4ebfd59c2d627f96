#include "editor_ui/document/run.h"

#include "editor_ui/document/frame_maker.h"

namespace muster::editor {
namespace {

ArchetypeId chosenArchetype(const Document& document) {
    const ObjectSet archetypes = archetypesOf(document.scenario(), document.selection());
    return archetypes.empty() ? ArchetypeId{} : static_cast<ArchetypeId>(archetypes.begin()->index);
}

} // namespace

Run::Run(const Document& document) : document_(&document) {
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
        restart();
    });
    connect(&document, &Document::selectionChanged, this, [this] {
        wanted_.agent = selected<AgentId>(document_->selection());
        wanted_.archetype = chosenArchetype(*document_);
        refresh();
    });
    connect(&worker_, &Worker::activityChanged, this, &Run::activityChanged);
    connect(&worker_, &Worker::failed, this, [this](const Problems& problems) {
        // Asking again would only fail again.
        answered_ = wanted_;
        Q_EMIT failed(problems);
    });
}

std::optional<Activity> Run::activity() const {
    if (isSettled() || reached_ >= wanted_.tick || reached_ <= departure_) {
        return worker_.activity();
    }
    return Activity{tr("Computing tick %L1 of %L2").arg(reached_).arg(wanted_.tick),
                    static_cast<double>(reached_ - departure_) / (wanted_.tick - departure_)};
}

Tick Run::horizon() const {
    const ReplayLog* recorded = document_->origin().replay.get();
    Tick end = recorded != nullptr ? std::max(recorded->lastTick(), 1) : 60 * tickRate();
    while (end < latestAsked_) {
        end *= 2;
    }
    return std::min(end, lastTick);
}

std::shared_ptr<const ReplayLog> Run::replay() const {
    const std::shared_ptr<const ReplayLog>& recorded = document_->origin().replay;
    return recorded && isEdited_ ? std::make_shared<const ReplayLog>(ReplayLog{
                                       recorded->commands.renumbered(document_->scenario().numbers), {}})
                                 : recorded;
}

void Run::seek(Tick tick) {
    if (tick = std::clamp(tick, 0, lastTick); tick != wanted_.tick) {
        wanted_.tick = tick;
        latestAsked_ = std::max(latestAsked_, tick);
        departure_ = reached_;
        refresh();
        Q_EMIT playheadChanged();
    }
}

void Run::watch(const std::optional<GroundWindow>& flow, const std::optional<GroundWindow>& cells) {
    wanted_.flow = flow;
    wanted_.cells = cells;
    refresh();
}

void Run::setWishes(const Wishes& wishes) {
    wanted_.wishes = wishes;
    refresh();
}

void Run::setAlternative(std::shared_ptr<const Alternative> alternative) {
    if (alternative != wanted_.alternative) {
        wanted_.alternative = std::move(alternative);
        refresh();
        Q_EMIT alternativeChanged();
    }
}

void Run::setBudget(std::size_t bytes) {
    wanted_.budgetBytes = bytes;
    refresh();
}

void Run::cancel() {
    latestAsked_ = std::min(latestAsked_, furthest());
    seek(std::min(reached_, wanted_.tick));
}

void Run::restart() {
    worker_.cancel();
    maker_ = std::make_shared<FrameMaker>(document_->battle(), replay());
    answered_.reset();
    departure_ = reached_ = 0;
    catchingUp_ = frame_ != nullptr;
    refresh();
}

void Run::refresh() {
    if (!maker_ || !isSettled() || answered_ == wanted_) {
        return;
    }
    worker_.start(tr("Computing"), [this, maker = maker_, request = wanted_](
                                       const std::stop_token& stop, const Worker::Report& /*report*/) {
        return [this, request, frame = maker->make(request, stop)] { receive(request, frame); };
    });
}

void Run::receive(const FrameRequest& request, const std::shared_ptr<const Frame>& frame) {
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
