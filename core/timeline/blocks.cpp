#include "core/timeline/blocks.h"

#include <zstd.h>

#include <memory>
#include <stdexcept>

namespace muster {
namespace {

constexpr std::string_view skippableMagic = "\x5D\x2A\x4D\x18";
constexpr std::size_t labelHeadBytes = 8;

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

std::optional<LabelledBlock> takeBlock(std::string_view& bytes) {
    if (bytes.size() < labelHeadBytes) {
        return std::nullopt;
    }
    const std::string_view label =
        bytes.substr(labelHeadBytes, static_cast<unsigned char>(bytes[skippableMagic.size()]));
    if (!bytes.starts_with(labelBytes(label))) {
        return std::nullopt;
    }
    const std::string_view rest = bytes.substr(labelHeadBytes + label.size());
    const std::size_t packed = ZSTD_findFrameCompressedSize(rest.data(), rest.size());
    if (ZSTD_isError(packed) != 0) {
        return std::nullopt;
    }
    bytes = rest.substr(packed);
    return LabelledBlock{label, rest.substr(0, packed)};
}

} // namespace muster
