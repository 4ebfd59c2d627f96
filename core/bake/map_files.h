// The files that a map reads.
#pragma once

#include "core/math/hash.h"
#include "core/scenario/map_spec.h"

#include <map>

namespace muster {

/// Its grid, its heightmap and its meshes, each once.
std::vector<std::filesystem::path> filesNamedBy(const MapSpec& map);

/// Those, and the buffers that its glTF files name, whether or not they exist. It does
/// not throw: a glTF that cannot be read names no buffers, and is left for the bake to refuse.
std::vector<std::filesystem::path> filesReadBy(const MapSpec& map);

/// Throws InputError for a file that is missing, empty or too large.
std::string readMapFile(const std::filesystem::path& file);

/// In lower case, with its dot.
std::string extensionOf(const std::filesystem::path& file);

/// By its extension, of either form.
bool isGltf(const std::filesystem::path& file);

/// Throws InputError if `bytes` only stand in for a file that Git LFS has not fetched.
void checkNotLfsPointer(const std::filesystem::path& file, std::string_view bytes);

/// The bytes of the files that a map names, each read once.
class MapFiles {
public:
    /// Throws InputError.
    explicit MapFiles(const MapSpec& map);

    const std::string& bytesOf(const FilePath& file) const { return bytes_.at(file.path); }

    /// A hash of `map` in which each file counts by its content and that of its buffers, not by its name.
    Hash hashByContent(MapSpec map) const;

private:
    std::map<std::filesystem::path, std::string> bytes_;
    std::map<std::filesystem::path, Hash> hashes_;
};

} // namespace muster
