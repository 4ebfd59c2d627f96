#include "core/authoring/editor_infos.h"

#include "core/base/assert.h"

#include <algorithm>
#include <ranges>
#include <tuple>
#include <utility>

namespace muster {
namespace {

const EditorInfo& noEditorInfo() {
    static const EditorInfo none;
    return none;
}

/// Null for a kind that has none.
const Field* editorFieldOf(ObjectKind kind) {
    return schemaOfKind(kind).find("editor");
}

/// Calls `visit` with each object that may have more than the defaults.
void forEachEditorInfo(const Scenario& scenario,
                       const std::function<void(ObjectId, const EditorInfo&)>& visit) {
    for (const ObjectKind kind : enumValues<ObjectKind>) {
        const Field* field = editorFieldOf(kind);
        const std::size_t count = field != nullptr ? countOf(scenario, kind) : 0;
        for (ObjectId object{kind, 0}; object.index < count; ++object.index) {
            visit(object, *static_cast<const EditorInfo*>(field->item(structOf(scenario, object), 0)));
        }
    }
    if (!scenario.agentSets.empty()) {
        for (std::uint32_t id = 0; const EditorInfo* info : editorInfosOfAgents(scenario)) {
            visit({ObjectKind::Agent, id++}, *info);
        }
    }
}

void changeAgentInfos(Scenario& scenario, std::span<const ObjectId> agents,
                      const std::function<void(EditorInfo&)>& change) {
    std::vector<const EditorInfo*> infos = editorInfosOfAgents(scenario);
    std::map<const EditorInfo*, EditorInfo> changed;
    for (const ObjectId agent : agents) {
        const auto [entry, isNew] = changed.try_emplace(infos[agent.index], *infos[agent.index]);
        if (isNew) {
            change(entry->second);
        }
        infos[agent.index] = &entry->second;
    }
    setEditorInfosOfAgents(scenario, infos);
}

} // namespace

bool hasEditorInfo(ObjectKind kind) {
    return kind == ObjectKind::Agent || editorFieldOf(kind) != nullptr;
}

const EditorInfo& editorInfoOf(const Scenario& scenario, ObjectId object) {
    if (const Field* field = editorFieldOf(object.kind)) {
        return *static_cast<const EditorInfo*>(field->item(structOf(scenario, object), 0));
    }
    for (const AgentSet& set : std::views::reverse(scenario.agentSets)) {
        if (object.kind == ObjectKind::Agent &&
            std::ranges::find(set.agents, static_cast<int>(object.index)) != set.agents.end()) {
            return set.editor;
        }
    }
    return noEditorInfo();
}

std::vector<const EditorInfo*> editorInfosOfAgents(const Scenario& scenario) {
    std::vector<const EditorInfo*> infos(scenario.agents.size(), &noEditorInfo());
    for (const AgentSet& set : scenario.agentSets) {
        for (const int id : set.agents) {
            if (std::cmp_less(id, infos.size())) {
                infos[static_cast<std::size_t>(id)] = &set.editor;
            }
        }
    }
    return infos;
}

void setEditorInfosOfAgents(Scenario& scenario, std::span<const EditorInfo* const> infos) {
    MUSTER_ASSERT(infos.size() == scenario.agents.size());
    std::vector<AgentSet> sets;
    std::map<std::tuple<std::string_view, std::string_view, bool, bool>, std::size_t> places;
    for (std::size_t id = 0; id < infos.size(); ++id) {
        if (const EditorInfo& info = *infos[id]; info != noEditorInfo()) {
            const auto [place, isNew] =
                places.try_emplace({info.name, info.group, info.hidden, info.locked}, sets.size());
            if (isNew) {
                sets.push_back({.editor = info});
            }
            sets[place->second].agents.push_back(static_cast<int>(id));
        }
    }
    scenario.agentSets = std::move(sets);
}

void changeEditorInfo(Scenario& scenario, const ObjectSet& objects,
                      const std::function<void(EditorInfo&)>& change) {
    const ObjectSet present = existing(scenario, objects);
    for (const ObjectKind kind : enumValues<ObjectKind>) {
        const std::span<const ObjectId> chosen = present.ofKind(kind);
        if (const Field* field = editorFieldOf(kind)) {
            for (const ObjectId object : chosen) {
                change(*static_cast<EditorInfo*>(field->mutableItem(structOf(scenario, object), 0)));
            }
        } else if (kind == ObjectKind::Agent && !chosen.empty()) {
            changeAgentInfos(scenario, chosen, change);
        }
    }
}

ObjectSet objectsWith(const Scenario& scenario, bool EditorInfo::* flag) {
    std::vector<ObjectId> objects;
    forEachEditorInfo(scenario, [&](ObjectId object, const EditorInfo& info) {
        if (info.*flag) {
            objects.push_back(object);
        }
    });
    return ObjectSet(std::move(objects));
}

void setEditorFlag(Scenario& scenario, const ObjectSet& objects, bool EditorInfo::* flag, bool value) {
    changeEditorInfo(scenario, objects, [&](EditorInfo& info) { info.*flag = value; });
}

std::map<std::string, ObjectSet> groupsOf(const Scenario& scenario) {
    std::map<std::string_view, std::vector<ObjectId>> members;
    forEachEditorInfo(scenario, [&](ObjectId object, const EditorInfo& info) {
        if (!info.group.empty()) {
            members[info.group].push_back(object);
        }
    });
    std::map<std::string, ObjectSet> groups;
    for (auto& [name, objects] : members) {
        groups.emplace(name, ObjectSet(std::move(objects)));
    }
    return groups;
}

void setGroup(Scenario& scenario, const ObjectSet& objects, const std::string& name) {
    changeEditorInfo(scenario, objects, [&](EditorInfo& info) { info.group = name; });
}

} // namespace muster
