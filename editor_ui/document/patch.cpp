#include "editor_ui/document/patch.h"

#include <utility>

namespace muster::editor {

Patch::Patch(const Scenario& before, Scenario after)
    : agents_(before.agents, std::exchange(after.agents, {})),
      agentSets_(before.agentSets, std::exchange(after.agentSets, {})),
      obstacles_(before.map.obstacles, std::exchange(after.map.obstacles, {})),
      sculpting_(before.map.sculpting, std::exchange(after.map.sculpting, {})),
      painting_(before.map.painting, std::exchange(after.map.painting, {})),
      archetypes_(before.archetypes, std::exchange(after.archetypes, {})),
      rest_(std::move(after)) {}

void Patch::swapWith(Scenario& scenario) {
    std::swap(scenario, rest_);
    const auto carryOver = [](auto& patch, auto& from, auto& to) {
        to.swap(from);
        patch.swapWith(to);
    };
    carryOver(agents_, rest_.agents, scenario.agents);
    carryOver(agentSets_, rest_.agentSets, scenario.agentSets);
    carryOver(obstacles_, rest_.map.obstacles, scenario.map.obstacles);
    carryOver(sculpting_, rest_.map.sculpting, scenario.map.sculpting);
    carryOver(painting_, rest_.map.painting, scenario.map.painting);
    carryOver(archetypes_, rest_.archetypes, scenario.archetypes);
}

} // namespace muster::editor
