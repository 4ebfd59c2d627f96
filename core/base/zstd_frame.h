// Single zstd frames. One from a file has a header that cannot be trusted.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace muster {

/// How hard zstd tries.
struct Compression {
    int level = 0;
    /// The shortest repeat that it looks for, and the logarithm of how many places it remembers. Zero leaves
    /// either to the level.
    int shortestMatch = 0;
    int hashLog = 0;
    /// The frame ends in a checksum, so that damage to it is found when it is expanded.
    bool checked = false;
};

std::string compressFrame(std::string_view content, Compression compression);

/// None if the frame does not say, or says more than it could hold.
std::optional<std::size_t> expandedSize(std::string_view frame);

/// Throws an InputError that has `name` for its place.
void refusePastLimit(std::string_view name, std::size_t expandedBytes, std::size_t byteLimit);

/// None if it is damaged. One that would pass `byteLimit` is refused in that way, before anything is
/// allocated.
std::optional<std::string> expandFrame(std::string_view frame, std::string_view name, std::size_t byteLimit);

} // namespace muster
