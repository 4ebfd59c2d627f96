// The data of one run that threads share: its battle, its keyframes and what has been observed of it.
#pragma once

#include "core/analysis/run_stats.h"
#include "core/timeline/fork.h"
#include "core/timeline/recording.h"
#include "editor_ui/document/battle_log.h"

#include <mutex>

namespace muster::editor {

/// Watches each newly computed tick, for statistics, the battle log and a recording's hashes. Any thread may
/// read it.
class RunMonitor {
public:
    /// Each tick is checked against the hashes of `replay`, unless that is null.
    RunMonitor(const World& world, std::shared_ptr<const ReplayLog> replay, BattleLog earlier);

    /// Call for consecutive ticks, each with its commands.
    void observe(const Simulation& simulation, std::span<const Command> commands);

    RunStats stats() const;
    /// The first tick that did not have its recorded hash.
    std::optional<Tick> divergedAt() const;
    /// For a fork to go on from.
    BattleLog logUpTo(Tick tick) const;
    CombatEffects effectsAt(Tick tick, int tickRate) const;
    std::shared_ptr<const std::vector<TeamCounts>> teamCounts() const;
    std::vector<Tick> teleportsOf(AgentId agent) const;
    std::vector<NoteSpan> notes() const;

private:
    /// A lock of its own, so that a frame never waits for the statistics, which are slow.
    mutable std::mutex statsMutex_;
    StatsCollector collector_;
    mutable std::mutex mutex_;
    BattleLog log_;
    std::shared_ptr<const ReplayLog> replay_;
    std::optional<Tick> divergedAt_;
};

struct SharedRun {
    std::shared_ptr<const Battle> battle;
    std::shared_ptr<RunHistory> history;
    std::shared_ptr<const RunMonitor> monitor;
};

/// Attaches a monitor to the timeline's run, which must not have left its first tick, and has it keep frames.
/// `replay` is null unless the run is that recording's own.
std::shared_ptr<const SharedRun> shareRun(std::shared_ptr<const Battle> battle, const Timeline& timeline,
                                          std::shared_ptr<const ReplayLog> replay, BattleLog earlier = {});

/// A scenario, a pack, a recording or a save that the document is compared with.
struct ComparedRun {
    Battle battle;
    std::shared_ptr<const ReplayLog> replay;
    /// Null unless it is a save.
    std::shared_ptr<const SavedState> start;
};

/// A second run beside the document's own.
using Alternative = std::variant<Fork, ComparedRun>;

struct RunPair {
    std::shared_ptr<const SharedRun> original;
    /// Null without an alternative.
    std::shared_ptr<const SharedRun> other;
    bool forked = false;

    /// The first tick that both runs have. For a fork, it is also the last in which they are the same.
    Tick forkTick() const {
        return other ? std::max(original->history->firstTick(), other->history->firstTick()) : 0;
    }
    /// The run on show at that tick. The other run is drawn as ghosts.
    const std::shared_ptr<const SharedRun>& at(Tick tick) const {
        return forked && tick > forkTick() ? other : original;
    }
    /// Null if there is none at that tick.
    std::shared_ptr<const SharedRun> ghostsAt(Tick tick) const {
        if (forked) {
            return tick > forkTick() ? original : nullptr;
        }
        return other && tick >= other->history->firstTick() ? other : nullptr;
    }
    const std::shared_ptr<const SharedRun>& latest() const { return forked ? other : original; }

    bool operator==(const RunPair&) const = default;
};

} // namespace muster::editor
