#include "core/pack/archive.h"

#include "core/base/assert.h"
#include "core/base/input_error.h"
#include "core/base/zstd_frame.h"
#include "core/math/hash.h"
#include "core/math/ids.h"

#include <fmt/format.h>
#include <zstd.h>

namespace muster {
namespace {

/// As in PNG, the first byte is not text, and the rest show up a transfer that changed the line ends.
constexpr std::string_view magic = "\x89MUSTERPACK\r\n\x1A\n";
constexpr std::size_t magicLetters = 11;
constexpr std::size_t nameBytes = 16;
constexpr int compressionLevel = 6;

[[noreturn]] void refuseDamaged(std::string_view sign) {
    throw InputError({}, "", fmt::format("the pack is damaged or cut short ({}); export it again", sign));
}

template <typename Integer>
void appendInteger(std::string& bytes, Integer value) {
    for (std::size_t i = 0; i < sizeof(Integer); ++i) {
        bytes += static_cast<char>(value >> (8 * i));
    }
}

std::string_view takeBytes(std::string_view& bytes, std::uint64_t count) {
    if (count > bytes.size()) {
        refuseDamaged("it ends too soon");
    }
    const std::string_view taken = bytes.substr(0, count);
    bytes.remove_prefix(count);
    return taken;
}

template <typename Integer>
Integer takeInteger(std::string_view& bytes) {
    const std::string_view taken = takeBytes(bytes, sizeof(Integer));
    Integer value = 0;
    for (std::size_t i = 0; i < sizeof(Integer); ++i) {
        value |= Integer{static_cast<unsigned char>(taken[i])} << (8 * i);
    }
    return value;
}

std::uint64_t checksumOf(std::string_view bytes) {
    return indexOf(hashBytes(std::as_bytes(std::span(bytes))));
}

std::string paddedName(std::string_view name) {
    return std::string(name).append(nameBytes - name.size(), '\0');
}

std::string compress(std::string_view content) {
    std::string frame(ZSTD_compressBound(content.size()), '\0');
    const std::size_t size =
        ZSTD_compress(frame.data(), frame.size(), content.data(), content.size(), compressionLevel);
    if (ZSTD_isError(size) != 0) {
        throw std::runtime_error(ZSTD_getErrorName(size));
    }
    frame.resize(size);
    return frame;
}

} // namespace

bool isArchive(std::string_view bytes) {
    return bytes.starts_with(magic.substr(0, magicLetters));
}

std::string writeArchive(std::span<const ArchiveSection> sections) {
    std::string bytes(magic);
    appendInteger(bytes, archiveVersion);
    for (const ArchiveSection& section : sections) {
        MUSTER_ASSERT(paddedName(section.name).starts_with(section.name));
        const std::string frame = compress(section.content);
        bytes += paddedName(section.name);
        appendInteger<std::uint64_t>(bytes, frame.size());
        bytes += frame;
    }
    appendInteger(bytes, checksumOf(bytes));
    return bytes;
}

ArchiveReader::ArchiveReader(std::string_view bytes) {
    if (!isArchive(bytes)) {
        throw InputError({}, "", "is not a Muster pack");
    }
    std::string_view rest = bytes;
    if (takeBytes(rest, magic.size()) != magic) {
        refuseDamaged("it was copied as text");
    }
    if (const auto version = takeInteger<std::uint32_t>(rest); version > archiveVersion) {
        throw InputError({}, "",
                         fmt::format("pack version {} needs a newer Muster; this one reads up to version {}",
                                     version, archiveVersion));
    }
    constexpr std::size_t checksumBytes = sizeof(std::uint64_t);
    sections_ = takeBytes(rest, std::max(rest.size(), checksumBytes) - checksumBytes);
    if (takeInteger<std::uint64_t>(rest) != checksumOf(bytes.substr(0, bytes.size() - checksumBytes))) {
        refuseDamaged("its checksum is wrong");
    }
}

std::string ArchiveReader::read(std::string_view name, std::size_t byteLimit) const {
    const std::string wanted = paddedName(name);
    for (std::string_view rest = sections_; !rest.empty();) {
        const std::string_view found = takeBytes(rest, nameBytes);
        const auto size = takeInteger<std::uint64_t>(rest);
        const std::string_view frame = takeBytes(rest, size);
        if (found == wanted) {
            std::optional<std::string> content = expandFrame(frame, name, byteLimit);
            if (!content) {
                refuseDamaged("a section does not expand");
            }
            return std::move(*content);
        }
    }
    refuseDamaged(fmt::format("it has no {} section", name));
}

} // namespace muster
