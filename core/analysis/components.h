// Connected components, in a file of their own because Boost.Graph is slow to compile.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace muster {

/// For each vertex, the lowest vertex that it is connected to.
std::vector<std::uint32_t> lowestConnected(std::size_t vertices,
                                           std::span<const std::pair<std::uint32_t, std::uint32_t>> edges);

} // namespace muster
