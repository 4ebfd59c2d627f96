#include "editor_ui/document/field_edits.h"

namespace muster::editor {
namespace {

auto& partOf(auto& scenario, SimSettingsId /*id*/) {
    return scenario.sim;
}

auto& partOf(auto& scenario, ArchetypeId id) {
    return scenario.archetypes.at(indexOf(id));
}

} // namespace

std::optional<FieldOwner> fieldOwnerOf(const Scenario& scenario, const Selection& selection) {
    if (const auto agent = selected<AgentId>(selection); agent && indexOf(*agent) < scenario.agents.size()) {
        return scenario.agents[indexOf(*agent)].archetype;
    }
    if (const auto archetype = selected<ArchetypeId>(selection)) {
        return *archetype;
    }
    return selected<SimSettingsId>(selection);
}

const Schema& schemaOfOwner(const FieldOwner& owner) {
    return std::holds_alternative<ArchetypeId>(owner) ? schemaOf<Archetype>() : schemaOf<SimSettings>();
}

Value fieldValue(const Scenario& scenario, const FieldOwner& owner, const Property& property) {
    return std::visit([&](auto id) { return property.get(partOf(scenario, id)); }, owner);
}

void setField(Document& document, const FieldOwner& owner, const Property& property, const Value& value) {
    const auto set = [&](auto id) {
        // The whole struct is swapped, since setting a field may also create the optional group around it.
        auto other = partOf(document.scenario(), id);
        property.set(other, value);
        if (other != partOf(document.scenario(), id)) {
            document.edit(
                "Set " + QString::fromStdString(property.path()),
                [id, other](Scenario& scenario) mutable { std::swap(partOf(scenario, id), other); });
        }
    };
    std::visit(set, owner);
}

} // namespace muster::editor
