// A keyframe as it is stored: the named columns of a save, with no battle and no head.
#pragma once

#include "core/base/zstd_frame.h"
#include "core/sim/simulation.h"

namespace muster {

inline constexpr std::size_t keyframeByteLimit = std::size_t{2} << 30U;
/// Keyframes are packed while a game or a user waits for the cores, so speed counts for more than a save's
/// size does.
inline constexpr Compression keyframeCompression{.level = -1};

/// Not compressed.
std::string columnsOf(const SavedState& state);

/// Checks that the state is safe to step. Throws InputError, with no file.
std::shared_ptr<const SavedState> stateFromColumns(std::string_view columns, const Battle& battle);

} // namespace muster
