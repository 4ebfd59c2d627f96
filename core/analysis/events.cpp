#include "core/analysis/events.h"

namespace muster {

std::vector<AgentEvent> eventsOf(const Simulation& simulation) {
    std::vector<AgentEvent> events;
    for (const MoveEvent event : simulation.events()) {
        events.push_back({event.agent, eventOf(event.kind)});
    }
    const BattleReport report = simulation.results();
    for (const BattleEvent& event : report.events) {
        events.push_back({event.agent, eventOf(event.kind)});
    }
    std::ranges::sort(events);
    return events;
}

} // namespace muster
