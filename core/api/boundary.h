// The edge between C and C++: exceptions become results, and what a game passes is checked before it is used.
#pragma once

#include "core/platform/float_environment.h"
#include "core/scenario/field_types.h"

#include <muster/muster.h>

#include <cstring>
#include <source_location>
#include <span>
#include <stdexcept>

namespace muster::api {

/// A caller's mistake.
class Refusal : public std::runtime_error {
public:
    Refusal(muster_result result, const std::string& cause) : std::runtime_error(cause), result_(result) {}

    muster_result result() const { return result_; }

private:
    muster_result result_;
};

/// Call from a `catch`. Keeps the message for `muster_last_error`.
muster_result reportFailure(std::source_location function) noexcept;

/// The body of every C function.
muster_result guarded(const auto& work, std::source_location function = std::source_location::current()) {
    const DefaultFloatEnvironment floats;
    try {
        work();
        return MUSTER_OK;
    } catch (...) {
        return reportFailure(function);
    }
}

[[noreturn]] void refuseArgument(std::string_view name, std::string_view cause);

template <typename Type>
Type& required(Type* pointer, std::string_view name) {
    if (pointer == nullptr) {
        refuseArgument(name, "is null");
    }
    return *pointer;
}

/// It may be null if it is empty.
template <typename Item>
std::span<const Item> arrayOf(const Item* items, std::size_t count, std::size_t most, std::string_view name) {
    if (count > most) {
        refuseArgument(name, "is longer than the limit of " + std::to_string(most));
    }
    return count == 0 ? std::span<const Item>() : std::span(&required(items, name), count);
}

/// These refuse NaN.
double within(double value, Interval range, std::string_view name);
int within(std::int32_t value, int least, int most, std::string_view name);
Vec3d positionOf(muster_vec3 position, std::string_view name);

/// An index into a list of `count` things of the kind `name`.
std::size_t oneOf(std::int32_t index, std::size_t count, std::string_view name);

inline muster_vec3 toC(Vec3d v) {
    return {v.x, v.y, v.z};
}

/// Where a function's array goes. Make it before the work, so that a null pointer changes nothing.
template <typename Item>
class ArrayOut {
public:
    ArrayOut(const Item** items, std::size_t* count)
        : items_(required(items, "the array's pointer")), count_(required(count, "count")) {}

    void give(const std::vector<Item>& items) const {
        items_ = items.data();
        count_ = items.size();
    }

private:
    const Item*& items_;
    std::size_t& count_;
};

/// The bytes of a struct that starts with its size. `firstSize` is its size in the version that brought it.
std::size_t statedSize(std::uint32_t size, std::size_t firstSize);

/// Throws unless all of them are zero, since they ask for something that this version does not know.
void refuseNewerFields(std::span<const std::byte> fields);

/// A caller's definition as this version has it. Fields that an older caller lacks are zero: the default.
template <typename Def>
Def definitionIn(const Def* given, std::size_t firstSize) {
    const std::span bytes(reinterpret_cast<const std::byte*>(given),
                          statedSize(required(given, "the definition").size, firstSize));
    const std::size_t known = std::min(bytes.size(), sizeof(Def));
    refuseNewerFields(bytes.subspan(known));
    Def def{};
    std::memcpy(&def, given, known);
    return def;
}

/// Fills as much of a caller's struct as both versions know.
template <typename Info>
void fill(Info* out, Info info, std::size_t firstSize) {
    info.size = required(out, "the result's pointer").size;
    std::memcpy(out, &info, std::min(statedSize(info.size, firstSize), sizeof(Info)));
}

/// The size of a struct up to and with the member that was its last in the first version.
#define MUSTER_SIZE_THROUGH(type, member) (offsetof(type, member) + sizeof(type::member))

} // namespace muster::api
