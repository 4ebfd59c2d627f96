// One agent over a stretch of ticks, for tracks, trails and plots. Nothing is logged while a run is computed:
// the stretch is run again with the probe on that agent.
#pragma once

#include "core/analysis/explanation.h"
#include "core/analysis/fight_explanation.h"
#include "core/timeline/timeline.h"

namespace muster {

/// Names one value of an explanation, whatever its tick.
struct ValueId {
    Section section{};
    std::string key;

    auto operator<=>(const ValueId&) const = default;
};

struct TraceSample {
    Tick tick = 0;
    Vec3d position;
    Behavior behavior{};
    MoveState state{};
    bool heldUp = false;
};

struct TracedValue {
    Tick tick = 0;
    /// NaN past the value's last part.
    std::array<float, 3> parts{};
};

/// It has nothing for a tick in which the agent did not exist, or a value did not apply.
struct AgentTrace {
    /// The last tick looked at.
    Tick reached = 0;
    std::vector<TraceSample> samples;
    std::map<ValueId, std::vector<TracedValue>> values;
    FightLog fight{};
};

/// A long trace in pieces, by a tick at or before the one that each starts from.
using TracePieces = std::map<Tick, std::shared_ptr<const AgentTrace>>;

/// From the unbroken run of pieces that leads up to `tick`. Empty if no piece has reached that yet.
std::optional<FightHistory> fightHistoryUpTo(const TracePieces& pieces, Tick tick, Tick firstTick);

/// Adds the ticks after `trace.reached`, up to `last` or until cancelled. The timeline must start no later
/// than `trace.reached`.
void extendTrace(AgentTrace& trace, Timeline& timeline, AgentId agent, Tick last,
                 const Timeline::Progress& progress = {});

} // namespace muster
