// A recording's block of ticks, in the present version of the format and in version 1.
#pragma once

#include "core/timeline/command_log.h"
#include "core/timeline/recording_format.h"

namespace muster {

/// The bytes of a block before its first tick, and of a tick before its commands.
inline constexpr std::size_t tickBlockHeadBytes = sizeof(std::uint32_t);
inline constexpr std::size_t tickHeadBytes = sizeof(Hash) + sizeof(std::uint32_t);

std::string tickBlockHead(Tick first);
/// `commands` is in the binary form.
std::string tickBytes(Hash hash, std::string_view commands);

/// The whole block that ends a file whose last tick is the one before `end`.
std::string finishingBlock(Tick end, int version = recording_format::version);

struct TickBlock {
    /// As the file has it, so it may be out of range.
    std::int64_t first = 0;
    std::vector<Hash> hashes;
    /// Views of the block, one for each hash. Empty in version 1.
    std::vector<std::string_view> commands;
};

/// Empty if it is damaged.
std::optional<TickBlock> parseTickBlock(std::string_view bytes);

/// Version 1's blocks are JSON. These throw InputError, with no file.
std::optional<TickBlock> parseVersion1Hashes(std::string_view text);
CommandsByTick parseVersion1Commands(std::string_view text, const Scenario& scenario);

} // namespace muster
