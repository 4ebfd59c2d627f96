#include "core/pack/archive.h"

#include "core/base/assert.h"
#include "core/base/little_endian.h"
#include "core/base/zstd_frame.h"
#include "core/math/hash.h"
#include "core/math/ids.h"

#include <fmt/format.h>

#include <fstream>

namespace muster {
namespace {

constexpr std::size_t lineEndTestBytes = 4;
constexpr std::size_t nameBytes = 16;
constexpr std::size_t checksumBytes = sizeof(std::uint64_t);

std::uint64_t checksumOf(std::string_view bytes) {
    return indexOf(hashText(bytes));
}

std::string paddedName(std::string_view name) {
    MUSTER_ASSERT(name.size() <= nameBytes);
    return std::string(name).append(nameBytes - name.size(), '\0');
}

} // namespace

bool isArchive(const ArchiveFormat& format, std::string_view bytes) {
    return bytes.starts_with(format.magic.substr(0, format.magic.size() - lineEndTestBytes));
}

bool isArchiveFile(const ArchiveFormat& format, const std::filesystem::path& file) {
    std::string start(format.magic.size(), '\0');
    // Opening a pipe would wait for a writer.
    if (std::error_code error; std::filesystem::is_regular_file(file, error)) {
        std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
    }
    return isArchive(format, start);
}

std::string writeArchive(const ArchiveFormat& format, std::span<const ArchiveSection> sections) {
    std::string bytes(format.magic);
    appendInteger(bytes, format.version);
    for (const ArchiveSection& section : sections) {
        const std::string frame = compressFrame(section.content, {format.compressionLevel});
        bytes += paddedName(section.name);
        appendInteger<std::uint64_t>(bytes, frame.size());
        bytes += frame;
    }
    appendInteger(bytes, checksumOf(bytes));
    return bytes;
}

ArchiveReader::ArchiveReader(const ArchiveFormat& format, std::string_view bytes) : format_(format) {
    if (!isArchive(format, bytes)) {
        throw InputError({}, "", fmt::format("is not a Muster {}", format.noun));
    }
    ByteReader reader(bytes, damageShownBy("it ends too soon"));
    if (reader.take(format.magic.size()) != format.magic) {
        throw InputError({}, "", damageShownBy("it was copied as text"));
    }
    if (const auto version = reader.integer<std::uint32_t>(); version > format.version) {
        throw InputError({}, "",
                         fmt::format("{} version {} needs a newer Muster; this one reads up to version {}",
                                     format.noun, version, format.version));
    }
    sections_ = reader.take(std::max(reader.bytesLeft(), checksumBytes) - checksumBytes);
    if (reader.integer<std::uint64_t>() != checksumOf(bytes.substr(0, bytes.size() - checksumBytes))) {
        throw InputError({}, "", damageShownBy("its checksum is wrong"));
    }
}

std::string ArchiveReader::read(std::string_view name, std::size_t byteLimit) const {
    const std::optional<std::string_view> frame = frameOf(name);
    if (!frame) {
        throw InputError({}, "", damageShownBy(fmt::format("it has no {} section", name)));
    }
    std::optional<std::string> content = expandFrame(*frame, name, byteLimit);
    if (!content) {
        throw InputError({}, "", damageShownBy("a section does not expand"));
    }
    return std::move(*content);
}

std::optional<std::string_view> ArchiveReader::frameOf(std::string_view name) const {
    const std::string wanted = paddedName(name);
    for (ByteReader reader(sections_, damageShownBy("it ends too soon")); !reader.atEnd();) {
        const std::string_view found = reader.take(nameBytes);
        const std::string_view frame = reader.take(reader.integer<std::uint64_t>());
        if (found == wanted) {
            return frame;
        }
    }
    return std::nullopt;
}

std::string ArchiveReader::damageShownBy(std::string_view sign) const {
    return fmt::format("the {} is damaged or cut short ({}){}", format_.noun, sign, format_.advice);
}

} // namespace muster
