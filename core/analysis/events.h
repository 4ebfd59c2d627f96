// The events of movement and of battle as one list, for tracks and breakpoints.
#pragma once

#include "core/sim/simulation.h"

#include <array>

namespace muster {

/// Those of `MoveEventKind` in their order, then those of `BattleEventKind`.
enum class EventKind : std::uint8_t {};

inline constexpr std::array<std::string_view, 16> eventNames{
    "started", "arrived",    "returned", "launched", "landed", "lost",  "woke",     "patrolled",
    "chased",  "aim failed", "struck",   "hit",      "died",   "blast", "hit gate", "felled gate"};

constexpr EventKind eventOf(MoveEventKind kind) {
    return EventKind{indexOf(kind)};
}

constexpr EventKind eventOf(BattleEventKind kind) {
    return static_cast<EventKind>(indexOf(MoveEventKind::Lost) + 1 + indexOf(kind));
}

static_assert(indexOf(eventOf(BattleEventKind::FelledGate)) + 1 == eventNames.size());

struct AgentEvent {
    AgentId agent{};
    EventKind kind{};

    auto operator<=>(const AgentEvent&) const = default;
};

/// The last tick's, in id order.
std::vector<AgentEvent> eventsOf(const Simulation& simulation);

} // namespace muster
