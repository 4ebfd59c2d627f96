// The container of an FBX file, binary or text: a tree of named records, each with a list of values.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

namespace muster {

/// A long list of numbers, left as the file has it until it is wanted.
struct FbxArray {
    /// FBX's letter for the type of the items, or 0 for text.
    char type = 0;
    bool compressed = false;
    std::uint32_t count = 0;
    std::string_view bytes;
};

/// It views the file's bytes. The functions that read it throw InputError, with no file.
struct FbxRecord {
    using Value = std::variant<std::int64_t, double, std::string_view, FbxArray>;

    std::string_view name;
    std::vector<Value> values;
    std::vector<FbxRecord> children;

    /// An empty record if it has none of that name.
    const FbxRecord& child(std::string_view childName) const;

    std::int64_t id(std::size_t index) const;
    double number(std::size_t index) const;
    /// Empty if that value is absent or is not text.
    std::string_view text(std::size_t index) const;
    /// The items of its array, if there are at most `limit`. An empty record has none.
    std::optional<std::vector<double>> numbers(std::size_t limit) const;
};

/// The root. A record whose name is not `wanted` is passed over, with all that it holds. Throws InputError,
/// with no file.
FbxRecord parseFbxRecords(std::string_view bytes, std::span<const std::string_view> wanted);

/// Requires every compressed array to expand to the size that it states, and all to fit the limit. Assimp 5.2
/// allocates whatever one states, and leaks when one is damaged. Throws InputError, with no file.
void checkFbxArrays(std::string_view bytes, std::size_t byteLimit);

} // namespace muster
