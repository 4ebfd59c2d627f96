// What the reader and the writer of recordings agree on.
#pragma once

#include <string_view>

namespace muster::recording_format {

/// Raised only when an older reader would misread a file. A new kind of block needs no new version.
inline constexpr int version = 2;

inline constexpr std::string_view headLabel = "muster.recording";
inline constexpr std::string_view scenarioLabel = "scenario";
inline constexpr std::string_view worldLabel = "world";
inline constexpr std::string_view ticksLabel = "ticks";
inline constexpr std::string_view lastTicksLabel = "last ticks";

} // namespace muster::recording_format
