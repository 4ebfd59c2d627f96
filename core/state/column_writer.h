// Described state as named columns, which is what saves and stored keyframes hold.
//
// Each scalar field has a column, named by its path, with a row for every value of it that was added: all
// agents' "pose.position.x" are one column. A list adds its length to the column "path#", and its items
// to the columns under its path. So a later version reads it whatever its own layout. docs/saves.md has the
// bytes.
#pragma once

#include "core/state/state_type.h"

#include <map>
#include <string>

namespace muster {

class ColumnWriter {
public:
    /// Adds `count` values that lie side by side. One name must always come with one type.
    void add(StateView first, std::size_t count = 1);

    template <typename T>
    void add(std::string_view name, const T& value) {
        add(StateView::of(name, value));
    }

    /// Not compressed.
    std::string bytes() const;
    /// These two keep their memory, for a writer that is filled again and again. Fresh pages would cost more
    /// than filling them does.
    void writeTo(std::string& bytes) const;
    void clear();

private:
    /// Mirrors a type: a child for each field of a struct, or one for a list's items.
    struct Node {
        Node(const StateType& valueType, std::string valuePath);

        void add(const std::byte* first, std::size_t stride, std::size_t count);
        void clear();
        /// Calls `visit(path, type, values)`.
        void forEachColumn(const auto& visit) const;

        const StateType* type;
        std::string path;
        /// A scalar's values or a list's lengths.
        std::vector<std::byte> values;
        std::vector<Node> children;
    };

    std::map<std::string, Node, std::less<>> roots_;
};

} // namespace muster
