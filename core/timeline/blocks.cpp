#include "core/timeline/blocks.h"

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

} // namespace

std::string labelBytes(std::string_view label) {
    std::string bytes(skippableMagic);
    bytes += static_cast<char>(label.size());
    return bytes.append(3, '\0').append(label);
}

std::string blockBytes(std::string_view label, std::string_view content) {
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    std::string frame(ZSTD_compressBound(content.size()), '\0');
    const std::size_t size =
        ZSTD_compress2(context.get(), frame.data(), frame.size(), content.data(), content.size());
    if (ZSTD_isError(size) != 0) {
        throw std::runtime_error(ZSTD_getErrorName(size));
    }
    return labelBytes(label).append(frame, 0, size);
}

BlockFile::BlockFile(std::unique_ptr<std::istream> stream, std::filesystem::path name)
    : stream_(std::move(stream)), name_(std::move(name)), size_(stream_->seekg(0, std::ios::end).tellg()) {}

std::optional<BlockFile::Block> BlockFile::blockAt(std::uint64_t offset) const {
    const std::string head = read(offset, labelHeadBytes + UINT8_MAX);
    if (head.size() < labelHeadBytes) {
        return std::nullopt;
    }
    std::string label = head.substr(labelHeadBytes, static_cast<unsigned char>(head[skippableMagic.size()]));
    if (!head.starts_with(labelBytes(label))) {
        return std::nullopt;
    }
    // A frame does not state its length, so more is read until it is whole.
    const std::uint64_t start = offset + labelHeadBytes + label.size();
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

std::optional<std::string> BlockFile::expand(const Block& block, std::size_t byteLimit) const {
    return expandFrame(read(block.start, block.end - block.start), block.label, byteLimit);
}

std::string BlockFile::read(std::uint64_t offset, std::size_t size) const {
    std::string bytes(std::min<std::uint64_t>(size, size_ - std::min(offset, size_)), '\0');
    const std::scoped_lock lock(mutex_);
    stream_->clear();
    stream_->seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), std::ssize(bytes));
    bytes.resize(stream_->gcount());
    return bytes;
}

} // namespace muster
