// Objects' names and groups, and whether they are hidden or locked. An object keeps them in the `editor`
// field of its schema, and an agent in the scenario's `agentSets`.
#pragma once

#include "core/authoring/objects.h"

#include <map>

namespace muster {

bool hasEditorInfo(ObjectKind kind);

/// The defaults for an object that has none. For an agent it searches the sets, so do not ask for many.
const EditorInfo& editorInfoOf(const Scenario& scenario, ObjectId object);

/// By agent id. An agent that is in several sets takes the last. Valid until the sets change.
std::vector<const EditorInfo*> editorInfosOfAgents(const Scenario& scenario);
/// Makes the fewest sets that give each agent its info.
void setEditorInfosOfAgents(Scenario& scenario, std::span<const EditorInfo* const> infos);

/// Passes over the objects that have none. `change` is called once for all the agents that share an info.
void changeEditorInfo(Scenario& scenario, const ObjectSet& objects,
                      const std::function<void(EditorInfo&)>& change);

/// `flag` is `hidden` or `locked`.
ObjectSet objectsWith(const Scenario& scenario, bool EditorInfo::* flag);
void setEditorFlag(Scenario& scenario, const ObjectSet& objects, bool EditorInfo::* flag, bool value);

/// The members of each group, by its name.
std::map<std::string, ObjectSet> groupsOf(const Scenario& scenario);
/// An empty name takes them out of their groups.
void setGroup(Scenario& scenario, const ObjectSet& objects, const std::string& name);

} // namespace muster
