// `condition ? yes : no` with no branch, for choices that differ from one agent to the next. A mispredicted
// branch would also discard the work that the CPU had begun on the agents after it.
#pragma once

#include "core/math/vec.h"

#include <bit>

namespace muster {

template <Number Real>
Real pick(bool condition, Real yes, Same<Real> no) {
    const std::uint32_t mask = 0U - static_cast<std::uint32_t>(condition);
    return std::bit_cast<Real>((std::bit_cast<std::uint32_t>(yes) & mask) |
                               (std::bit_cast<std::uint32_t>(no) & ~mask));
}

template <Number Real>
Vec2<Real> pick(bool condition, Vec2<Real> yes, Same<Vec2<Real>> no) {
    return {pick(condition, yes.x, no.x), pick(condition, yes.y, no.y)};
}

} // namespace muster
