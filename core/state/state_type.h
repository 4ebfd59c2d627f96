// State is described once. Each struct that is part of a run's state lists its members:
//
//   static constexpr void describeState(auto& field) {
//       field(&Pose::position, "position");
//       field(&Pose::padding);               // has no name, and so is not stored
//   }
//
// `stateTypeOf` turns that list into a tree of types that plain code can walk. Hashes, keyframes, saves,
// diffs and the ECS view all come from the tree. The names are a stored format: see docs/saves.md.
//
// A member is a number, a bool, an enum, a described struct, or a vector, array, optional or map of those.
// Anything else, such as a pointer, does not compile, and nor does a list that leaves a member out.
#pragma once

#include "core/base/enums.h"
#include "core/base/padding.h"
#include "core/math/fixed.h"

#include <functional>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace muster {

/// Saves hold these numbers.
enum class StateKind : std::uint8_t {
    Bool = 0,
    Unsigned = 1,
    Signed = 2,
    Float = 3,
    Fixed = 4,
    /// An enum with named values. Any other enum is an id, and counts as its integer.
    Choice = 5,
    Struct = 6,
    List = 7,
};

struct StateType;

struct StateField {
    std::string_view name;
    std::size_t offset = 0;
    const StateType* type = nullptr;
};

/// How to reach the items of a vector, an array, an optional or a map.
struct StateList {
    using Reader = std::function<void(const std::byte* first, std::size_t count)>;
    using Writer = std::function<void(std::byte* first)>;

    const StateType* item = nullptr;
    std::size_t mostItems = 0;
    /// Memory that an item takes outside the list's own bytes.
    std::size_t heapBytesPerItem = 0;
    std::size_t (*count)(const std::byte* list) = nullptr;
    /// Calls `read` for each run of items that lie side by side.
    void (*visit)(const std::byte* list, const Reader& read) = nullptr;
    /// Makes `count` default items, lets `write` fill them in, and makes them the list.
    void (*replace)(std::byte* list, std::size_t count, const Writer& write) = nullptr;
};

struct StateType {
    StateKind kind{};
    std::size_t size = 0;
    /// Every byte of it is defined and it owns no memory, so it can be hashed and compared as it lies.
    bool isFlat = true;
    bool isId = false;
    std::span<const std::string_view> choices{};
    std::vector<StateField> fields{};
    StateList list{};
};

template <typename T>
const StateType& stateTypeOf();

/// One value of any described type.
struct StateView {
    std::string_view name;
    const StateType* type = nullptr;
    const std::byte* bytes = nullptr;

    template <typename T>
    static StateView of(std::string_view name, const T& value) {
        return {name, &stateTypeOf<T>(), reinterpret_cast<const std::byte*>(&value)};
    }
};

/// Null if none of them is a T.
template <typename T>
const T* findState(std::span<const StateView> views) {
    const auto found = std::ranges::find(views, &stateTypeOf<T>(), &StateView::type);
    return found != views.end() ? reinterpret_cast<const T*>(found->bytes) : nullptr;
}

namespace state_detail {

template <typename T>
concept Scalar = std::is_arithmetic_v<T> || std::is_enum_v<T> || std::same_as<T, Fixed>;

struct AnyField {
    constexpr void operator()(auto... /*member*/) const {}
};

template <typename T>
concept Described = requires(AnyField field) { T::describeState(field); };

template <typename T>
concept Map = requires { typename T::mapped_type; };

template <typename T>
concept Pair = requires { typename T::first_type; };

template <typename T>
concept Optional = std::same_as<T, std::optional<typename T::value_type>>;

template <typename T>
concept Vector = std::same_as<T, std::vector<typename T::value_type>>;

template <typename T>
concept Array = std::same_as<T, std::array<typename T::value_type, std::tuple_size<T>{}()>>;

template <typename T>
constexpr bool isFlat() {
    if constexpr (Described<T>) {
        std::size_t covered = 0;
        auto add = [&]<typename Member>(Member T::* /*member*/, auto... /*name*/) {
            covered += isFlat<Member>() ? sizeof(Member) : 0;
        };
        T::describeState(add);
        return covered == sizeof(T);
    } else if constexpr (Array<T>) {
        return isFlat<typename T::value_type>();
    } else {
        return Scalar<T> || std::same_as<T, Padding<sizeof(T)>>;
    }
}

/// Stands for the value of any member in an initialiser list.
struct AnyValue {
    template <typename T>
    operator T&() const&&;
};

template <typename T, std::size_t... Indices>
constexpr bool takesValues(std::index_sequence<Indices...> /*indices*/) {
    return requires { T{(static_cast<void>(Indices), AnyValue{})...}; };
}

/// An aggregate has as many members as the most values that can initialise it.
template <Described T>
constexpr bool listsEveryMember() {
    constexpr std::size_t listed = [] {
        std::size_t count = 0;
        auto add = [&](auto... /*member*/) { ++count; };
        T::describeState(add);
        return count;
    }();
    if constexpr (std::is_aggregate_v<T> && !isFlat<T>()) {
        return takesValues<T>(std::make_index_sequence<listed>()) &&
               !takesValues<T>(std::make_index_sequence<listed + 1>());
    } else {
        return true;
    }
}

template <Scalar T>
StateType scalarType() {
    StateType type{.kind = StateKind::Unsigned, .size = sizeof(T), .isId = std::is_enum_v<T>};
    if constexpr (NamedEnum<T>) {
        static_assert(sizeof(T) == 1);
        type.kind = StateKind::Choice;
        type.choices = enumNames<T>;
    } else if constexpr (std::is_enum_v<T>) {
        type.kind = std::is_signed_v<std::underlying_type_t<T>> ? StateKind::Signed : StateKind::Unsigned;
    } else if constexpr (std::same_as<T, bool>) {
        type.kind = StateKind::Bool;
    } else if constexpr (std::same_as<T, Fixed>) {
        type.kind = StateKind::Fixed;
    } else if constexpr (std::is_floating_point_v<T>) {
        type.kind = StateKind::Float;
    } else if constexpr (std::is_signed_v<T>) {
        type.kind = StateKind::Signed;
    }
    return type;
}

/// Collects the members that a `describeState` names.
template <typename T>
class StructBuilder {
public:
    template <typename Member>
    void operator()(Member T::* member, std::string_view name) {
        const auto* start = reinterpret_cast<const std::byte*>(&sample_);
        const auto offset = reinterpret_cast<const std::byte*>(&(sample_.*member)) - start;
        type.fields.push_back({name, static_cast<std::size_t>(offset), &stateTypeOf<Member>()});
    }
    void operator()(auto /*unnamedMember*/) {}

