// The part of a map that comes from files, read and placed. Edits to drawn shapes leave it as it is.
#pragma once

#include "core/bake/grid_file.h"
#include "core/bake/mesh_file.h"
#include "core/math/hash.h"
#include "core/scenario/map_spec.h"
#include "core/world/world_data.h"

#include <map>

namespace muster {

/// The bytes of a map's files, each read once.
class MapFiles {
public:
    /// Throws InputError for one that is missing or empty.
    explicit MapFiles(const MapSpec& map);

    const std::string& bytesOf(const FilePath& file) const { return bytes_.at(file.path); }

    /// A hash of `map` in which each file counts by its content, not its name.
    Hash hashByContent(MapSpec map) const;

private:
    std::map<std::filesystem::path, std::string> bytes_;
    std::map<std::filesystem::path, Hash> hashes_;
};

struct Landscape {
    Vec3d origin;
    Lattice lattice;
    std::optional<GridFile> grid;
    Scenery scenery;
    std::vector<std::vector<std::uint32_t>> trianglesByTile;
    Problems warnings;
};

/// The fields of `map` that its landscape depends on.
MapSpec landscapeSpec(const MapSpec& map);

/// Throws InputError.
Landscape loadLandscape(const MapSpec& map, const MapFiles& files);

} // namespace muster
