// Single zstd frames. One from a file has a header that cannot be trusted.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace muster {

std::string compressFrame(std::string_view content, int level);
/// The frame ends in a checksum, so that damage to it is found when it is expanded.
std::string compressCheckedFrame(std::string_view content, int level);

/// None if the frame does not say, or says more than it could hold.
std::optional<std::size_t> expandedSize(std::string_view frame);

/// Throws an InputError that has `name` for its place.
void refusePastLimit(std::string_view name, std::size_t expandedBytes, std::size_t byteLimit);

/// None if it is damaged. One that would pass `byteLimit` is refused in that way, before anything is
/// allocated.
std::optional<std::string> expandFrame(std::string_view frame, std::string_view name, std::size_t byteLimit);

} // namespace muster
