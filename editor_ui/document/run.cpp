#include "editor_ui/document/run.h"

#include "editor_ui/document/frame_maker.h"

namespace muster::editor {

Run::Run(const Document& document) : document_(&document) {
    connect(&document, &Document::replaced, this, [this] {
        wanted_.tick = 0;
        frame_.reset();
        restart();
        Q_EMIT playheadChanged();
    });
    connect(&document, &Document::battleChanged, this, &Run::restart);
    connect(&document, &Document::selectionChanged, this, [this] {
        wanted_.agent = selected<AgentId>(document_->selection());
        const ObjectSet archetypes = archetypesOf(document_->scenario(), document_->selection());
        wanted_.archetype =
            archetypes.empty() ? ArchetypeId{} : static_cast<ArchetypeId>(archetypes.begin()->index);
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

void Run::seek(Tick tick) {
    if (tick = std::clamp(tick, 0, lastTick); tick != wanted_.tick) {
        wanted_.tick = tick;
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

void Run::cancel() {
    seek(std::min(reached_, wanted_.tick));
}

void Run::restart() {
    worker_.cancel();
    maker_ = std::make_shared<FrameMaker>(document_->battle());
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
    const bool arrived = frame->tick == request.tick;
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
