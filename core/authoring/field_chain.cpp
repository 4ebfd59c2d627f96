#include "core/authoring/field_chain.h"

#include <stdexcept>

namespace muster {

FieldChain FieldChain::into(const Field& inner, std::size_t item) const {
    FieldChain next{steps, &inner};
    if (field != nullptr) {
        next.steps.push_back({field, item});
    }
    return next;
}

std::string FieldChain::path() const {
    std::string text;
    for (const Step& step : steps) {
        text += step.field->name;
        text += step.field->kind == FieldKind::Group ? "." : "[" + std::to_string(step.item) + "].";
    }
    return text.append(field->name);
}

const void* FieldChain::ownerIn(const void* root) const {
    for (const Step& step : steps) {
        if (step.item >= step.field->size(root)) {
            return nullptr;
        }
        root = step.field->item(root, step.item);
    }
    return root;
}

void* FieldChain::makeOwnerIn(void* root) const {
    for (const Step& step : steps) {
        if (step.field->kind == FieldKind::Group) {
            step.field->resize(root, 1);
        } else if (step.item >= step.field->size(root)) {
            return nullptr;
        }
        root = step.field->mutableItem(root, step.item);
    }
    return root;
}

Value FieldChain::valueIn(const void* root) const {
    const void* owner = ownerIn(root);
    if (owner == nullptr) {
        return {};
    }
    return field->group != nullptr ? Value(static_cast<std::int64_t>(field->size(owner))) : field->get(owner);
}

FieldChain chainTo(const Schema& root, std::string_view path) {
    FieldChain chain;
    for (const Schema* schema = &root; !path.empty(); schema = chain.field->group) {
        const std::string_view name = path.substr(0, path.find('.'));
        const Field* field = schema != nullptr ? schema->find(name) : nullptr;
        if (field == nullptr) {
            throw std::out_of_range("there is no field " + std::string(name));
        }
        chain = chain.into(*field);
        path.remove_prefix(std::min(name.size() + 1, path.size()));
    }
    return chain;
}

} // namespace muster
