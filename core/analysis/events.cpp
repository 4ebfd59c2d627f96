#include "core/analysis/events.h"

namespace muster {

EventKind eventOf(MoveEventKind kind) {
    switch (kind) {
    case MoveEventKind::Started:
        return EventKind::Started;
    case MoveEventKind::Arrived:
        return EventKind::Arrived;
    case MoveEventKind::Returned:
        return EventKind::Returned;
    case MoveEventKind::Launched:
        return EventKind::Launched;
    case MoveEventKind::Landed:
        return EventKind::Landed;
    case MoveEventKind::Lost:
        return EventKind::Lost;
    }
    return {};
}

EventKind eventOf(BattleEventKind kind) {
    switch (kind) {
    case BattleEventKind::Woke:
        return EventKind::Woke;
    case BattleEventKind::Patrolled:
        return EventKind::Patrolled;
    case BattleEventKind::Chased:
        return EventKind::Chased;
    case BattleEventKind::AimFailed:
        return EventKind::AimFailed;
    case BattleEventKind::Struck:
        return EventKind::Struck;
    case BattleEventKind::Hit:
        return EventKind::Hit;
    case BattleEventKind::Died:
        return EventKind::Died;
    case BattleEventKind::Blast:
        return EventKind::Blast;
    case BattleEventKind::HitGate:
        return EventKind::HitGate;
    case BattleEventKind::FelledGate:
        return EventKind::FelledGate;
    case BattleEventKind::Healed:
        return EventKind::Healed;
    case BattleEventKind::Charged:
        return EventKind::Charged;
    case BattleEventKind::Routed:
        return EventKind::Routed;
    case BattleEventKind::Rallied:
        return EventKind::Rallied;
    }
    return {};
}

std::vector<AgentEvent> eventsOf(const Simulation& simulation) {
    std::vector<AgentEvent> events;
    for (const MoveEvent event : simulation.events()) {
        events.push_back({event.agent, eventOf(event.kind)});
    }
    for (const BattleEvent& event : simulation.battleEvents()) {
        events.push_back({event.agent, eventOf(event.kind)});
    }
    std::ranges::sort(events);
    return events;
}

} // namespace muster
