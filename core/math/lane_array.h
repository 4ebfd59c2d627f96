// Where scalar code and lanes meet: one value for each agent of a block, ready to load as a register.
#pragma once

#include "core/math/vec.h"

#include <array>

namespace muster {

/// The most lanes of any instruction set.
inline constexpr int maxLanes = 16;

template <typename T>
struct alignas(maxLanes * sizeof(T)) LaneArray : std::array<T, maxLanes> {};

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

} // namespace muster
