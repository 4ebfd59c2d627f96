// The processors of a tick, and their order. docs/architecture.md has a diagram.
#pragma once

#include "core/ecs/schedule.h"
#include "core/sim/run.h"

namespace muster {

/// `Start` runs once, and makes tick 0.
enum class TickPhase : std::uint8_t { Start, Prepare, MoveFirst, MoveRest, Merge };

/// The parts of a `Run` that a processor declares. A test holds each to what it says that it writes.
enum class TickData : std::uint8_t {
    /// Which agents there are, which parts each has, and its archetype's fields. A write may move any
    /// fragment in memory.
    Entities,
    /// Identity, pose, motion, the crowd state, and what launches, slows, steers or carries a body.
    Bodies,
    /// Behaviour, intent, maneuver and goal state.
    Intents,
    /// Each agent's route, the paths, the fields, and whose turn it is at each link.
    Routes,
    /// Brains, health, orders, shots and scores.
    Battle,
    /// Viewers, and logic levels.
    UpdateRates,
    /// Gates, alliances, links, and the layer of footprints.
    Footprints,
    /// Signals, waves that are owed, modifiers, tags, notes, and the tick.
    Timers,
    /// The tick's move events.
    Events,
    AgentIndex,
    Snapshot,
    Deferred,
    /// What the game is told, and the lists that it is made from.
    Report,
};

constexpr std::string_view enumName(TickData data) {
    switch (data) {
    case TickData::Entities:
        return "entities";
    case TickData::Bodies:
        return "bodies";
    case TickData::Intents:
        return "intents";
    case TickData::Routes:
        return "routes";
    case TickData::Battle:
        return "battle";
    case TickData::UpdateRates:
        return "updateRates";
    case TickData::Footprints:
        return "footprints";
    case TickData::Timers:
        return "timers";
    case TickData::Events:
        return "events";
    case TickData::AgentIndex:
        return "agentIndex";
    case TickData::Snapshot:
        return "snapshot";
    case TickData::Deferred:
        return "deferred";
    case TickData::Report:
        return "report";
    }
    return {};
}

template <Number Real>
using TickSchedule = ecs::Schedule<Run<Real>, TickPhase, TickData>;

template <Number Real>
using TickProcessors = std::vector<ecs::Processor<Run<Real>, TickPhase, TickData>>;

template <Number Real>
TickSchedule<Real> tickSchedule(ecs::Role role);

} // namespace muster