    StateType type{.kind = StateKind::Struct, .size = sizeof(T), .isFlat = isFlat<T>()};

private:
    T sample_{};
};

template <Pair T>
StateType pairType(std::string_view first, std::string_view second) {
    StructBuilder<T> field;
    field(&T::first, first);
    field(&T::second, second);
    return field.type;
}

template <typename T>
const T& valueAt(const std::byte* bytes) {
    return *reinterpret_cast<const T*>(bytes);
}

template <typename T>
std::size_t countItems(const std::byte* list) {
    if constexpr (Optional<T>) {
        return valueAt<T>(list) ? 1 : 0;
    } else {
        return valueAt<T>(list).size();
    }
}

template <typename T>
void visitItems(const std::byte* bytes, const StateList::Reader& read) {
    const T& list = valueAt<T>(bytes);
    if constexpr (Map<T>) {
        for (const auto& entry : list) {
            read(reinterpret_cast<const std::byte*>(&entry), 1);
        }
    } else if constexpr (Optional<T>) {
        if (list) {
            read(reinterpret_cast<const std::byte*>(&*list), 1);
        }
    } else if (!list.empty()) {
        read(reinterpret_cast<const std::byte*>(list.data()), list.size());
    }
}

template <typename T, typename Item>
void replaceItems(std::byte* bytes, std::size_t count, const StateList::Writer& write) {
    T& list = *reinterpret_cast<T*>(bytes);
    std::vector<Item> items(count);
    write(reinterpret_cast<std::byte*>(items.data()));
    if constexpr (Map<T>) {
        list = T(std::make_move_iterator(items.begin()), std::make_move_iterator(items.end()));
    } else if constexpr (Optional<T>) {
        list = items.empty() ? T() : T(std::move(items.front()));
    } else if constexpr (Array<T>) {
        std::ranges::move(items, list.begin());
    } else {
        list = std::move(items);
    }
}

template <typename T, typename Item>
StateType listType(const StateType& item, std::size_t mostItems, std::size_t heapBytesPerItem) {
    return {
        .kind = StateKind::List,
        .size = sizeof(T),
        .isFlat = isFlat<T>(),
        .list = {&item, mostItems, heapBytesPerItem, countItems<T>, visitItems<T>, replaceItems<T, Item>}};
}

template <typename T>
StateType makeType() {
    constexpr std::size_t unlimited = UINT32_MAX;
    if constexpr (Scalar<T>) {
        return scalarType<T>();
    } else if constexpr (Described<T>) {
        static_assert(listsEveryMember<T>(), "describeState leaves a member out");
        StructBuilder<T> field;
        T::describeState(field);
        return field.type;
    } else if constexpr (Pair<T>) {
        return pairType<T>("first", "second");
    } else if constexpr (Map<T>) {
        using Entry = std::pair<typename T::key_type, typename T::mapped_type>;
        constexpr std::size_t treeNodeBytes = 32;
        static const StateType entry = pairType<Entry>("key", "value");
        return listType<T, Entry>(entry, unlimited, sizeof(Entry) + treeNodeBytes);
    } else {
        static_assert(Vector<T> || Optional<T> || Array<T>, "state cannot hold this type");
        using Item = T::value_type;
        if constexpr (Vector<T>) {
            return listType<T, Item>(stateTypeOf<Item>(), unlimited, sizeof(Item));
        } else if constexpr (Array<T>) {
            return listType<T, Item>(stateTypeOf<Item>(), std::tuple_size_v<T>, 0);
        } else {
            return listType<T, Item>(stateTypeOf<Item>(), 1, 0);
        }
    }
}

} // namespace state_detail

/// Described, with every byte in a member: what a fragment must be.
template <typename T>
concept FlatState = state_detail::Described<T> && state_detail::isFlat<T>();

template <typename T>
const StateType& stateTypeOf() {
    static const StateType type = state_detail::makeType<T>();
    return type;
}

} // namespace muster
