// A run that can be scrubbed: any tick is reached by restoring a keyframe and replaying the recorded
// commands.
#pragma once

#include "core/timeline/run_history.h"

#include <functional>

namespace muster {

/// One thread drives a timeline at a time.
class Timeline {
public:
    static constexpr std::size_t defaultBudgetBytes = HistoryBudget::usualMemoryBytes;

    /// Called before each tick that has to be computed, with the tick reached so far. Returns false to
    /// cancel.
    using Progress = std::function<bool(Tick reached)>;

    /// The timeline starts at the simulation's present tick. The budget is for its history's memory.
    explicit Timeline(std::unique_ptr<Simulation> simulation, std::size_t budgetBytes = defaultBudgetBytes,
                      CommandLog commands = {});

    /// A second way into another timeline's run, for another thread.
    explicit Timeline(std::shared_ptr<RunHistory> history, const RunOptions& options = {});

    /// The state at the playhead.
    [[nodiscard]] const Simulation& simulation() const { return *simulation_; }
    [[nodiscard]] Tick tick() const { return simulation_->tick(); }

    [[nodiscard]] const std::shared_ptr<RunHistory>& history() const { return history_; }
    [[nodiscard]] Tick firstTick() const { return history_->firstTick(); }
    [[nodiscard]] Tick furthest() const { return history_->furthest(); }
    [[nodiscard]] std::vector<Command> commandsAt(Tick tick) const { return history_->commandsAt(tick); }

    /// Moves the playhead, no further back than the start. If cancelled, it returns false and the playhead
    /// stays at the tick reached. To step either way, seek to `tick() + 1` or `tick() - 1`.
    bool seek(Tick target, const Progress& progress = {});

    /// As `seek`, but keyframes stay dense where the last seek went. For work in the background.
    bool visit(Tick target, const Progress& progress = {});

    /// Computes the ticks up to `last` that never have been, each in turn. A visit may leap over some, by way
    /// of a recording's keyframe.
    void computeAhead(Tick last, const Progress& progress = {});

    /// Computes the keyframes that are missing just behind the last seek, so that no step back waits for
    /// them.
    void fillBehind(const Progress& progress = {});

    /// Visits the next tick, and calls `look` when it has just begun, which is when agents can be probed.
    void stepLooking(const std::function<void(const Simulation&)>& look);
    /// These two also visit the next tick, and say what happened on the way.
    std::optional<AgentRecord> stepProbing(AgentId agent);
    TickProfile stepTiming();

private:
    std::unique_ptr<Simulation> simulation_;
    std::shared_ptr<RunHistory> history_;
    /// Of the commands that led to the simulation's state.
    RunHistory::Revision revision_{};
};

} // namespace muster
