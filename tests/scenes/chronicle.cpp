#include "tests/scenes/chronicle.h"

namespace muster::scenes {

void Chronicle::fight(double seconds) {
    for (auto left = std::lround(seconds * simulation().battle().scenario.sim.tickRate); left > 0; --left) {
        step();
        for (const BattleEvent& event : simulation().results().events) {
            log_.emplace_back(simulation().tick(), event);
        }
    }
}

std::vector<Tick> Chronicle::ticksOf(BattleEventKind kind, int agent) const {
    std::vector<Tick> ticks;
    for (const auto& [tick, event] : log_) {
        if (event.kind == kind && event.agent == static_cast<AgentId>(agent)) {
            ticks.push_back(tick);
        }
    }
    return ticks;
}

double Chronicle::wounds(int agent) const {
    double sum = 0;
    for (const auto& [tick, event] : log_) {
        const bool hit = event.kind == BattleEventKind::Hit && event.agent == static_cast<AgentId>(agent);
        sum += hit ? event.amount : 0;
    }
    return sum;
}

} // namespace muster::scenes
