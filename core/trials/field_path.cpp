#include "core/trials/field_path.h"

#include "core/authoring/objects.h"
#include "core/scenario/field_reader.h"
#include "core/scenario/inheritance.h"
#include "core/scenario/property.h"

#include <fmt/format.h>

#include <charconv>

namespace muster {
namespace {

/// The last step's field has the value. Each of the others leads into item `index` of its field.
struct PathStep {
    const Field* field = nullptr;
    std::size_t index = 0;
};

class PathReader {
public:
    explicit PathReader(std::string_view path) : path_(path), rest_(path) {}

    std::vector<PathStep> follow(const Scenario& scenario) {
        std::vector<PathStep> steps;
        const void* owner = &scenario;
        for (const Schema* schema = &schemaOf<Scenario>(); schema != nullptr;
             schema = steps.back().field->group) {
            const Field& field = takeField(*schema);
            const std::size_t size = owner != nullptr && field.group != nullptr ? field.size(owner) : 0;
            std::size_t index = 0;
            if (field.kind == FieldKind::List) {
                index = takeIndex(field, size);
            } else if (field.kind == FieldKind::NamedList) {
                index = takeName(field, owner, size);
            }
            // Null stands for an optional group that setting the field will create.
            owner = index < size ? field.item(owner, index) : nullptr;
            steps.push_back({&field, index});
        }
        if (!rest_.empty()) {
            refuse(fmt::format("{} is one value, and has no parts", cited(steps.back().field->name)));
        }
        return steps;
    }

private:
    [[noreturn]] void refuse(std::string cause) const {
        throw InputError({}, std::string(path_), std::move(cause));
    }

    const Field& takeField(const Schema& schema) {
        rest_.remove_prefix(rest_.starts_with('.') ? 1 : 0);
        const std::string_view name = rest_.substr(0, rest_.find_first_of(".["));
        rest_.remove_prefix(name.size());
        std::vector<std::string_view> names;
        std::ranges::transform(schema.fields, std::back_inserter(names), &Field::name);
        const std::optional<std::size_t> found = findIgnoringCase(name, names);
        if (!found) {
            refuse((name.empty() ? "needs a field after it" : "unknown field " + cited(name)) +
                   suggestionFor(name, names));
        }
        return schema.fields[*found];
    }

    std::size_t takeIndex(const Field& list, std::size_t size) {
        std::size_t index = size;
        const std::size_t close = rest_.find(']');
        if (!rest_.starts_with('[') || close == std::string_view::npos ||
            std::from_chars(&rest_[1], &rest_[close], index).ptr != &rest_[close] || index >= size) {
            refuse(fmt::format("expected an index below {}, as in {}[0]", size, list.name));
        }
        rest_.remove_prefix(close + 1);
        return index;
    }

    /// The longest that fits, since a name may hold dots.
    std::size_t takeName(const Field& list, const void* owner, std::size_t size) {
        rest_.remove_prefix(rest_.starts_with('.') ? 1 : 0);
        std::vector<std::string_view> names;
        std::optional<std::size_t> best;
        for (std::size_t index = 0; index < size; ++index) {
            const std::string& name = list.group->name(list.item(owner, index));
            names.emplace_back(name);
            if ((rest_ == name || rest_.starts_with(name + '.')) &&
                (!best || name.size() > names[*best].size())) {
                best = index;
            }
        }
        if (!best) {
            const std::string_view typed = rest_.substr(0, rest_.find('.'));
            refuse(fmt::format("{} has no {}{}", list.name, cited(typed), suggestionFor(typed, names)));
        }
        rest_.remove_prefix(names[*best].size());
        return *best;
    }

