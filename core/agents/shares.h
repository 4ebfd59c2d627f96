// Sharing a count out exactly.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace muster {

/// The shares add up to `count`, and each is its exact quota rounded down or up: the largest remainders go
/// up, and of equal ones the first. Some weight must be above 0, unless the count is 0.
std::vector<std::uint32_t> shareOut(std::uint32_t count, std::span<const std::uint64_t> weights);

/// Each index as many times as its count, with every index spread evenly over the whole.
std::vector<std::uint8_t> interleave(std::span<const std::uint32_t> counts);

} // namespace muster
