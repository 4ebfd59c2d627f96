// A file of labelled blocks that can be cut off anywhere and still give all that came before the cut.
//
// A label is a skippable zstd frame and a block is an ordinary one with a checksum, so `zstd -d` unpacks it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace muster {

/// The bytes that every block with this label starts with.
std::string labelBytes(std::string_view label);

std::string blockBytes(std::string_view label, std::string_view content);

struct LabelledBlock {
    std::string_view label;
    /// Still compressed.
    std::string_view frame;
};

/// Takes the first block off `bytes`. Empty if it is cut short, or is no block.
std::optional<LabelledBlock> takeBlock(std::string_view& bytes);

} // namespace muster
