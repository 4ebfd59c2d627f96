#include "core/scenario/field_change.h"

#include "core/base/json.h"
#include "core/base/spelling.h"
#include "core/scenario/field_reader.h"
#include "core/scenario/field_writer.h"
#include "core/scenario/inheritance.h"
#include "core/scenario/property.h"

namespace muster {
namespace {

Archetype withField(Archetype archetype, std::string_view path, std::string_view text, const MapSpec& map) {
    if (path == parentField || std::ranges::count(path, '.') > static_cast<std::ptrdiff_t>(limits::nesting)) {
        throw InputError({}, "path", cited(path) + " is not a field that can change in a run");
    }
    Json json = parseJsonLine(text);
    if (const std::optional<Property> property = findProperty(schemaOf<Archetype>(), path);
        property && json.isNull() && !property->field().isOptional) {
        throw InputError({}, std::string(path), "needs a value");
    }
    for (std::string_view outer = path;; outer = outer.substr(0, outer.rfind('.'))) {
        const std::size_t dot = outer.rfind('.');
        Json::Object owner;
        owner.push_back({std::string(outer.substr(dot + 1)), std::move(json)});
        json = {std::move(owner)};
        if (dot == std::string_view::npos) {
            break;
        }
    }
    FieldReader reader({});
    reader.readStruct(schemaOf<Archetype>(), &archetype, json, Place());
    if (!reader.problems().empty()) {
        throw InputError(reader.problems());
    }
    if (const std::optional<std::string>& layer = archetype.navigation.layer;
        layer && std::ranges::count(map.layers, *layer, &LayerSpec::name) == 0) {
        throw InputError({}, "navigation.layer", "the map has no layer " + cited(*layer));
    }
    return archetype;
}

/// The outermost group round a property that the archetype lacks, or else the property itself.
std::string pathOfAbsent(const Property& property, const Archetype& archetype) {
    std::string path;
    const void* owner = &archetype;
    for (const Field* group : property.groups()) {
        path += group->name;
        if (group->size(owner) == 0) {
            return path;
        }
        owner = group->item(owner, 0);
        path += '.';
    }
    return property.path();
}

std::vector<FieldText> fieldChangesBetween(ArchetypeId id, const Archetype& from, const Archetype& to) {
    std::vector<FieldText> changes;
    for (const Property& property : propertiesOf(schemaOf<Archetype>())) {
        const Value wanted = property.get(to);
        // A change is hashed, and how an archetype looks must not be.
        const bool isCosmetic =
            property.field().isCosmetic || std::ranges::any_of(property.groups(), &Field::isCosmetic);
        if (wanted == property.get(from) || property.path() == parentField || isCosmetic) {
            continue;
        }
        FieldText change{id, wanted == Value{} ? pathOfAbsent(property, to) : property.path(),
                         toJsonText(property.field(), wanted)};
        if (changes.empty() || changes.back().path != change.path) {
            changes.push_back(std::move(change));
        }
    }
    return changes;
}

} // namespace

void changeField(std::vector<Archetype>& archetypes, ArchetypeId id, std::string_view path,
                 std::string_view json, const MapSpec& map) {
    Archetype edited = withField(archetypes.at(indexOf(id)), path, json, map);
    // Even the parent's own value is then the heir's own, and stays when the parent's changes.
    if (edited.parent && findProperty(schemaOf<Archetype>(), path)) {
        edited.pinned.emplace(path);
    }
    replaceArchetype(archetypes, id, std::move(edited));
}

void checkFieldChange(const Archetype& archetype, std::string_view path, std::string_view json,
                      const MapSpec& map) {
    withField(archetype, path, json, map);
}

std::vector<FieldText> fieldChangesToMatch(std::vector<Archetype> archetypes,
                                           std::span<const Archetype> wanted, const MapSpec& map) {
    // Parents go first, so that an heir is changed only where it does not follow.
    std::vector<ArchetypeId> order;
    for (std::size_t index = 0; index < archetypes.size(); ++index) {
        if (!archetypes[index].parent) {
            order.push_back(static_cast<ArchetypeId>(index));
        }
    }
    std::ranges::copy(childrenInOrder(archetypes), std::back_inserter(order));

    std::vector<FieldText> changes;
    for (const ArchetypeId id : order) {
        const auto namesake = std::ranges::find(wanted, archetypes[indexOf(id)].name, &Archetype::name);
        if (namesake == wanted.end()) {
            continue;
        }
        for (FieldText& change : fieldChangesBetween(id, archetypes[indexOf(id)], *namesake)) {
            changeField(archetypes, id, change.path, change.json, map);
            changes.push_back(std::move(change));
        }
    }
    return changes;
}

} // namespace muster
