#include "editor_ui/document/selection.h"

#include <set>

namespace muster::editor {

ObjectSet archetypesOf(const Scenario& scenario, const Selection& selection) {
    std::set<std::uint32_t> indices;
    for (const ObjectId object : existing(scenario, selection)) {
        if (object.kind == ObjectKind::Archetype) {
            indices.insert(object.index);
        } else if (object.kind == ObjectKind::Agent) {
            indices.insert(indexOf(scenario.agents[object.index].archetype));
        } else if (object.kind == ObjectKind::Spawner) {
            for (const SpawnedArchetype& share : scenario.spawners[object.index].archetypes) {
                indices.insert(indexOf(share.archetype));
            }
        }
    }
    std::vector<ObjectId> archetypes;
    archetypes.reserve(indices.size());
    for (const std::uint32_t index : indices) {
        archetypes.push_back({ObjectKind::Archetype, index});
    }
    return ObjectSet(std::move(archetypes));
}

Selection widenedToSquads(const Scenario& scenario, const Selection& selection) {
    const auto squadKeyOf = [](const Placement& agent) {
        return !agent.squad.empty() ? std::tuple(std::string_view(agent.squad), TeamId{}, ArchetypeId{})
                                    : std::tuple(std::string_view(), agent.team, agent.archetype);
    };
    std::set<std::tuple<std::string_view, TeamId, ArchetypeId>> squads;
    for (const ObjectId agent : selection.ofKind(ObjectKind::Agent)) {
        if (exists(scenario, agent)) {
            squads.insert(squadKeyOf(scenario.agents[agent.index]));
        }
    }
    std::vector<ObjectId> members;
    for (std::uint32_t index = 0; index < scenario.agents.size(); ++index) {
        if (squads.contains(squadKeyOf(scenario.agents[index]))) {
            members.push_back({ObjectKind::Agent, index});
        }
    }
    return selection.with(ObjectSet(std::move(members)));
}

} // namespace muster::editor
