// Reading and setting the schema's fields on whatever is selected.
#pragma once

#include "core/scenario/property.h"
#include "editor_ui/document/document.h"

namespace muster::editor {

/// A struct of the scenario whose fields can be edited.
using FieldOwner = std::variant<SimSettingsId, ArchetypeId>;

/// An agent's fields are those of its archetype.
std::optional<FieldOwner> fieldOwnerOf(const Scenario& scenario, const Selection& selection);

const Schema& schemaOfOwner(const FieldOwner& owner);

Value fieldValue(const Scenario& scenario, const FieldOwner& owner, const Property& property);

/// One undoable step, or none if the field has that value. Throws InputError if the value is refused.
void setField(Document& document, const FieldOwner& owner, const Property& property, const Value& value);

} // namespace muster::editor
