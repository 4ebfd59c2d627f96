// Heightmaps: grey PNGs and raw squares of samples.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace muster {

struct HeightmapFile {
    int columns = 0;
    int rows = 0;
    std::vector<std::uint16_t>
        samples; ///< From the north-west corner, with 65535 the format's largest value.
    /// Why it may have been misread, since a raw file does not say how it was written. Usually empty.
    std::string_view doubt;
};

constexpr int maxHeightmapSide = 8193;

/// `extension` is in lower case, with its dot. Throws InputError, with no file.
HeightmapFile parseHeightmap(std::string_view bytes, std::string_view extension);

} // namespace muster
