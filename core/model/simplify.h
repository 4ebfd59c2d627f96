// Fewer triangles for the same shape, from the vertices that it already has.
#pragma once

#include "core/math/vec.h"

#include <span>
#include <vector>

namespace muster {

/// Every surface moved a little outward. A pike has next to no volume and would be the first thing to be
/// simplified away, unless it is judged by these positions.
std::vector<Vec3<float>> inflated(const std::vector<std::uint32_t>& indices,
                                  std::span<const Vec3<float>> positions);

/// Aims for at most `triangles`, and never returns none.
std::vector<std::uint32_t> simplified(const std::vector<std::uint32_t>& indices,
                                      std::span<const Vec3<float>> positions, std::size_t triangles);

} // namespace muster
