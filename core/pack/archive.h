// The container of packs and saves: named sections, each a zstd frame, under one checksum. docs/packs.md has
// the bytes.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace muster {

struct ArchiveFormat {
    /// As in PNG, the first byte is not text, and the last four show up a transfer that changed the line
    /// ends.
    std::string_view magic;
    /// For messages: "pack", and what to do about a damaged one.
    std::string_view noun;
    std::string_view advice;
    /// Raised only when an older reader would misread a file. A new section needs no new version.
    std::uint32_t version = 0;
    int compressionLevel = 0;
};

struct ArchiveSection {
    /// At most 16 bytes.
    std::string_view name;
    std::string content;
};

/// These look only at the first bytes. A file that cannot be read is none.
bool isArchive(const ArchiveFormat& format, std::string_view bytes);
bool isArchiveFile(const ArchiveFormat& format, const std::filesystem::path& file);

std::string writeArchive(const ArchiveFormat& format, std::span<const ArchiveSection> sections);

/// Throws InputError, with no file, for bytes that are damaged or newer than this reader.
class ArchiveReader {
public:
    /// `bytes` must outlive the reader.
    ArchiveReader(const ArchiveFormat& format, std::string_view bytes);

    bool has(std::string_view name) const { return frameOf(name).has_value(); }

    /// A section that would expand past `byteLimit` is refused before anything is allocated.
    std::string read(std::string_view name, std::size_t byteLimit) const;

private:
    std::optional<std::string_view> frameOf(std::string_view name) const;
    std::string damageShownBy(std::string_view sign) const;

    ArchiveFormat format_;
    std::string_view sections_;
};

} // namespace muster
