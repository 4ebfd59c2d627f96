#include "core/authoring/copied_objects.h"

#include "core/authoring/editor_infos.h"
#include "core/scenario/check.h"
#include "core/scenario/scenario_file.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace muster {
namespace {

/// For agents and spawners from these indices on, and archetypes' parents likewise.
struct PastedRange {
    std::size_t archetypes = 0;
    std::size_t agents = 0;
    std::size_t spawners = 0;
};

/// Those of agents and spawners.
void forEachArchetypeInUse(Scenario& scenario, PastedRange from,
                           const std::function<void(ArchetypeId&)>& visit) {
    for (Placement& agent : std::span(scenario.agents).subspan(from.agents)) {
        visit(agent.archetype);
    }
    for (Spawner& spawner : std::span(scenario.spawners).subspan(from.spawners)) {
        for (SpawnedArchetype& share : spawner.archetypes) {
            visit(share.archetype);
        }
    }
}

/// A tag names the newest agent that has it, so a copy would take its original's commands.
void clearTakenTags(std::span<Placement> agents, std::size_t firstPasted) {
    std::set<AgentTag> taken;
    for (const Placement& agent : agents.first(firstPasted)) {
        taken.insert(agent.tag);
    }
    for (Placement& agent : agents.subspan(firstPasted)) {
        if (taken.contains(agent.tag)) {
            agent.tag = AgentTag::None;
        }
    }
}

/// `agents` of `from` have just been appended to `to`.
void carryAgentInfos(Scenario& to, const Scenario& from, std::span<const ObjectId> agents) {
    if (from.agentSets.empty() && to.agentSets.empty()) {
        return;
    }
    const std::vector<const EditorInfo*> theirs = editorInfosOfAgents(from);
    std::vector<const EditorInfo*> infos = editorInfosOfAgents(to);
    std::ranges::transform(agents, infos.end() - std::ssize(agents),
                           [&](ObjectId agent) { return theirs[agent.index]; });
    setEditorInfosOfAgents(to, infos);
}

/// Points a pasted script at the agents and gates that were pasted with it.
struct PastedReferences {
    std::span<const int> formerIds;
    std::size_t firstAgent = 0;
    /// By their former names.
    std::map<std::string, std::string> gates{};

    void follow(int& id) const {
        if (const auto found = std::ranges::lower_bound(formerIds, id);
            found != formerIds.end() && *found == id) {
            id = static_cast<int>(firstAgent) + static_cast<int>(found - formerIds.begin());
        }
    }

    void follow(std::optional<std::string>& gate) const {
        if (gate && gates.contains(*gate)) {
            gate = gates.at(*gate);
        }
    }

    void followTarget(auto& order) const {
        follow(order.gate);
        if (order.target) {
            auto id = static_cast<int>(*order.target);
            follow(id);
            order.target = static_cast<AgentId>(id);
        }
    }

