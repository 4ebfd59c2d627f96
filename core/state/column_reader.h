// Reads what a ColumnWriter wrote, in the order in which it was added. The bytes are not trusted: everything
// throws InputError, with no file, and with the column for its place.
#pragma once

#include "core/state/state_type.h"

#include <map>
#include <string>

namespace muster {

class ColumnReader {
public:
    /// `bytes` must outlive the reader.
    explicit ColumnReader(std::string_view bytes);

    /// Fills in `count` values that lie side by side. A field with no column is newer than the bytes, and
    /// keeps the value that it has.
    void read(std::string_view name, const StateType& type, std::byte* first, std::size_t count);

    template <typename T>
    T read(std::string_view name) {
        T value{};
        read(name, stateTypeOf<T>(), reinterpret_cast<std::byte*>(&value), 1);
        return value;
    }

    /// Call before making room for what a stored count asks for. It keeps memory in proportion to the bytes.
    void claimMemory(std::string_view name, std::uint64_t bytes);

    /// Throws if a row has not been read, since to drop it would lose state.
    void finish() const;

private:
    struct Column {
        StateKind kind{};
        std::size_t size = 0;
        std::vector<std::string_view> choices;
        std::size_t rows = 0;
        const unsigned char* planes = nullptr;
        std::size_t rowsRead = 0;
    };

    /// Mirrors a type: a child for each field of a struct, or one for a list's length and one for its items.
    struct Node {
        const StateType* type = nullptr;
        std::string path;
        /// Null unless it is a scalar that the bytes have.
        Column* column = nullptr;
        /// For a choice: this version's number for each stored one, or past the last if it has none.
        std::vector<std::size_t> choices{};
        std::vector<Node> children{};
    };

    Node makeNode(const StateType& type, const std::string& path);
    void readValues(const Node& node, std::byte* first, std::size_t stride, std::size_t count);
    void readList(const Node& node, std::byte* list);
    static void readScalars(const Node& node, std::byte* first, std::size_t stride, std::size_t count);

    std::map<std::string_view, Column> columns_;
    std::map<std::string, Node, std::less<>> roots_;
    std::uint64_t memoryLeft_;
};

/// Throws InputError for stored state that no run could have had. The message names no kind of file,
/// since saves, keyframes and frames are all read this way. `cause` follows "the stored data is damaged: ".
[[noreturn]] void refuseState(std::string_view field, std::string_view cause);

inline void requireOfState(bool holds, std::string_view field, std::string_view cause) {
    if (!holds) {
        refuseState(field, cause);
    }
}

} // namespace muster
