#include "core/api/game_run.h"

#include "core/api/handles.h"
#include "core/base/file_guard.h"
#include "core/pack/pack.h"

#include <fmt/format.h>

#include <utility>

namespace muster::api {
namespace {

std::shared_ptr<const Battle> battleFor(const std::shared_ptr<const Battle>& pack,
                                        const GameRun::Settings& settings) {
    if (pack->scenario.sim.math == settings.math && pack->scenario.sim.seed == settings.seed) {
        return pack;
    }
    auto battle = std::make_shared<Battle>(*pack);
    battle->scenario.sim.math = settings.math;
    battle->scenario.sim.seed = settings.seed;
    return battle;
}

/// A pack is told by its content, since a game may have read the file itself and loaded it from memory.
void claimRecording(const std::filesystem::path& recording) {
    const std::vector files = RecordingWriter::filesOf(recording);
    FileGuard guard;
    for (const std::filesystem::path& file : files) {
        if (isPack(file)) {
            guard.protect(file, "a pack");
        }
    }
    guard.claim(files);
}

[[noreturn]] void refuseNow(const std::string& cause) {
    throw Refusal(MUSTER_ERROR_STATE, cause);
}

} // namespace

GameRun::GameRun(std::shared_ptr<const Battle> pack, const Settings& settings)
    : pack_(std::move(pack)),
      simulation_(Simulation::create(battleFor(pack_, settings), settings.options)),
      interpolates_(settings.interpolates),
      view_(*simulation_),
      stamp_(Stamp{nextSerial()}) {}

GameRun::~GameRun() {
    if (recording_) {
        escapeCell([this] { finishRecording(); });
    }
}

TickView& GameRun::view() {
    expectSound();
    return view_;
}

void GameRun::enqueue(std::span<const Command> commands) {
    const std::size_t placed = std::ranges::count_if(
        commands, [](const Command& command) { return std::holds_alternative<PlaceCommand>(command); });
    if (queuedAgents_ + placed > limits::agents) {
        refuseNow(fmt::format("one tick cannot spawn more than {} agents", limits::agents));
    }
    queue_.insert(queue_.end(), commands.begin(), commands.end());
    queuedAgents_ += placed;
}

void GameRun::clearQueue() {
    queue_.clear();
    queuedAgents_ = 0;
}

// Only the first sub-tick makes agents, so this holds in the middle of a tick too.
AgentId GameRun::nextAgent() const {
    return static_cast<AgentId>(simulation_->agentsMade() + queuedAgents_);
}

void GameRun::step() {
    expectSound();
    if (interpolates_) {
        view_.poses();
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
    stamp_ = Stamp{nextSerial()};
    if (const std::optional<ChecksumCommand>& checksum = simulation_->report().checksum) {
        queue_.emplace_back(*checksum);
    }
    if (recording_) {
        try {
            recording_->addTick(*simulation_, commands_);
            recorded_.push_back(stamp_);
        } catch (const InputError& error) {
            recordingFailure_ = error.what();
            recording_.reset();
        }
    }
}

Hash GameRun::hash() const {
    expectBetweenTicks();
    return simulation_->hash();
}

GameRun::State GameRun::save() const {
    expectBetweenTicks();
    return {pack_, battle().scenario.sim, stamp_, simulation_->save()};
}

void GameRun::restore(const State& state) {
    if (state.pack != pack_ || state.sim != battle().scenario.sim) {
        refuseArgument("the state", "is of another pack, math or seed");
    }
    const Tick tick = state.saved->tick();
    if (recording_ && (tick >= std::ssize(recorded_) || recorded_[tick] != state.stamp)) {
        refuseNow("the state is not of this run's past, so the recording could not follow; finish it first");
    }
    isBroken_ = true;
    simulation_->restore(*state.saved);
    if (recording_) {
        recording_->rewind(tick);
        recorded_.resize(tick + 1);
    }
    stamp_ = state.stamp;
    next_ = SubTick::Prepare;
    clearQueue();
    view_.jump();
    isBroken_ = false;
}

void GameRun::startRecording(const std::filesystem::path& file) {
    expectBetweenTicks();
    if (tick() != 0 || recording_) {
        refuseNow(recording_ ? "the simulation is being recorded already"
                             : "a recording must start at tick 0");
    }
    recorded_ = {stamp_};
    try {
        claimRecording(file);
        recording_.emplace(file, *simulation_);
    } catch (const InputError& error) {
        throw Refusal(MUSTER_ERROR_FILE, error.what());
    }
    recordingFailure_.reset();
}

void GameRun::finishRecording() {
    if (!recording_ && !recordingFailure_) {
        refuseNow("the simulation is not being recorded");
    }
    try {
        if (recording_) {
            recording_->finish();
        }
    } catch (const InputError& error) {
        recordingFailure_ = error.what();
    }
    recording_.reset();
    if (const std::optional<std::string> failure = std::exchange(recordingFailure_, {})) {
        throw Refusal(MUSTER_ERROR_FILE, *failure);
    }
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
