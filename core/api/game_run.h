// A simulation as a game drives it: with a queue of commands, sub-ticks in turn, rollback and recordings.
// Everything throws Refusal, having changed nothing.
#pragma once

#include "core/api/balancer.h"
#include "core/api/game_recordings.h"
#include "core/api/game_state.h"
#include "core/api/tick_view.h"

namespace muster::api {

enum class SubTick : std::uint8_t { Prepare, MoveFirst, MoveRest };

class GameRun {
public:
    struct Settings {
        MathMode math{};
        std::uint64_t seed = 0;
        RunOptions options;
        bool interpolates = true;
    };

    /// A `start` must be of this pack, math and seed.
    GameRun(std::shared_ptr<const LoadedPack> pack, const Settings& settings, const GameState* start);
    GameRun(const GameRun&) = delete;
    GameRun& operator=(const GameRun&) = delete;

    const Battle& battle() const { return simulation_->battle(); }
    const FileNumbers& numbers() const { return battle().scenario.numbers; }
    Tick tick() const { return simulation_->tick(); }
    SubTick next() const { return next_; }
    double moveSplit() const { return balancer_.share(); }
    TickView& view();

    /// Each checks its commands, and queues all of them or none.
    void enqueue(std::span<const Command> commands);
    void enqueue(const Command& command) { enqueue({&command, 1}); }
    void enqueueBytes(std::string_view bytes);
    /// For the commands of the latest `enqueue`.
    void addNote(const Note& note);
    /// As peers must see it, who do not know which ids its placements will take.
    std::span<const Command> queueForPeers(std::vector<Command>& scratch) const;
    void clearQueue();
    /// The id of the next agent to be placed by a command.
    AgentId nextAgent() const;
    /// It is in the queue, or in the tick that has begun.
    bool isAboutToAppear(AgentId agent) const { return indexOf(agent) >= agentsSeen_ && agent < nextAgent(); }

    void step();
    void stepSubTick();

    Hash hash() const;
    std::shared_ptr<const GameState> save() const;
    void restore(const GameState& state);

    GameRecordings& recordings() { return recordings_; }
    /// For what needs the state of the present tick.
    GameRecordings& recordingsBetweenTicks();

private:
    void expectSound() const;
    void expectBetweenTicks() const;
    void admitQueuedFrom(std::size_t first);
    void compute(double firstShare);
    void endTick();

    std::shared_ptr<const LoadedPack> pack_;
    /// The pack's, with this run's math and seed.
    std::shared_ptr<const Battle> battle_;
    std::unique_ptr<Simulation> simulation_;
    bool interpolates_;
    TickView view_;

    std::vector<Command> queue_;
    std::size_t queuedAgents_ = 0;
    /// How many at the end of the queue a note would go on.
    std::optional<std::size_t> latestCommands_;
    /// How many agents there had been by the last finished tick.
    std::size_t agentsSeen_ = 0;
    /// Of the tick that has begun.
    std::vector<Command> commands_;
    SubTick next_ = SubTick::Prepare;
    /// A sub-tick threw, and left the state half written.
    bool isBroken_ = false;
    Balancer balancer_;
    Balancer::Cost firstMoveCost_{};

    Stamp stamp_;
    GameRecordings recordings_;
};

} // namespace muster::api
