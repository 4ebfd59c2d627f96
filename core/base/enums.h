// Lists of an enum's values that cannot fall out of step with it.
//
// An enum whose values count from 0 declares `constexpr std::string_view enumName(E)` beside itself, as a
// switch with no default that returns an empty name after it. A new value then does not compile until it has
// a name, and everything here follows from the names. Files store those names, so they never change.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace muster {

template <typename Enum>
concept NamedEnum = std::is_enum_v<Enum> && requires(Enum value) { std::string_view{enumName(value)}; };

template <NamedEnum Enum>
inline constexpr std::size_t enumCount = [] {
    std::size_t count = 0;
    while (!enumName(static_cast<Enum>(count)).empty()) {
        ++count;
    }
    return count;
}();

template <NamedEnum Enum>
inline constexpr std::array<Enum, enumCount<Enum>> enumValues = [] {
    std::array<Enum, enumCount<Enum>> values{};
    for (std::size_t index = 0; index < values.size(); ++index) {
        values[index] = static_cast<Enum>(index);
    }
    return values;
}();

template <NamedEnum Enum>
inline constexpr std::array<std::string_view, enumCount<Enum>> enumNames = [] {
    std::array<std::string_view, enumCount<Enum>> names{};
    for (const Enum value : enumValues<Enum>) {
        names[static_cast<std::size_t>(value)] = enumName(value);
    }
    return names;
}();

template <NamedEnum Enum>
class EnumSet {
public:
    constexpr EnumSet(std::initializer_list<Enum> values = {}) {
        static_assert(enumCount<Enum> <= 64);
        for (const Enum value : values) {
            bits_ |= std::uint64_t{1} << static_cast<unsigned>(value);
        }
    }

    constexpr bool has(Enum value) const { return (bits_ & EnumSet{value}.bits_) != 0; }
    /// Bit n is the value n.
    constexpr std::uint64_t bits() const { return bits_; }

private:
    std::uint64_t bits_ = 0;
};

/// One item for each value of an enum.
template <NamedEnum Enum, typename Item>
struct EnumArray {
    std::array<Item, enumCount<Enum>> items{};

    constexpr Item& operator[](Enum value) { return items[static_cast<std::size_t>(value)]; }
    constexpr const Item& operator[](Enum value) const { return items[static_cast<std::size_t>(value)]; }
    bool operator==(const EnumArray&) const = default;
};

} // namespace muster
