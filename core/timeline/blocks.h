// A file of labelled blocks that can be cut off anywhere and still give all that came before the cut.
//
// A label is a skippable zstd frame and a block is an ordinary one with a checksum, so `zstd -d` unpacks it.
#pragma once

#include "core/base/zstd_frame.h"
#include "core/math/hash.h"

#include <filesystem>
#include <istream>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

namespace muster {

/// The bytes that every block with this label starts with.
std::string labelBytes(std::string_view label);

std::string blockBytes(std::string_view label, std::string_view content);

/// For a large block that few readers want. Its label holds its size and its hash, so a reader can pass over
/// it unread, and check it unexpanded.
std::string sizedBlockBytes(std::string_view label, std::string_view content, Compression compression);

/// Reads a block at a time, so the file may be larger than memory, and may still grow. Any thread may call
/// it.
class BlockFile {
public:
    struct Block {
        std::string label;
        /// Where its compressed frame starts and ends. The next block starts at its end.
        std::uint64_t start = 0;
        std::uint64_t end = 0;
        /// 0 for a sized block, whose frame has not been read.
        std::size_t expandedSize = 0;
        /// Of a sized block's compressed frame.
        std::optional<Hash> hash{};
    };

    BlockFile(std::unique_ptr<std::istream> stream, std::filesystem::path name);

    const std::filesystem::path& name() const { return name_; }

    bool startsWithLabel(std::string_view label) const;

    /// Empty if what starts there is cut short, or is no block.
    std::optional<Block> blockAt(std::uint64_t offset) const;

    /// Empty if it is damaged. Throws InputError, with no file, if it would expand past `byteLimit`.
    std::optional<std::string> expand(const Block& block, std::size_t byteLimit) const;
    /// Whether a sized block has its hash.
    bool isIntact(const Block& block) const;

    /// Fewer bytes at the end of the file.
    std::string read(std::uint64_t offset, std::size_t size) const;

private:
    std::optional<Block> sizedBlockAt(std::string_view label, std::uint64_t start) const;

    std::unique_ptr<std::istream> stream_;
    std::filesystem::path name_;
    mutable std::mutex mutex_;
};

} // namespace muster
