#include "core/api/game_run.h"

#include "core/api/handles.h"
#include "core/sim/command_agents.h"
#include "core/sim/command_check.h"
#include "core/sim/command_fields.h"
#include "core/timeline/command_bytes.h"

#include <fmt/format.h>

#include <utility>

namespace muster::api {
namespace {

void checkArgument(const Command& command, const Scenario& scenario) {
    try {
        checkCommand(command, scenario);
    } catch (const InputError& error) {
        throw Refusal(MUSTER_ERROR_ARGUMENT, error.what());
    }
}

[[noreturn]] void refuseNow(const std::string& cause) {
    throw Refusal(MUSTER_ERROR_STATE, cause);
}

} // namespace

GameRun::GameRun(std::shared_ptr<const LoadedPack> pack, const Settings& settings, const GameState* start)
    : pack_(std::move(pack)),
      battle_(start != nullptr ? start->game.battle : withRunSettings(pack_, settings.math, settings.seed)),
      simulation_(Simulation::create(battle_, settings.options,
                                     start != nullptr ? start->game.state.get() : nullptr)),
      interpolates_(settings.interpolates),
      view_(*simulation_),
      agentsSeen_(simulation_->agentsMade()),
      stamp_(Stamp{nextSerial()}),
      recordings_(*simulation_, stamp_) {}

TickView& GameRun::view() {
    expectSound();
    return view_;
}

void GameRun::enqueue(std::span<const Command> commands) {
    for (const Command& command : commands) {
        checkArgument(command, battle().scenario);
    }
    queue_.insert(queue_.end(), commands.begin(), commands.end());
    admitQueuedFrom(queue_.size() - commands.size());
    latestCommands_ = commands.size();
}

void GameRun::addNote(const Note& note) {
    if (!latestCommands_) {
        refuseNow("a note must follow the call that queues a command");
    }
    checkArgument(StopCommand{.agents = {}, .note = note}, battle().scenario);
    for (Command& command : std::span(queue_).last(*latestCommands_)) {
        setNote(command, note);
    }
}

std::span<const Command> GameRun::queueForPeers(std::vector<Command>& scratch) const {
    if (queuedAgents_ == 0) {
        return queue_;
    }
    scratch = queue_;
    nameNewAgentsByPlace(scratch, static_cast<AgentId>(simulation_->agentsMade()));
    return scratch;
}

void GameRun::enqueueBytes(std::string_view bytes) {
    const std::size_t first = queue_.size();
    readCommands(bytes, battle().scenario, queue_);
    nameNewAgentsById(std::span(queue_).subspan(first), nextAgent());
    admitQueuedFrom(first);
    latestCommands_.reset();
}

/// Counts the agents that the queue's latest commands place, or takes those back if they pass a limit.
void GameRun::admitQueuedFrom(std::size_t first) {
    const std::size_t placed =
        std::ranges::count_if(std::span(queue_).subspan(first), [](const Command& command) {
            return std::holds_alternative<PlaceCommand>(command);
        });
    const bool tooManyAgents = queuedAgents_ + placed > limits::agents;
    if (tooManyAgents || queue_.size() > limits::commands) {
        queue_.resize(first);
        refuseNow(tooManyAgents
                      ? fmt::format("one tick cannot spawn more than {} agents", limits::agents)
                      : fmt::format("one tick cannot have more than {} commands", limits::commands));
    }
    queuedAgents_ += placed;
}

void GameRun::clearQueue() {
    queue_.clear();
    queuedAgents_ = 0;
    latestCommands_.reset();
}

// Only the first sub-tick makes agents, so this holds in the middle of a tick too.
AgentId GameRun::nextAgent() const {
    return static_cast<AgentId>(simulation_->agentsMade() + queuedAgents_);
}

void GameRun::step() {
    expectSound();
    if (interpolates_) {
        view_.transforms();
    }
    do {
        compute(1);
    } while (next_ != SubTick::Prepare);
}

void GameRun::stepSubTick() {
    expectSound();
    view_.freeze();
    const SubTick subTick = next_;
    const auto start = std::chrono::steady_clock::now();
    compute(balancer_.share());
    const Balancer::Cost cost = std::chrono::steady_clock::now() - start;
    if (subTick == SubTick::MoveFirst) {
        firstMoveCost_ = cost;
    } else if (subTick == SubTick::MoveRest) {
        balancer_.learn(firstMoveCost_, cost);
    }
}

void GameRun::compute(double firstShare) {
    isBroken_ = true;
    switch (next_) {
    case SubTick::Prepare:
        std::swap(commands_, queue_);
        clearQueue();
        simulation_->beginTick(commands_);
        next_ = SubTick::MoveFirst;
        break;
    case SubTick::MoveFirst:
        simulation_->moveFirst(firstShare);
        next_ = SubTick::MoveRest;
        break;
    case SubTick::MoveRest:
        simulation_->moveRest();
        next_ = SubTick::Prepare;
        endTick();
        break;
    }
    isBroken_ = false;
}

void GameRun::endTick() {
    view_.advance(interpolates_);
    // The next step needs them in any case, and the poses are still in the cache now.
    if (interpolates_) {
        view_.transforms();
    }
    agentsSeen_ = simulation_->agentsMade();
    stamp_ = Stamp{nextSerial()};
    if (const std::optional<ChecksumCommand>& checksum = simulation_->report().checksum) {
        queue_.insert(queue_.end() - static_cast<std::ptrdiff_t>(latestCommands_.value_or(0)), *checksum);
    }
    recordings_.addTick(commands_, stamp_);
}

Hash GameRun::hash() const {
    expectBetweenTicks();
    return simulation_->hash();
}

std::shared_ptr<const GameState> GameRun::save() const {
    expectBetweenTicks();
    return std::make_shared<GameState>(pack_, SavedGame{battle_, simulation_->save()}, stamp_);
}

void GameRun::restore(const GameState& state) {
    if (state.pack != pack_ || state.game.battle->scenario.sim != battle().scenario.sim) {
        refuseArgument("the state", "is of another pack, math or seed");
    }
    recordings_.expectRestorable(state);
    isBroken_ = true;
    simulation_->restore(*state.game.state);
    recordings_.noteRestored(state.stamp);
    stamp_ = state.stamp;
    next_ = SubTick::Prepare;
    clearQueue();
    view_.jump();
    agentsSeen_ = simulation_->agentsMade();
    isBroken_ = false;
}

GameRecordings& GameRun::recordingsBetweenTicks() {
    expectBetweenTicks();
    return recordings_;
}

void GameRun::expectSound() const {
    if (isBroken_) {
        refuseNow("a step failed half way; restore a state, or destroy the simulation");
    }
}

void GameRun::expectBetweenTicks() const {
    expectSound();
    if (next_ != SubTick::Prepare) {
        refuseNow("a tick has begun; finish it first");
    }
}

} // namespace muster::api
