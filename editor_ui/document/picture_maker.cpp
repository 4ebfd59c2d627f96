#include "editor_ui/document/picture_maker.h"

namespace muster::editor {
namespace {

void addPoses(const DrawnFrame& drawn, std::vector<AgentPose>& living, std::vector<AgentPose>* dying) {
    living.reserve(drawn.agents.size());
    for (const DrawnAgent& agent : drawn.agents) {
        if (std::vector<AgentPose>* poses = agent.isAlive() ? &living : dying) {
            poses->push_back(drawn.poseOf(agent));
        }
    }
}

} // namespace

PictureMaker::PictureMaker(RunPair runs) : runs_(std::move(runs)) {}

const DrawnFrame* PictureMaker::frameOf(const std::shared_ptr<const SharedRun>& sharedRun, Tick tick) {
    try {
        const DrawnFrame* drawn =
            readers_.try_emplace(sharedRun.get(), sharedRun->history).first->second.at(tick);
        if (drawn != nullptr) {
            checkFrameFits(*drawn, sharedRun->battle->scenario);
        }
        return drawn;
    } catch (const InputError&) {
        // The tick is then shown by computing it, and held to its recorded hash.
        return nullptr;
    }
}

std::shared_ptr<Frame> PictureMaker::make(Tick tick, std::optional<AgentId> selected) {
    const std::shared_ptr<const SharedRun>& sharedRun = runs_.at(tick);
    const DrawnFrame* drawn = frameOf(sharedRun, tick);
    if (drawn == nullptr) {
        return nullptr;
    }
    auto frame = std::make_shared<Frame>();
    frame->isPicture = true;
    frame->battle = sharedRun->battle;
    frame->archetypes = LiveArchetypes::asAuthored(*frame->battle);
    frame->tick = tick;
    frame->runs = runs_;
    frame->selected = selected;
    addPoses(*drawn, frame->agents, &frame->dying);
    frame->agentsMade = drawn->agents.empty() ? 0 : indexOf(drawn->agents.back().id) + 1;
    frame->report.projectiles = drawn->projectiles();
    for (const auto& [gate, health] : drawn->scene.gateHealth) {
        const double maximum = frame->battle->scenario.map.gates[indexOf(gate)].health.value_or(0);
        frame->report.gates.push_back({gate, health, health * maximum, maximum});
    }
    frame->world = frame->battle->world;
    frame->links = drawn->scene.links;
    frame->openGates = drawn->scene.openGates;
    frame->gatesOpenFor = drawn->scene.gatesOpenFor;
    frame->teamCounts = sharedRun->monitor->teamCounts();
    // Bodies and blasts are noted as ticks are computed, so they are of the recording only while that is
    // reproduced.
    if (tick < sharedRun->monitor->divergedAt().value_or(tick + 1)) {
        frame->effects = sharedRun->monitor->effectsAt(tick, frame->battle->scenario.sim.tickRate);
    }
    if (const DrawnFrame* ghosts = runs_.ghostsAt(tick) ? frameOf(runs_.ghostsAt(tick), tick) : nullptr) {
        addPoses(*ghosts, frame->ghosts, nullptr);
    }
    return frame;
}

} // namespace muster::editor