    std::string_view path_;
    std::string_view rest_;
};

Json jsonOf(const Field& field, std::string_view text) {
    using enum FieldKind;
    const bool isName = std::ranges::count(std::array{Choice, ArchetypeName, Text, File}, field.kind) > 0;
    try {
        return isName && !text.starts_with('"') ? Json{std::string(text)} : parseJson(text, "", {});
    } catch (const InputError&) {
        // The reader then says what the field expects.
        return {std::string(text)};
    }
}

void readInto(void* owner, std::span<const PathStep> steps, std::string_view text, const Scenario& scenario) {
    for (const PathStep& step : steps.first(steps.size() - 1)) {
        if (step.field->kind == FieldKind::Group) {
            step.field->resize(owner, 1);
        }
        owner = step.field->mutableItem(owner, step.index);
    }
    const Field& field = *steps.back().field;
    std::vector<std::string_view> names;
    std::ranges::transform(scenario.archetypes, std::back_inserter(names), &Archetype::name);
    FieldReader reader(std::filesystem::current_path());
    reader.setArchetypeNames(std::move(names));
    reader.readStruct({{field}, {}, {}}, owner,
                      {Json::Object{{std::string(field.name), jsonOf(field, text)}}}, {});
    if (!reader.problems().empty()) {
        throw InputError(reader.problems());
    }
}

bool isPickable(const Property& property, const void* owner) {
    using enum FieldKind;
    for (const Field* group : property.groups()) {
        // An archetype with no `health` still has that group's defaults.
        const bool isPresent = owner != nullptr && group->size(owner) > 0;
        if (group->isCosmetic || (!isPresent && group != schemaOf<Archetype>().find("health"))) {
            return false;
        }
        owner = isPresent ? group->item(owner, 0) : nullptr;
    }
    return std::ranges::count(std::array{Real, Integer, Bool, Choice}, property.field().kind) > 0;
}

std::string pickerLabelOf(const Property& property) {
    std::string label;
    for (const Field* group : property.groups()) {
        label += group->label() + " › ";
    }
    const std::string_view unit = symbolOf(property.field().unit);
    return fmt::format("{}{}{}{}", label, property.field().label(), unit.empty() ? "" : ", ", unit);
}

/// `place` is the path of `owner`, and `properties` are those of its struct.
PickableObject pickableObject(std::string label, const std::string& place,
                              std::span<const Property> properties, const void* owner) {
    PickableObject object{std::move(label), {}};
    for (const Property& property : properties) {
        if (const std::string path = place + '.' + property.path();
            isPickable(property, owner) && path != "sim.seed") {
            object.fields.push_back({pickerLabelOf(property), path});
        }
    }
    return object;
}

/// Those that are most often tuned come first.
std::vector<Property> propertiesToPick(ObjectKind kind) {
    std::vector<Property> properties = propertiesOf(schemaOfKind(kind));
    std::ranges::stable_partition(properties, [](const Property& property) {
        return property.path().starts_with("health.") || property.path().starts_with("attack.");
    });
    return properties;
}

} // namespace

const Field& fieldAt(const Scenario& scenario, std::string_view path) {
    return *PathReader(path).follow(scenario).back().field;
}

Value valueAt(const Scenario& scenario, std::string_view path) {
    const std::vector<PathStep> steps = PathReader(path).follow(scenario);
    const void* owner = &scenario;
    for (const PathStep& step : std::span(steps).first(steps.size() - 1)) {
        if (step.index >= step.field->size(owner)) {
            return {};
        }
        owner = step.field->item(owner, step.index);
    }
    return steps.back().field->get(owner);
}

void setFieldAt(Scenario& scenario, std::string_view path, std::string_view text) {
    const std::vector<PathStep> steps = PathReader(path).follow(scenario);
    try {
        if (steps.front().field->group == &schemaOf<Archetype>()) {
            Archetype edited = scenario.archetypes[steps.front().index];
            readInto(&edited, std::span(steps).subspan(1), text, scenario);
            // Without a pin, a value that equals its parent's would follow the parent when another axis
            // changes that.
            if (edited.parent && steps[1].field->kind != FieldKind::ArchetypeName) {
                std::vector<std::string_view> names;
                std::ranges::transform(std::span(steps).subspan(1), std::back_inserter(names),
                                       [](const PathStep& step) { return step.field->name; });
                edited.pinned.insert(fmt::format("{}", fmt::join(names, ".")));
            }
            replaceArchetype(scenario.archetypes, static_cast<ArchetypeId>(steps.front().index),
                             std::move(edited));
        } else {
            readInto(&scenario, steps, text, scenario);
        }
    } catch (const InputError& error) {
        throw InputError({}, std::string(path), error.problems().front().cause);
    }
}

std::vector<PickableObject> pickableObjectsOf(const Scenario& scenario) {
    std::vector<PickableObject> objects;
    for (const ObjectKind kind :
         {ObjectKind::Archetype, ObjectKind::Spawner, ObjectKind::Gate, ObjectKind::Order}) {
        const Schema& schema = schemaOfKind(kind);
        const std::vector<Property> properties = propertiesToPick(kind);
        for (const ObjectId object : allObjects(scenario, kind)) {
            const void* owner = structOf(scenario, object);
            const std::string place = schema.name
                                          ? fmt::format("{}.{}", infoOf(kind).path, schema.name(owner))
                                          : placeOf(scenario, object);
            // Two spawners or orders may have the same title.
            const std::string number = schema.name ? "" : fmt::format(" {}", object.index);
            objects.push_back(
                pickableObject(fmt::format("{} ({}{})", titleOf(scenario, object), infoOf(kind).noun, number),
                               place, properties, owner));
        }
    }
    objects.push_back(
        pickableObject("Settings", "sim", propertiesOf(schemaOf<SimSettings>()), &scenario.sim));
    return objects;
}

} // namespace muster
