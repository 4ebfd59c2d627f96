// Edits to the fields of any objects of one kind. Children follow their archetypes, references follow names,
// and an order is given what its new kind needs. All may throw InputError.
#pragma once

#include "core/authoring/draft.h"
#include "core/authoring/field_chain.h"

namespace muster {

/// Empty if they differ.
std::optional<Value> sharedValue(const Scenario& scenario, const ObjectSet& objects, const FieldChain& chain);

void setField(Draft& draft, const ObjectSet& objects, const FieldChain& chain, const Value& value);
/// One of a point's, an interval's or a rectangle's numbers. Each object keeps its others.
void setNumber(Draft& draft, const ObjectSet& objects, const FieldChain& chain, std::size_t index,
               double number);

/// Whether it is the object's own, and not its parent's or the default.
bool isOverridden(const Scenario& scenario, ObjectId object, const FieldChain& chain);
void resetField(Draft& draft, const ObjectSet& objects, const FieldChain& chain);

/// `chain` leads to an optional group.
void setPresent(Draft& draft, const ObjectSet& objects, const FieldChain& chain, bool present);

/// `chain` leads to a list. A new item starts as a copy of the last, unless it is a team or a variable.
void addItem(Draft& draft, const ObjectSet& objects, const FieldChain& chain);
void removeItem(Draft& draft, const ObjectSet& objects, const FieldChain& chain, std::size_t item);
void renameItem(Draft& draft, const ObjectSet& objects, const FieldChain& chain, std::size_t item,
                const std::string& name);

/// Any object but the settings and the map. Only an archetype and a gate must have a name.
void renameObject(Draft& draft, ObjectId object, const std::string& name);

/// The names that a text field may refer to: squads, gates, groups, layers or kinds of area. Empty for free
/// text.
std::optional<FieldPaths> namesFor(const Scenario& scenario, const Field& field);

} // namespace muster