    void followIn(Scenario& part) const {
        forEachTrigger(part, [&](Trigger& when) { follow(when.gateDestroyed); });
        for (Order& order : part.orders) {
            followTarget(order);
            std::ranges::for_each(order.agents, [&](int& id) { follow(id); });
        }
        for (Spawner& spawner : part.spawners) {
            std::ranges::for_each(spawner.orders, [&](WaveOrder& order) { followTarget(order); });
        }
        for (Expectation& expectation : part.expect) {
            std::ranges::for_each(expectation.agents, [&](int& id) { follow(id); });
        }
    }
};

/// Outside its own scenario, the id of an agent that was not copied would come to mean another.
void dropScriptOfOthers(Scenario& part, std::span<const int> copiedIds) {
    const auto isMissing = [&](int id) { return !std::ranges::binary_search(copiedIds, id); };
    const auto lacksTarget = [&](const auto& order) {
        return order.target && isMissing(static_cast<int>(*order.target));
    };
    const auto lacksAgents = [&](const auto& item) { return std::ranges::any_of(item.agents, isMissing); };
    std::erase_if(part.orders, lacksTarget);
    std::erase_if(part.orders, lacksAgents);
    std::erase_if(part.expect, lacksAgents);
    for (Spawner& spawner : part.spawners) {
        std::erase_if(spawner.orders, lacksTarget);
    }
}

/// The clipping as it will be in `scenario`: with gates whose names are free, and a script that follows them.
Scenario fittedTo(const Scenario& scenario, const CopiedObjects& copied) {
    Scenario part = copied.scenario;
    PastedReferences references{copied.formerIds, scenario.agents.size()};
    FieldPaths taken = namesOf(scenario.map.gates);
    for (GateSpec& gate : part.map.gates) {
        const std::string name = *taken.insert(freshName(gate.name, taken)).first;
        references.gates[std::exchange(gate.name, name)] = name;
    }
    references.followIn(part);
    changeEditorInfo(part, allObjects(part, isPlaced),
                     [](EditorInfo& info) { info.hidden = info.locked = false; });
    return part;
}

/// Appends all but archetypes, and returns where they are now.
std::vector<ObjectId> append(Scenario& to, const Scenario& from, const ObjectSet& objects) {
    if (!objects.ofKind(ObjectKind::Viewer).empty() && !to.logicLod) {
        to.logicLod.emplace();
    }
    std::vector<ObjectId> added;
    for (const ObjectId object : objects) {
        if (isPlaced(object.kind)) {
            visitList(to, object.kind, [&]<typename Item>(std::vector<Item>& list) {
                added.push_back({object.kind, static_cast<std::uint32_t>(list.size())});
                list.push_back(*static_cast<const Item*>(structOf(from, object)));
            });
        }
    }
    carryAgentInfos(to, from, objects.ofKind(ObjectKind::Agent));
    return added;
}

template <typename Named>
void addMissing(std::vector<Named>& to, const std::vector<Named>& from, const std::string& name) {
    if (const auto found = std::ranges::find(from, name, &Named::name);
        found != from.end() && std::ranges::count(to, name, &Named::name) == 0) {
        to.push_back(*found);
    }
}

/// Gives `to` the layers and kinds of area that it names and lacks.
void borrowNames(Scenario& to, const MapSpec& from) {
    MapSpec& map = to.map;
    const auto needKind = [&](const std::string& name) {
        if (!namesOf(map.allAreaKinds()).contains(name)) {
            addMissing(map.areaKinds, from.areaKinds, name);
        }
    };
    for (const Archetype& archetype : to.archetypes) {
        addMissing(map.layers, from.layers, archetype.navigation.layer.value_or(""));
    }
    for (const LayerSpec& layer : map.layers) {
        for (const AreaCost& cost : layer.areaKinds) {
            needKind(cost.name);
        }
    }
    for (const AreaSpec& area : map.areas) {
        needKind(area.kind);
    }
    for (const PaintStroke& stroke : map.painting) {
        needKind(stroke.kind);
    }
}

} // namespace

CopiedObjects copyObjects(const Scenario& scenario, const ObjectSet& objects) {
    CopiedObjects copied;
    Scenario& part = copied.scenario;
    part.map.bounds = scenario.map.bounds.value_or(Bounds{{0, 0}, {1, 1}});
    const ObjectSet chosen = existing(scenario, objects);
    append(part, scenario, chosen);
    for (const ObjectId agent : chosen.ofKind(ObjectKind::Agent)) {
        copied.formerIds.push_back(static_cast<int>(agent.index));
    }

    std::vector<std::optional<ArchetypeId>> copies(scenario.archetypes.size());
    const std::function<ArchetypeId(ArchetypeId)> copyOf = [&](ArchetypeId id) {
        if (!copies[indexOf(id)]) {
            Archetype copy = scenario.archetypes[indexOf(id)];
            copy.parent = copy.parent ? std::optional(copyOf(*copy.parent)) : std::nullopt;
            copies[indexOf(id)] = static_cast<ArchetypeId>(part.archetypes.size());
            part.archetypes.push_back(std::move(copy));
        }
        return copies[indexOf(id)].value_or(id);
    };
    forEachArchetypeInUse(part, {}, [&](ArchetypeId& id) { id = copyOf(id); });
    for (const ObjectId object : chosen.ofKind(ObjectKind::Archetype)) {
        copied.archetypes = copied.archetypes.with(copyOf(static_cast<ArchetypeId>(object.index)));
    }
    borrowNames(part, scenario.map);
    return copied;
}

