// Writes structs as JSON by their schema, laid out so that one edit changes one line.
#pragma once

#include "core/base/json_writer.h"
#include "core/base/place.h"
#include "core/scenario/scenario_file.h"
#include "core/scenario/schema.h"

namespace muster {

class FieldWriter {
public:
    /// Relative paths start from `folder`.
    FieldWriter(JsonWriter& out, std::filesystem::path folder, const Scenario& scenario);

    /// Adds the scenario's fields to a root object, which is open, and closes it.
    /// Throws InputError for a value that could not be read back.
    void finishRoot(Defaults defaults);

private:
    /// These say whether they wrote anything that differs from the defaults.
    bool writeMembers(const Schema& schema, const void* owner, Defaults defaults, const Place& place);
    bool writeField(const Field& field, const void* owner, Defaults defaults, const Place& place);
    bool writeList(const Field& field, const void* owner, Defaults defaults, const Place& place);
    /// For an archetype that inherits: `parent` is the parent's struct at the same `path`.
    bool writeOverrides(const Schema& schema, const void* owner, const void* parent, const std::string& path,
                        const FieldPaths& overrides, Defaults defaults, const Place& place);
    void writeArchetype(const Archetype& archetype, Defaults defaults, const Place& place);
    void writeValue(const Field& field, const Value& value, const Place& place);
    /// The indices of a list's items, in the order in which they are written.
    std::vector<std::size_t> fileOrderOf(const Field& list, std::size_t size) const;

    JsonWriter* out_;
    std::filesystem::path folder_;
    const Scenario* scenario_;
};

/// A value as a file holds it. A file's path is given whole, and an archetype as its index.
void writeJson(JsonWriter& out, const Field& field, const Value& value);
std::string toJsonText(const Field& field, const Value& value);

} // namespace muster
