// A copy of a scenario that an edit works on. An edit that throws leaves its draft half changed, and the
// draft is then dropped: no edit has to know how to take itself back.
#pragma once

#include "core/authoring/objects.h"
#include "core/base/input_error.h"

namespace muster {

struct Draft {
    Scenario scenario;
    /// Edits keep it in step as indices shift.
    ObjectSet selected;
};

using Edit = std::function<void(Draft&)>;

/// Whatever would stop the scenario from being saved and loaded again. Placed agents' own fields are left
/// out, as there may be millions: the edits that write them keep them in range.
Problems checkDraft(const Scenario& scenario);

/// Appends to a kind's list, and selects only the new object.
template <typename Item>
Item& addObject(Draft& draft, ObjectKind kind, std::vector<Item>& list, std::type_identity_t<Item> item) {
    draft.selected = ObjectId{kind, static_cast<std::uint32_t>(list.size())};
    return list.emplace_back(std::move(item));
}

/// What cannot do without them goes too: an archetype's agents, a squad's or a gate's orders, and
/// whatever waits for a trigger that can no longer fire.
void removeObjects(Draft& draft, const ObjectSet& objects);

/// Ends every edit, so that the draft runs as it will once it is saved and opened again.
void sortByName(Draft& draft);

/// A map that has lost its last file is given level ground around what is left on it.
void keepBounded(Scenario& scenario);

/// `wanted` or, if that is taken, the first of "wanted 2", "wanted 3" and so on that is not.
std::string freshName(const std::string& wanted, const FieldPaths& taken);

template <typename Named>
FieldPaths namesOf(const std::vector<Named>& list) {
    FieldPaths names;
    for (const Named& item : list) {
        names.insert(item.name);
    }
    return names;
}

/// Those that an agent or a spawner is in.
FieldPaths squadsOf(const Scenario& scenario);

/// Calls `visit` with the trigger of each order, spawner and victory condition.
void forEachTrigger(Scenario& scenario, const std::function<void(Trigger&)>& visit);

} // namespace muster
