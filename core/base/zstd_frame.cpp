#include "core/base/zstd_frame.h"

#include "core/base/input_error.h"

#include <fmt/core.h>
#include <zstd.h>

#include <memory>

namespace muster {

std::string compressFrame(std::string_view content, Compression compression) {
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    if (!context) {
        throw std::bad_alloc();
    }
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, compression.level);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_minMatch, compression.shortestMatch);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_hashLog, compression.hashLog);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, compression.checked ? 1 : 0);
    // Left uninitialised, so that the pages which a small frame does not reach are never touched.
    const std::size_t room = ZSTD_compressBound(content.size());
    const auto frame = std::make_unique_for_overwrite<char[]>(room); // NOLINT(modernize-avoid-c-arrays)
    const std::size_t size = ZSTD_compress2(context.get(), frame.get(), room, content.data(), content.size());
    if (ZSTD_isError(size) != 0) {
        throw std::runtime_error(ZSTD_getErrorName(size));
    }
    return {frame.get(), size};
}

std::optional<std::size_t> expandedSize(std::string_view frame) {
    // The smallest block with any content is a header of three bytes and one byte to repeat.
    constexpr std::size_t bestRatio = ZSTD_BLOCKSIZE_MAX / 4;
    // The codes for an unknown size are larger than any frame could hold.
    const std::uint64_t size = ZSTD_getFrameContentSize(frame.data(), frame.size());
    return size <= frame.size() * bestRatio ? std::optional(size) : std::nullopt;
}

void refusePastLimit(std::string_view name, std::size_t expandedBytes, std::size_t byteLimit) {
    if (expandedBytes > byteLimit) {
        throw InputError({}, std::string(name),
                         fmt::format("expands past the limit of {} MiB", byteLimit >> 20U));
    }
}

std::optional<std::string> expandFrame(std::string_view frame, std::string_view name, std::size_t byteLimit) {
    const std::optional<std::size_t> size = expandedSize(frame);
    if (!size) {
        return std::nullopt;
    }
    refusePastLimit(name, *size, byteLimit);
    std::string content(*size, '\0');
    if (ZSTD_decompress(content.data(), content.size(), frame.data(), frame.size()) != content.size()) {
        return std::nullopt;
    }
    return content;
}

} // namespace muster
