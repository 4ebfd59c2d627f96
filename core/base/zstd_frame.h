// Expanding a zstd frame from a file, whose header cannot be trusted.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace muster {

/// None if the frame does not say, or says more than it could hold.
std::optional<std::size_t> expandedSize(std::string_view frame);

/// None if it is damaged. One that would pass `byteLimit` is refused before anything is allocated, with an
/// InputError that has `name` for its place.
std::optional<std::string> expandFrame(std::string_view frame, std::string_view name, std::size_t byteLimit);

} // namespace muster
