#include "core/scenario/property.h"

#include "core/base/input_error.h"

#include <algorithm>

namespace muster {
namespace {

void collectProperties(const Schema& root, const Schema& schema, std::vector<const Field*>& route,
                       std::vector<Property>& properties) {
    for (const Field& field : schema.fields) {
        route.push_back(&field);
        if (field.kind == FieldKind::Group) {
            collectProperties(root, *field.group, route, properties);
        } else if (field.group == nullptr) {
            properties.emplace_back(root, route);
        }
        route.pop_back();
    }
}

} // namespace

Property::Property(const Schema& root, std::vector<const Field*> route)
    : root_(&root), route_(std::move(route)) {
    for (const Field* group : groups()) {
        path_.append(group->name).append(".");
    }
    path_ += field().name;
}

Value Property::getFrom(const Schema& schema, const void* owner) const {
    expectRoot(schema);
    for (const Field* group : groups()) {
        if (group->size(owner) == 0) {
            return {};
        }
        owner = group->item(owner, 0);
    }
    return field().get(owner);
}

void Property::setIn(const Schema& schema, void* owner, const Value& value) const {
    expectRoot(schema);
    if (const auto objection = field().objectionTo(value)) {
        throw InputError({}, path_, *objection);
    }
    for (const Field* group : groups()) {
        group->resize(owner, 1);
        owner = group->mutableItem(owner, 0);
    }
    field().set(owner, value);
}

void Property::expectRoot(const Schema& schema) const {
    if (&schema != root_) {
        throw std::logic_error(path_ + " is a property of another struct");
    }
}

std::vector<Property> propertiesOf(const Schema& root) {
    std::vector<const Field*> route;
    std::vector<Property> properties;
    collectProperties(root, root, route, properties);
    return properties;
}

std::optional<Property> findProperty(const Schema& root, std::string_view path) {
    const std::vector<Property> properties = propertiesOf(root);
    const auto found = std::ranges::find(properties, path, &Property::path);
    return found == properties.end() ? std::nullopt : std::optional(*found);
}

} // namespace muster
