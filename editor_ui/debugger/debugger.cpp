#include "editor_ui/debugger/debugger.h"

#include "editor_ui/debugger/debug_marks.h"

namespace muster::editor {

Debugger::Debugger(Document& openDocument, RunController& runController, Playback& playbackController,
                   View& shownView)
    : document(openDocument), run(runController), playback(playbackController), view(shownView) {
    view.addAnnotator(
        [this](Sketch& sketch, std::vector<Legend>& legends) { drawDebugMarks(*this, sketch, legends); });
    connect(&view, &View::changed, this, &Debugger::moveCamera);
    connect(&highlight, &Highlight::moved, &view, &View::changed);
    connect(&forks, &ForkController::changed, &view, &View::changed);
    connect(&prefetcher, &Prefetcher::statsChanged, this, &Debugger::makeHeat);
    connect(&prefetcher, &Prefetcher::statsChanged, &trail, &Trail::refresh);
    connect(&trail, &Trail::changed, &view, &View::changed);
    connect(&playback, &Playback::marksChanged, this, &Debugger::makeHeat);
    connect(&prefetcher, &Prefetcher::traced, this, [this] {
        if (trail.isShown()) {
            Q_EMIT view.changed();
        }
    });
    connect(&document, &Document::selectionChanged, this, [this] {
        setPickRequest({});
        highlight.moveTo({});
    });
}

void Debugger::goTo(Tick tick, std::optional<AgentId> agent) {
    playback.jumpTo(tick);
    if (agent) {
        document.select(*agent);
        framesNext_ = true;
        seen_.reset();
        moveCamera();
    }
}

void Debugger::moveCamera() {
    const std::shared_ptr<const Frame> frame = view.frame();
    // Moving the camera changes the view, which calls this again.
    if (!frame || std::exchange(seen_, frame).lock() == frame) {
        return;
    }
    const AgentPose* agent = frame->selectedAgent();
    if (framesNext_ && frame->tick == run.playhead() &&
        (run.isSettled() || (agent != nullptr && agent->id == run.agent()))) {
        framesNext_ = false;
        view.frameSelection(document.selection());
    } else if (follows_ && agent != nullptr) {
        Camera camera = view.camera();
        camera.moveBy(view.toScene(agent->position) - camera.target());
        view.setCamera(camera);
    }
}

void Debugger::setFollowing(bool follows) {
    follows_ = follows;
    seen_.reset();
    moveCamera();
}

void Debugger::showHeat(std::optional<HeatKind> kind) {
    heat_ = kind ? std::optional(HeatPicture{*kind, {}, 1, {}}) : std::nullopt;
    makeHeat();
    Q_EMIT view.changed();
}

void Debugger::makeHeat() {
    if (heat_ && run.frame()) {
        const HeatGrid grid(*run.frame()->battle->world);
        heat_->range = playback.loop().value_or(
            TickRange{run.firstTick(), std::max(prefetcher.stats().reached, run.firstTick())});
        heat_->cellSize = grid.cellSize;
        heat_->cells = heatMap(prefetcher.stats(), grid, heat_->kind, heat_->range.first, heat_->range.last);
        Q_EMIT view.changed();
    }
}

void Debugger::setFound(std::vector<AgentId> agents) {
    if (agents != found_) {
        found_ = std::move(agents);
        Q_EMIT view.changed();
    }
}

void Debugger::setPickRequest(std::optional<PickRequest> pickRequest) {
    pickRequest_ = std::move(pickRequest);
    Q_EMIT view.changed();
}

} // namespace muster::editor
