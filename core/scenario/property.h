// A struct's fields as a flat list of paths, for editors, tables and sweeps.
#pragma once

#include "core/scenario/schema.h"

#include <span>

namespace muster {

/// A field that has a value, reached from a root struct through its groups.
class Property {
public:
    Property(const Schema& root, std::vector<const Field*> chain);

    /// "move.speed"
    const std::string& path() const { return path_; }
    const Field& field() const { return *chain_.back(); }
    /// The groups that lead to the field, outermost first.
    std::span<const Field* const> groups() const { return std::span(chain_).first(chain_.size() - 1); }

    /// `monostate` if the field or an optional group around it is absent.
    template <typename Root>
    Value get(const Root& root) const {
        return getFrom(schemaOf<Root>(), &root);
    }

    /// Creates any absent group on the way. Throws InputError, changing nothing, if the field objects.
    template <typename Root>
    void set(Root& root, const Value& value) const {
        setIn(schemaOf<Root>(), &root, value);
    }

private:
    Value getFrom(const Schema& schema, const void* owner) const;
    void setIn(const Schema& schema, void* owner, const Value& value) const;
    void expectRoot(const Schema& schema) const;

    const Schema* root_;
    std::vector<const Field*> chain_;
    std::string path_;
};

/// In declaration order. Lists of structs are left out: their items have schemas of their own.
std::vector<Property> propertiesOf(const Schema& root);

std::optional<Property> findProperty(const Schema& root, std::string_view path);

} // namespace muster
