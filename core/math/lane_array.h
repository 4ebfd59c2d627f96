// Where scalar code and lanes meet: one value for each agent of a block, ready to load as a register.
#pragma once

#include "core/math/ids.h"
#include "core/math/vec.h"

#include <array>
#include <bit>

namespace muster {

/// The most lanes of any instruction set.
inline constexpr int maxLanes = 16;

template <typename T>
struct alignas(maxLanes * sizeof(T)) LaneArray : std::array<T, maxLanes> {};

/// Some lanes of a block, for scalar code to go through in order.
class LaneSet {
public:
    LaneSet() = default;
    explicit LaneSet(std::uint32_t bits) : bits_(bits) {}

    std::uint32_t bits() const { return bits_; }
    bool empty() const { return bits_ == 0; }
    bool has(int lane) const { return (bits_ >> lane & 1U) != 0; }
    void add(int lane, bool condition = true) { bits_ |= std::uint32_t{condition} << lane; }

    /// A set is its own iterator: the lanes that are still to come.
    LaneSet begin() const { return *this; }
    static LaneSet end() { return {}; }
    int operator*() const { return std::countr_zero(bits_); }
    void operator++() { bits_ &= bits_ - 1; }
    bool operator==(const LaneSet&) const = default;

private:
    std::uint32_t bits_ = 0;
};

template <Number Real>
struct VecArray {
    LaneArray<Real> x{};
    LaneArray<Real> y{};

    Vec2<Real> operator[](int lane) const { return {x[lane], y[lane]}; }
    void set(int lane, Vec2<Real> value) {
        x[lane] = value.x;
        y[lane] = value.y;
    }
};

/// Lanes compare 32-bit numbers, so an enum is held as one.
template <typename Enum>
struct ChoiceArray {
    LaneArray<std::int32_t> values{};

    Enum operator[](int lane) const { return static_cast<Enum>(values[lane]); }
    void set(int lane, Enum value) { values[lane] = indexOf(value); }
};

/// A set of an enum's values for each lane, with one bit for each value.
template <typename Enum>
struct FlagArray {
    LaneArray<std::int32_t> bits{};

    static constexpr std::int32_t bit(Enum flag, bool isSet = true) {
        return std::int32_t{isSet} << indexOf(flag);
    }

    bool has(int lane, Enum flag) const { return (bits[lane] & bit(flag)) != 0; }
    void raise(int lane, Enum flag, bool condition = true) { bits[lane] |= bit(flag, condition); }
    void clear(int lane, Enum flag) { bits[lane] &= ~bit(flag); }
};

} // namespace muster
