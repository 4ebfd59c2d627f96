#include "core/state/state_walk.h"

#include "core/state/scalars.h"

#include <fmt/format.h>

namespace muster {
namespace {

using state_detail::valueAt;

void appendFlatBytes(const StateType& type, const std::byte* first, std::size_t count,
                     std::vector<std::byte>& out) {
    if (type.isFlat) {
        out.insert(out.end(), first, first + count * type.size);
        return;
    }
    for (const std::byte* value = first; value != first + count * type.size; value += type.size) {
        for (const StateField& field : type.fields) {
            appendFlatBytes(*field.type, value + field.offset, 1, out);
        }
        if (type.kind == StateKind::List) {
            const std::uint64_t length = type.list.count(value);
            appendFlatBytes(stateTypeOf<std::uint64_t>(), reinterpret_cast<const std::byte*>(&length), 1,
                            out);
            type.list.visit(value, [&](const std::byte* items, std::size_t run) {
                appendFlatBytes(*type.list.item, items, run, out);
            });
        }
    }
}

std::size_t heapBytesIn(const StateType& type, const std::byte* first, std::size_t count) {
    std::size_t total = 0;
    for (std::size_t index = 0; index < count && !type.isFlat; ++index) {
        const std::byte* value = first + index * type.size;
        for (const StateField& field : type.fields) {
            total += heapBytesIn(*field.type, value + field.offset, 1);
        }
        if (type.kind == StateKind::List) {
            type.list.visit(value, [&](const std::byte* items, std::size_t run) {
                total += run * type.list.heapBytesPerItem + heapBytesIn(*type.list.item, items, run);
            });
        }
    }
    return total;
}

/// Numbers have all the digits that tell them from their neighbours.
void addValues(const StateType& type, const std::byte* value, const std::string& path,
               std::vector<StateValue>& out) {
    switch (type.kind) {
    case StateKind::Bool:
        out.push_back({path, valueAt<bool>(value) ? "yes" : "no"});
        break;
    case StateKind::Unsigned:
        out.push_back({path, fmt::to_string(unsignedAt(value, type.size))});
        break;
    case StateKind::Signed:
        out.push_back({path, fmt::to_string(signExtended(unsignedAt(value, type.size), type.size))});
        break;
    case StateKind::Float:
        out.push_back({path, type.size == sizeof(float) ? fmt::to_string(valueAt<float>(value))
                                                        : fmt::to_string(valueAt<double>(value))});
        break;
    case StateKind::Fixed:
        out.push_back({path, fmt::format("{:.5f}", valueAt<Fixed>(value).toDouble())});
        break;
    case StateKind::Choice:
        out.push_back({path, std::string(type.choices[unsignedAt(value, type.size)])});
        break;
    case StateKind::Struct:
        for (const StateField& field : type.fields) {
            addValues(*field.type, value + field.offset, fmt::format("{}.{}", path, field.name), out);
        }
        break;
    case StateKind::List:
        out.push_back({path + ".count", fmt::to_string(type.list.count(value))});
        type.list.visit(value, [&, index = 0](const std::byte* items, std::size_t run) mutable {
            for (const StateType& item = *type.list.item; run-- > 0; items += item.size) {
                addValues(item, items, fmt::format("{}[{}]", path, index++), out);
            }
        });
        break;
    }
}

/// `count` values that lie `stride` bytes apart.
struct StridedValues {
    const std::byte* first;
    std::size_t stride;
    std::size_t count;

    template <typename T>
    bool areWithin(T limit) const {
        bool within = true;
        for (std::size_t index = 0; index < count; ++index) {
            const T value = valueAt<T>(first + index * stride);
            within &= value >= -limit && value <= limit;
        }
        return within;
    }
};

bool areTame(const StateType& type, StridedValues values) {
    if (type.kind == StateKind::Float) {
        // Doubles are a game's variables, or positions in world coordinates, so they need only be finite.
        return type.size == sizeof(float) ? values.areWithin(static_cast<float>(largestStateReal))
                                          : values.areWithin(std::numeric_limits<double>::max());
    }
    if (type.kind != StateKind::Signed || type.isId || type.size < sizeof(std::int32_t)) {
        return true;
    }
    return type.size == sizeof(std::int32_t) ? values.areWithin(largestStateInt32)
                                             : values.areWithin(largestStateInt64);
}

/// The rest of the path, from this type on.
std::optional<std::string> wildNumberIn(const StateType& type, StridedValues values) {
    std::optional<std::string> path = areTame(type, values) ? std::nullopt : std::optional(std::string());
    for (const StateField& field : type.fields) {
        if (const auto rest =
                wildNumberIn(*field.type, {values.first + field.offset, values.stride, values.count})) {
            return fmt::format(".{}{}", field.name, *rest);
        }
    }
    for (std::size_t index = 0; type.kind == StateKind::List && index < values.count; ++index) {
        type.list.visit(values.first + index * values.stride, [&](const std::byte* items, std::size_t run) {
            path = path ? path : wildNumberIn(*type.list.item, {items, type.list.item->size, run});
        });
    }
    return path;
}

} // namespace

Hash hashState(StateView state, Hash seed) {
    std::vector<std::byte> bytes;
    appendFlatBytes(*state.type, state.bytes, 1, bytes);
    return hashBytes(bytes, seed);
}

std::size_t heapBytesOf(StateView state) {
    return heapBytesIn(*state.type, state.bytes, 1);
}

std::vector<StateValue> listValues(StateView state) {
    std::vector<StateValue> values;
    addValues(*state.type, state.bytes, std::string(state.name), values);
    return values;
}

std::optional<StateDifference> firstDifference(StateView first, StateView second) {
    if (first.type == second.type && hashState(first, {}) == hashState(second, {})) {
        return std::nullopt;
    }
    const std::vector<StateValue> ours = listValues(first);
    const std::vector<StateValue> theirs = listValues(second);
    // A list's count comes before its items, so the paths agree up to the first difference.
    const auto [a, b] = std::ranges::mismatch(ours, theirs);
    return a != ours.end() && b != theirs.end() ? std::optional(StateDifference{a->path, a->text, b->text})
                                                : std::nullopt;
}

std::optional<std::string> findWildNumber(StateView first, std::size_t count) {
    const std::optional<std::string> rest = wildNumberIn(*first.type, {first.bytes, first.type->size, count});
    return rest ? std::optional(std::string(first.name) + *rest) : std::nullopt;
}

} // namespace muster
