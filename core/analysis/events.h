// The events of movement and of battle as one list, for tracks and breakpoints.
#pragma once

#include "core/base/enums.h"
#include "core/sim/simulation.h"

#include <array>

namespace muster {

enum class EventKind : std::uint8_t {
    Started,
    Arrived,
    Returned,
    Launched,
    Landed,
    Lost,
    Woke,
    Patrolled,
    Chased,
    AimFailed,
    Struck,
    Hit,
    Died,
    Blast,
    HitGate,
    FelledGate,
    Healed,
    Charged,
    Routed,
    Rallied,
};

constexpr std::string_view enumName(EventKind kind) {
    switch (kind) {
    case EventKind::Started:
        return "started";
    case EventKind::Arrived:
        return "arrived";
    case EventKind::Returned:
        return "returned";
    case EventKind::Launched:
        return "launched";
    case EventKind::Landed:
        return "landed";
    case EventKind::Lost:
        return "lost";
    case EventKind::Woke:
        return "woke";
    case EventKind::Patrolled:
        return "patrolled";
    case EventKind::Chased:
        return "chased";
    case EventKind::AimFailed:
        return "aim failed";
    case EventKind::Struck:
        return "struck";
    case EventKind::Hit:
        return "hit";
    case EventKind::Died:
        return "died";
    case EventKind::Blast:
        return "blast";
    case EventKind::HitGate:
        return "hit gate";
    case EventKind::FelledGate:
        return "felled gate";
    case EventKind::Healed:
        return "healed";
    case EventKind::Charged:
        return "charged";
    case EventKind::Routed:
        return "routed";
    case EventKind::Rallied:
        return "rallied";
    }
    return {};
}

struct AgentEvent {
    AgentId agent{};
    EventKind kind{};

    auto operator<=>(const AgentEvent&) const = default;
};

EventKind eventOf(MoveEventKind kind);
EventKind eventOf(BattleEventKind kind);

/// The last tick's, in id order.
std::vector<AgentEvent> eventsOf(const Simulation& simulation);

} // namespace muster
