#include "core/scenario/property.h"

#include "core/base/input_error.h"

#include <algorithm>

namespace muster {
namespace {

void collectProperties(const Schema& root, const Schema& schema, std::vector<const Field*>& chain,
                       std::vector<Property>& properties) {
    for (const Field& field : schema.fields) {
        chain.push_back(&field);
        if (field.kind == FieldKind::Group) {
            collectProperties(root, *field.group, chain, properties);
        } else if (field.group == nullptr) {
            properties.emplace_back(root, chain);
        }
        chain.pop_back();
    }
}

} // namespace

Property::Property(const Schema& root, std::vector<const Field*> chain)
    : root_(&root), chain_(std::move(chain)) {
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
    if (const auto error = field().errorIn(value)) {
        throw InputError({}, path_, *error);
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
    std::vector<const Field*> chain;
    std::vector<Property> properties;
    collectProperties(root, root, chain, properties);
    return properties;
}

std::optional<Property> findProperty(const Schema& root, std::string_view path) {
    const std::vector<Property> properties = propertiesOf(root);
    const auto found = std::ranges::find(properties, path, &Property::path);
    return found == properties.end() ? std::nullopt : std::optional(*found);
}

} // namespace muster
