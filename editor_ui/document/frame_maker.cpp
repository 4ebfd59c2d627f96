#include "editor_ui/document/frame_maker.h"

#include <QDeadlineTimer>

namespace muster::editor {

std::shared_ptr<const Frame> FrameMaker::make(const FrameRequest& request, const std::stop_token& stop) {
    if (!timeline_) {
        timeline_ = std::make_unique<Timeline>(Simulation::create(battle_));
    }
    advance(request, stop);

    const Simulation& simulation = timeline_->simulation();
    auto frame = std::make_shared<Frame>();
    frame->battle = battle_;
    frame->tick = timeline_->tick();
    frame->furthest = timeline_->furthest();
    simulation.readPoses(frame->agents);
    simulation.readDying(frame->dying);
    frame->agentsMade = simulation.agentsMade();
    frame->report = simulation.results();
    frame->outcome = simulation.outcome();
    chronicle_.note(simulation);
    frame->aftermath = chronicle_.aftermathAt(frame->tick, battle_->scenario.sim.tickRate);
    frame->census = chronicle_.census();
    frame->openGates = simulation.openGates();
    frame->explanation = explanation_;
    if (request.agent) {
        frame->path = simulation.pathOf(*request.agent);
    }
    if (request.flow) {
        frame->flow = flow_.sample(simulation, *frame, *request.flow);
    }
    if (request.cells) {
        frame->cells = cells_.sample(*frame, request.archetype, *request.cells);
    }
    return frame;
}

void FrameMaker::advance(const FrameRequest& request, const std::stop_token& stop) {
    const QDeadlineTimer deadline(std::chrono::milliseconds(200));
    const Timeline::Progress inTime = [&](Tick /*reached*/) {
        chronicle_.note(timeline_->simulation());
        return !stop.stop_requested() && !deadline.hasExpired();
    };
    if (explanation_ && explanation_->agent == request.agent && explanation_->tick == request.tick) {
        return;
    }
    explanation_.reset();
    if (!request.agent) {
        timeline_->seek(request.tick, inTime);
    } else if (request.tick == 0) {
        timeline_->seek(0);
        if (const auto pose = timeline_->simulation().pose(*request.agent)) {
            explanation_ = explainSpawn(*pose);
        }
    } else {
        // The probe is cheapest from the tick before. A seek cut short explains the tick that it stops at.
        timeline_->seek(request.tick - 1, inTime);
        chronicle_.note(timeline_->simulation());
        const Tick next = timeline_->tick() + 1;
        if (auto record = timeline_->probe(*request.agent, next)) {
            explanation_ = explainMove(std::move(*record), next);
        }
        timeline_->seek(next);
    }
}

} // namespace muster::editor
