// The four kinds of part that an entity is made of:
//
//   T            a fragment: one value for each entity, with a `describeState` that covers all its bytes
//   T (empty)    a tag: only present or absent
//   PerChunk<T>  one value that sums up the entities of a chunk, and is reset to T{} when one enters it
//   Shared<T>    one immutable value of any type with ==, stored once however many entities have it
//
// Every T declares `static constexpr std::string_view ecsName`. Names order a table's columns and enter the
// hash, which therefore depends neither on the compiler nor on the order in which types were first used.
#pragma once

#include "core/math/hash.h"
#include "core/state/state_type.h"

#include <bitset>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <type_traits>

namespace muster::ecs {

template <typename T>
struct PerChunk {};

/// Shared values are settings and not state, so they are neither hashed nor stored.
template <std::equality_comparable T>
struct Shared {
    T value;
};

template <typename T>
Shared(T) -> Shared<T>;

enum class PartKind : std::uint8_t { Fragment, Tag, PerChunk, Shared };

inline constexpr std::size_t maxPartTypes = 256;
inline constexpr std::size_t columnAlignment = 64;

/// Numbers the part types in order of first use. It differs between processes, so it is only for look-ups.
enum class PartId : std::uint16_t {};

using PartSet = std::bitset<maxPartTypes>;

/// What the storage knows about a type of part.
struct PartType {
    PartId id{};
    PartKind kind{};
    std::string_view name;
    std::size_t size = 0;                                         ///< Of a value in a chunk, in bytes.
    const StateType* state = nullptr;                             ///< Only where it has a size.
    const void* initial = nullptr;                                ///< The same: a default value.
    bool (*equal)(const void* left, const void* right) = nullptr; ///< Only for Shared.
};

/// `Value` is what a part holds; `Access` is how it may be reached.
template <typename P>
struct PartTraits {
    using Value = P;
    using Access = P;
    static constexpr PartKind kind = std::is_empty_v<P> ? PartKind::Tag : PartKind::Fragment;
};

template <typename T>
struct PartTraits<PerChunk<T>> {
    using Value = T;
    using Access = T;
    static constexpr PartKind kind = PartKind::PerChunk;
};

template <typename T>
struct PartTraits<Shared<T>> {
    using Value = T;
    using Access = const T;
    static constexpr PartKind kind = PartKind::Shared;
};

template <typename P>
struct PartTraits<const P> : PartTraits<P> {
    using Access = const PartTraits<P>::Value;
};

template <typename P>
using AccessOf = PartTraits<P>::Access;

template <typename P>
concept Part = requires { std::string_view{PartTraits<P>::Value::ecsName}; };

namespace detail {

PartId nextPartId();

template <typename T>
bool equalShared(const void* left, const void* right) {
    return *static_cast<const T*>(left) == *static_cast<const T*>(right);
}

template <typename P>
PartType describe() {
    using T = PartTraits<P>::Value;
    constexpr PartKind kind = PartTraits<P>::kind;
    PartType type{.id = nextPartId(), .kind = kind, .name = T::ecsName};
    if constexpr (kind == PartKind::Shared) {
        type.equal = equalShared<T>;
    } else if constexpr (kind != PartKind::Tag) {
        static_assert(FlatState<T> && std::is_trivially_copyable_v<T>,
                      "chunks are moved and hashed as bytes, so describeState must cover them all");
        static_assert(alignof(T) <= columnAlignment);
        static const T initial{};
        type.size = sizeof(T);
        type.state = &stateTypeOf<T>();
        type.initial = &initial;
    }
    return type;
}

} // namespace detail

template <Part P>
const PartType& partType() {
    if constexpr (std::is_const_v<P>) {
        return partType<std::remove_const_t<P>>();
    } else {
        static const PartType type = detail::describe<P>();
        return type;
    }
}

/// A part with its type erased. `value` is null for a tag or a PerChunk.
struct AnyPart {
    const PartType* type = nullptr;
    std::shared_ptr<const void> value;

    template <Part P>
    static AnyPart of(P part) {
        using T = PartTraits<P>::Value;
        AnyPart erased{.type = &partType<P>(), .value = nullptr};
        if constexpr (PartTraits<P>::kind == PartKind::Shared) {
            erased.value = std::make_shared<const T>(std::move(part.value));
        } else if constexpr (PartTraits<P>::kind == PartKind::Fragment) {
            erased.value = std::make_shared<const T>(part);
        }
        return erased;
    }
};

} // namespace muster::ecs
