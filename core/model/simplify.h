// Fewer triangles for the same shape, from the vertices that it already has.
#pragma once

#include "core/math/vec.h"

#include <span>
#include <vector>

namespace muster {

/// Aims for at most `triangles`, and never returns none.
std::vector<std::uint32_t> simplified(const std::vector<std::uint32_t>& indices,
                                      std::span<const Vec3<float>> positions, std::size_t triangles);

} // namespace muster
