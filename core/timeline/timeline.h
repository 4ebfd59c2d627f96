// A run that can be scrubbed: any tick is reached by restoring a keyframe and replaying the recorded
// commands.
#pragma once

#include "core/timeline/keyframes.h"

#include <functional>
#include <optional>

namespace muster {

/// One thread drives a timeline at a time.
class Timeline {
public:
    static constexpr std::size_t defaultBudgetBytes = std::size_t{512} << 20U;

    /// Called before each tick that has to be computed, with the tick reached so far. Returns false to
    /// cancel.
    using Progress = std::function<bool(Tick reached)>;

    /// The timeline starts at the simulation's present tick. The budget is for keyframes.
    explicit Timeline(std::unique_ptr<Simulation> simulation, std::size_t budgetBytes = defaultBudgetBytes);

    /// The state at the playhead.
    [[nodiscard]] const Simulation& simulation() const { return *simulation_; }
    [[nodiscard]] Tick tick() const { return simulation_->tick(); }

    /// The latest tick computed with the present commands.
    [[nodiscard]] Tick furthest() const { return furthest_; }

    [[nodiscard]] const Keyframes& keyframes() const { return keyframes_; }

    /// Moves the playhead, no further back than the start. If cancelled, it returns false and the playhead
    /// stays at the tick reached. To step either way, seek to `tick() + 1` or `tick() - 1`.
    bool seek(Tick target, const Progress& progress = {});

    /// Adds a command to the step that ends at `tick`, which must be after the start. The ticks from there on
    /// are forgotten, and a playhead among them goes back to the tick before. Later commands stay.
    void record(Tick tick, const Command& command);

    [[nodiscard]] std::span<const Command> commandsAt(Tick tick) const;

    /// The agent's move that ends at `tick`, computed again with the probe; the playhead stays where it is.
    /// Empty if the agent made no such move (as at the start), or if cancelled.
    std::optional<MoveRecord> probe(AgentId agent, Tick tick, const Progress& progress = {});

private:
    bool runTo(Tick target, const Progress& progress);

    std::unique_ptr<Simulation> simulation_;
    Keyframes keyframes_;
    std::map<Tick, std::vector<Command>> commands_;
    Tick furthest_;
};

} // namespace muster
