#include "core/base/zstd_frame.h"

#include "core/base/input_error.h"

#include <fmt/core.h>
#include <zstd.h>

namespace muster {

std::optional<std::size_t> expandedSize(std::string_view frame) {
    // The smallest block with any content is a header of three bytes and one byte to repeat.
    constexpr std::size_t bestRatio = ZSTD_BLOCKSIZE_MAX / 4;
    // The codes for an unknown size are larger than any frame could hold.
    const std::uint64_t size = ZSTD_getFrameContentSize(frame.data(), frame.size());
    return size <= frame.size() * bestRatio ? std::optional(size) : std::nullopt;
}

std::optional<std::string> expandFrame(std::string_view frame, std::string_view name, std::size_t byteLimit) {
    const std::optional<std::size_t> size = expandedSize(frame);
    if (!size) {
        return std::nullopt;
    }
    if (*size > byteLimit) {
        throw InputError({}, std::string(name),
                         fmt::format("expands past the limit of {} MiB", byteLimit >> 20U));
    }
    std::string content(*size, '\0');
    if (ZSTD_decompress(content.data(), content.size(), frame.data(), frame.size()) != content.size()) {
        return std::nullopt;
    }
    return content;
}

} // namespace muster