void paste(Draft& draft, const CopiedObjects& copied) {
    Scenario& scenario = draft.scenario;
    const Scenario part = fittedTo(scenario, copied);
    const PastedRange first{scenario.archetypes.size(), scenario.agents.size(), scenario.spawners.size()};
    std::vector<ObjectId> added = append(scenario, part, allObjects(part, isPlaced));
    clearTakenTags(scenario.agents, first.agents);

    std::vector<ArchetypeId> places;
    for (const Archetype& archetype : part.archetypes) {
        const bool wanted =
            copied.archetypes.contains({ObjectKind::Archetype, static_cast<std::uint32_t>(places.size())});
        const auto known = std::ranges::find(scenario.archetypes, archetype.name, &Archetype::name);
        const bool adds = wanted || known == scenario.archetypes.end();
        places.push_back(static_cast<ArchetypeId>((adds ? scenario.archetypes.end() : known) -
                                                  scenario.archetypes.begin()));
        if (adds) {
            const std::string name = freshName(archetype.name, namesOf(scenario.archetypes));
            scenario.archetypes.emplace_back(archetype).name = name;
            // Its pinned fields matched its old parent, but may not match the parent in this scenario.
            scenario.archetypes.back().pinned.clear();
        }
        if (wanted) {
            added.push_back({ObjectKind::Archetype, indexOf(places.back())});
        }
    }
    forEachArchetypeInUse(scenario, first, [&](ArchetypeId& id) { id = places[indexOf(id)]; });
    for (Archetype& archetype : std::span(scenario.archetypes).subspan(first.archetypes)) {
        if (archetype.parent) {
            archetype.parent = places[indexOf(*archetype.parent)];
        }
    }
    borrowNames(scenario, part.map);
    draft.selected = ObjectSet(std::move(added));
}

std::string formatCopied(const CopiedObjects& copied, const std::filesystem::path& file) {
    Scenario part = copied.scenario;
    dropScriptOfOthers(part, copied.formerIds);
    PastedReferences{copied.formerIds}.followIn(part);
    if (hasErrors(checkScenario(part))) {
        part.orders.clear();
        part.victory.clear();
    }
    if (hasErrors(checkScenario(part))) {
        for (Spawner& spawner : part.spawners) {
            spawner.when.reset();
            spawner.orders.clear();
        }
    }
    return formatScenario(part, file);
}

CopiedObjects parseCopied(std::string_view text) {
    CopiedObjects copied{parseScenario(text), {}};
    copied.formerIds.resize(copied.scenario.agents.size());
    std::iota(copied.formerIds.begin(), copied.formerIds.end(), 0);
    if (allObjects(copied.scenario, isPlaced).empty()) {
        copied.archetypes = allObjects(copied.scenario, ObjectKind::Archetype);
    }
    return copied;
}

void importArchetypes(Draft& draft, const Scenario& from) {
    const auto values = [](Archetype archetype) {
        archetype.parent.reset();
        archetype.pinned.clear();
        return archetype;
    };
    std::vector<ObjectId> unknown;
    for (const ObjectId object : allObjects(from, ObjectKind::Archetype)) {
        if (std::ranges::count(draft.scenario.archetypes, values(from.archetypes[object.index]), values) ==
            0) {
            unknown.push_back(object);
        }
    }
    paste(draft, copyObjects(from, ObjectSet(std::move(unknown))));
}

} // namespace muster
