// What the reader and the writer of recordings agree on. docs/timeline.md has the bytes.
#pragma once

#include "core/math/ids.h"

#include <string_view>

namespace muster {

/// The writer keeps to the limits that the reader has. They are values so that tests can reach them.
struct RecordingLimits {
    /// Of the ticks in one block, once expanded. A block is in memory whole.
    std::size_t blockBytes = std::size_t{2} << 30U;
    /// Of all blocks of ticks, once expanded, which bounds the time that a small file can take to open.
    std::uint64_t totalBytes = std::uint64_t{64} << 30U;
    /// Every tick's hash is in memory.
    Tick ticks = 100'000'000;
};

namespace recording_format {

/// Raised only when an older reader would misread a file. A new kind of block needs no new version.
inline constexpr int version = 2;

inline constexpr std::string_view headLabel = "muster.recording";
inline constexpr std::string_view scenarioLabel = "scenario";
inline constexpr std::string_view worldLabel = "world";
/// These two belong to the next block of ticks: the state at its first tick, and a frame of each.
inline constexpr std::string_view keyframeLabel = "keyframe";
inline constexpr std::string_view framesLabel = "frames";
inline constexpr std::string_view ticksLabel = "ticks";
inline constexpr std::string_view lastTicksLabel = "last ticks";

} // namespace recording_format
} // namespace muster
