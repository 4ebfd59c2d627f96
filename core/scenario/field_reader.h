// Fills structs from a JSON tree by their schema, noting each problem and reading on.
#pragma once

#include "core/base/input_error.h"
#include "core/base/json.h"
#include "core/base/place.h"
#include "core/scenario/schema.h"

#include <unordered_map>

namespace muster {

/// With links followed, since that is where the system starts from when it meets "..".
std::filesystem::path scenarioFolderOf(const std::filesystem::path& file);

class FieldReader {
public:
    /// Relative paths start from `folder`.
    explicit FieldReader(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// The names that ArchetypeName fields may use. They must outlive the reader.
    void setArchetypeNames(std::vector<std::string_view> names);

    /// Throws InputError once there are too many problems to be worth listing.
    void readStruct(const Schema& schema, void* owner, const Json& json, const Place& place);

    FilePath resolve(std::string typed) const;

    const Problems& problems() const { return problems_; }

private:
    void readField(const Field& field, void* owner, const Json& json, const Place& place);
    void readList(const Field& field, void* owner, const Json& json, const Place& place);
    void readNamedList(const Field& field, void* owner, const Json& json, const Place& place);

    // Each gives nothing once it has reported a problem.
    std::optional<Value> readValue(const Field& field, const Json& json, const Place& place);
    std::optional<Value> readInteger(const Field& field, const Json& json, const Place& place);
    std::optional<Value> readName(const Field& field, const std::string& name, const Place& place);
    std::optional<Numbers> readNumbers(const Json& json, const Place& place);
    std::optional<Value> readCorners(const Json& json, const Place& place);
    std::optional<Value> readNames(const Json& json, const Place& place);
    std::optional<Value> readFactors(const Json& json, const Place& place);

    /// Null, with a problem reported, if `json` is something else.
    template <typename T>
    const T* expect(const Json& json, std::string_view wanted, const Place& place);
    void report(const Place& place, std::string cause);

    std::filesystem::path folder_;
    /// Of the archetype that is being read. Its parent may not have been read yet.
    bool hasParent_ = false;
    std::vector<std::string_view> archetypeNames_;
    std::unordered_map<std::string_view, std::int64_t> archetypeIds_;
    /// By folded name, which is a second choice, and serves only where one archetype has it.
    std::unordered_multimap<std::string, std::int64_t> foldedArchetypeIds_;
    Problems problems_;
};

} // namespace muster
