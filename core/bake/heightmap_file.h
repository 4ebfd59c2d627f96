// Heightmaps: grey PNGs and raw samples.
#pragma once

#include "core/base/input_error.h"
#include "core/scenario/map_sources.h"

namespace muster {

struct HeightmapFile {
    int columns = 0;
    int rows = 0;
    /// From the north-west corner, with 65535 the format's largest value.
    std::vector<std::uint16_t> samples;
    Problems warnings;
};

/// Whether a heightmap's file is bare samples, which say nothing of their own shape.
bool isRawHeightmap(const std::filesystem::path& file);

/// `bytes` are those of the source's file. Throws InputError, with no file.
HeightmapFile parseHeightmap(std::string_view bytes, const TerrainSource& source);

/// Width and depth in metres.
Vec2d terrainSize(const TerrainSource& source, const HeightmapFile& file);

} // namespace muster
