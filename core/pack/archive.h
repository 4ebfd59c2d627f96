// The container of a pack: named sections, each a zstd frame, under one checksum. docs/packs.md has the
// bytes.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace muster {

/// Raised only when an older reader would misread a pack. A new section needs no new version.
inline constexpr std::uint32_t archiveVersion = 1;

struct ArchiveSection {
    /// At most 16 bytes.
    std::string_view name;
    std::string_view content;
};

/// Looks only at the first bytes.
bool isArchive(std::string_view bytes);

std::string writeArchive(std::span<const ArchiveSection> sections);

/// Throws InputError, with no file, for bytes that are damaged or newer than this reader.
class ArchiveReader {
public:
    /// `bytes` must outlive the reader.
    explicit ArchiveReader(std::string_view bytes);

    /// A section that would expand past `byteLimit` is refused before anything is allocated.
    std::string read(std::string_view name, std::size_t byteLimit) const;

private:
    std::string_view sections_;
};

} // namespace muster
