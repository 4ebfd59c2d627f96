// A row is a struct whose members all point at the parts of one entity, so that code reads them by name:
//
//   struct Walker {
//       PartPointer<Motion> motion;
//       PartPointer<Optional<const Path>> path; // null where the entity has none
//   };
//
// The members are the only list of those parts. `mapRow` builds one row from another by aggregate
// initialisation, in which each member converts from the same kind of value and so reveals its type.
#pragma once

#include "core/ecs/terms.h"
#include "core/ecs/view.h"
#include "core/platform/compiler.h"

#include <cstring>
#include <utility>

namespace muster::ecs {

/// Used as a plain pointer. `Term` is a part, or an optional one, as in a query.
template <typename Term>
struct PartPointer {
    using Part = detail::Term<Term>::Declared;
    using Value = AccessOf<Part>;
    static constexpr PartKind kind = PartTraits<Part>::kind;
    static constexpr bool optional = detail::Term<Term>::optional;

    Value* pointer = nullptr;

    // NOLINTNEXTLINE(google-explicit-constructor): it stands in for a pointer.
    operator Value*() const { return pointer; }
    Value* operator->() const { return pointer; }

    static PartPointer into(EntityView view) {
        if constexpr (kind == PartKind::Tag) {
            static constexpr std::remove_const_t<Value> present;
            return {view.has<Part>() ? &present : nullptr};
        } else if constexpr (optional) {
            return {view.find<Part>()};
        } else {
            return {&view.get<Part>()};
        }
    }

    PartPointer advanced(std::size_t rows) const {
        return kind != PartKind::Fragment || (optional && !pointer) ? *this : PartPointer{pointer + rows};
    }
};

namespace detail {

template <typename Map>
struct MappedMember {
    const std::byte* original;
    const Map& map;

    template <typename Term>
    // NOLINTNEXTLINE(google-explicit-constructor): the implicit conversion is what finds the member's type.
    MUSTER_ALWAYS_INLINE operator PartPointer<Term>() const {
        // Each is read by itself, so that the compiler can drop those that nothing uses.
        PartPointer<Term> member;
        std::memcpy(static_cast<void*>(&member.pointer), original, sizeof(void*));
        return map(member);
    }
};

template <typename Row, typename Map, std::size_t... Members>
MUSTER_ALWAYS_INLINE inline Row mapRow(const Row& row, const Map& map,
                                       std::index_sequence<Members...> /*members*/) {
    return {MappedMember<Map>{reinterpret_cast<const std::byte*>(&row) + Members * sizeof(void*), map}...};
}

} // namespace detail

/// Calls `map` with each member of the row in turn, and returns the row of its results.
template <typename Row>
MUSTER_ALWAYS_INLINE inline Row mapRow(const Row& row, const auto& map) {
    return detail::mapRow(row, map, std::make_index_sequence<sizeof(Row) / sizeof(void*)>{});
}

template <typename Row>
Row rowOf(EntityView view) {
    return mapRow(Row{}, [view](auto member) { return decltype(member)::into(view); });
}

/// The entity `rows` further down the same chunk.
template <typename Row>
MUSTER_ALWAYS_INLINE inline Row advanceRow(const Row& row, std::size_t rows) {
    return mapRow(row, [rows](auto member) { return member.advanced(rows); });
}

} // namespace muster::ecs
