#include "core/timeline/blocks.h"

#include "core/base/little_endian.h"
#include "core/base/zstd_frame.h"

#include <zstd.h>
#include <zstd_errors.h>

#include <memory>
#include <stdexcept>

namespace muster {
namespace {

constexpr std::string_view skippableMagic = "\x5D\x2A\x4D\x18";
constexpr std::size_t labelHeadBytes = 8;
/// Holds a second of ticks that have no commands.
constexpr std::size_t firstReadBytes = 4096;
/// After a sized block's name: a zero, its size and its hash.
constexpr std::size_t labelTailBytes = 1 + sizeof(std::uint64_t) + sizeof(Hash);

} // namespace

std::string labelBytes(std::string_view label) {
    std::string bytes(skippableMagic);
    bytes += static_cast<char>(label.size());
    return bytes.append(3, '\0').append(label);
}

std::string blockBytes(std::string_view label, std::string_view content) {
    return labelBytes(label) + compressFrame(content, {.level = ZSTD_CLEVEL_DEFAULT, .checked = true});
}

std::string sizedBlockBytes(std::string_view label, std::string_view content, Compression compression) {
    const std::string frame = compressFrame(content, compression);
    std::string sized = std::string(label) + '\0';
    appendInteger(sized, std::uint64_t{frame.size()});
    appendInteger(sized, static_cast<std::uint64_t>(hashText(frame)));
    return labelBytes(sized) + frame;
}

BlockFile::BlockFile(std::unique_ptr<std::istream> stream, std::filesystem::path name)
    : stream_(std::move(stream)), name_(std::move(name)) {}

bool BlockFile::startsWithLabel(std::string_view label) const {
    const std::string wanted = labelBytes(label);
    return read(0, wanted.size()) == wanted;
}

std::optional<BlockFile::Block> BlockFile::blockAt(std::uint64_t offset) const {
    const std::string head = read(offset, labelHeadBytes + UINT8_MAX);
    if (head.size() < labelHeadBytes) {
        return std::nullopt;
    }
    std::string label = head.substr(labelHeadBytes, static_cast<unsigned char>(head[skippableMagic.size()]));
    if (!head.starts_with(labelBytes(label))) {
        return std::nullopt;
    }
    const std::uint64_t start = offset + labelHeadBytes + label.size();
    if (label.size() >= labelTailBytes && label.find('\0') == label.size() - labelTailBytes) {
        return sizedBlockAt(label, start);
    }
    // A frame does not state its length, so more is read until it is whole.
    for (std::size_t wanted = firstReadBytes;; wanted *= 2) {
        const std::string bytes = read(start, wanted);
        const std::size_t size = ZSTD_findFrameCompressedSize(bytes.data(), bytes.size());
        if (ZSTD_isError(size) == 0) {
            return Block{std::move(label), start, start + size,
                         expandedSize({bytes.data(), size}).value_or(0)};
        }
        if (bytes.size() < wanted || ZSTD_getErrorCode(size) != ZSTD_error_srcSize_wrong) {
            return std::nullopt;
        }
    }
}

std::optional<BlockFile::Block> BlockFile::sizedBlockAt(std::string_view label, std::uint64_t start) const {
    const std::string_view name = label.substr(0, label.size() - labelTailBytes);
    ByteReader tail(label.substr(name.size() + 1), {});
    const std::uint64_t end = start + tail.integer<std::uint64_t>();
    if (end <= start || read(end - 1, 1).empty()) {
        return std::nullopt;
    }
    return Block{std::string(name), start, end, 0, Hash{tail.integer<std::uint64_t>()}};
}

std::optional<std::string> BlockFile::expand(const Block& block, std::size_t byteLimit) const {
    const std::string frame = read(block.start, block.end - block.start);
    return !block.hash || hashText(frame) == block.hash ? expandFrame(frame, block.label, byteLimit)
                                                        : std::nullopt;
}

bool BlockFile::isIntact(const Block& block) const {
    return !block.hash || hashText(read(block.start, block.end - block.start)) == block.hash;
}

std::string BlockFile::read(std::uint64_t offset, std::size_t size) const {
    const std::scoped_lock lock(mutex_);
    stream_->clear();
    const auto fileSize =
        static_cast<std::uint64_t>(std::max<std::streamoff>(stream_->seekg(0, std::ios::end).tellg(), 0));
    if (offset >= fileSize) {
        return {};
    }
    std::string bytes(std::min<std::uint64_t>(size, fileSize - offset), '\0');
    stream_->seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), std::ssize(bytes));
    bytes.resize(stream_->gcount());
    return bytes;
}

} // namespace muster
