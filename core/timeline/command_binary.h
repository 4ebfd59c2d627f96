// The binary form of commands, for the network and for recordings. docs/timeline.md has the bits.
#pragma once

#include "core/scenario/numbering.h"
#include "core/sim/command.h"

namespace muster {

namespace command_format {

/// No UTF-8 text has this byte, so it tells a batch from a line of JSON.
inline constexpr unsigned char marker = 0xC1;
/// Raised only when an older reader would misread a batch. A new command or field needs no new version.
inline constexpr unsigned version = 1;

/// A series of agents' ids, or of one coordinate of goals, is stored as the steps from each to the next.
struct Series {
    /// So that a command takes a byte at least, which bounds the memory that bytes can ask for.
    static constexpr unsigned leastWidth = 6;
    /// The bits that state a new width.
    static constexpr unsigned widthBits = 6;

    std::uint64_t last = 0;
    unsigned width = leastWidth;
};

/// Each batch starts these afresh.
struct BatchSeries {
    Series agents;
    Series x;
    Series y;
    Series z;
};

} // namespace command_format

/// One batch, or no bytes for no commands. They must have passed `checkCommand`.
std::string encodeCommands(std::span<const Command> commands, const FileNumbers& numbers);

inline bool startsWithBatch(std::string_view bytes) {
    return !bytes.empty() && static_cast<unsigned char>(bytes.front()) == command_format::marker;
}

/// Appends the commands of the batch that `bytes` starts with, unchecked, and returns the batch's size.
/// Throws InputError, with no file, for damage, or if `commands` would grow past `limits::commands`. Those
/// before the fault are then left in `commands`.
std::size_t decodeBatch(std::string_view bytes, const FileNumbers& numbers, std::vector<Command>& commands);

} // namespace muster
