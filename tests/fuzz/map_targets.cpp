// Grids and raw heightmaps. A small one is also baked and walked over.
#include "core/bake/grid_file.h"
#include "core/bake/heightmap_file.h"
#include "core/base/files.h"
#include "core/math/fixed.h"
#include "tests/fuzz/brief_run.h"
#include "tests/fuzz/samples.h"
#include "tests/fuzz/target.h"

#include <fmt/core.h>
#include <unistd.h>

#include <fstream>

namespace muster::fuzz {
namespace {

constexpr int widestToBake = 16;

/// A bake reads its map from a file.
class MapFile {
public:
    MapFile(std::string_view bytes, std::string_view extension)
        : path_(std::filesystem::temp_directory_path() /
                fmt::format("muster-fuzz-{}{}", getpid(), extension)) {
        require((std::ofstream(path_, std::ios::binary) << bytes).flush().good(), "the map is written");
    }
    MapFile(const MapFile&) = delete;
    MapFile& operator=(const MapFile&) = delete;
    ~MapFile() { std::filesystem::remove(path_); }

    FilePath path() const { return {path_, false}; }

private:
    std::filesystem::path path_;
};

void walkAcross(MapSpec map) {
    Scenario scenario;
    scenario.map = std::move(map);
    scenario.map.cellSize = 1;
    scenario.archetypes.emplace_back().name = "walker";
    scenario.agents.push_back({.position = {{0.5, 0.5}}, .goal = Point{{widestToBake, widestToBake}}});
    bakeAndRunBriefly(std::move(scenario));
}

/// A square of the sample's heightmap, thinned to `side` samples across.
std::vector<std::uint16_t> sampleHeights(int side) {
    const HeightmapFile whole = parseHeightmap(
        readFile(sourcePath("resources/scenarios/river_crossing.png"), limits::scenarioBytes), {});
    std::vector<std::uint16_t> heights(static_cast<std::size_t>(side) * side);
    for (int i = 0; i < side * side; ++i) {
        heights[i] =
            whole.samples[(i / side * whole.rows / side * whole.columns) + (i % side * whole.columns / side)];
    }
    return heights;
}

std::vector<std::string> gridSeeds() {
    std::vector<std::string> seeds{"\xEF\xBB\xBFWidth: 3\r\nheight=2\r\nMAP\r\n.GT\r\n\r\nS@W \r\n"};
    for (const int side : {4, widestToBake, 24}) {
        const std::vector<std::uint16_t> heights = sampleHeights(side);
        std::string& text = seeds.emplace_back(fmt::format("type octile\nheight {0}\nwidth {0}\nmap", side));
        for (std::size_t i = 0; i < heights.size(); ++i) {
            text.append(i % side == 0 ? "\n" : "").append(heights[i] > heights.front() ? "@" : ".");
        }
    }
    return seeds;
}

void readGrid(std::string_view input) {
    const GridFile grid = parseGrid(input);
    require(std::ssize(grid.walls) == grid.columns * grid.rows, "a grid has all its cells");
    if (std::max(grid.columns, grid.rows) <= widestToBake) {
        const MapFile file(input, ".map");
        MapSpec map;
        map.grid = {file.path()};
        walkAcross(map);
    }
}

/// The first byte of an input says how the rest is presented.
constexpr char namedRaw = 1;
constexpr char cutToSquare = 2;
constexpr char southFirst = 4;
constexpr unsigned columnsShift = 3;

std::vector<std::string> heightmapSeeds() {
    std::vector<std::string> seeds;
    for (const int side : {2, widestToBake, 40}) {
        std::string narrow{namedRaw};
        std::string wide{cutToSquare};
        for (const std::uint16_t height : sampleHeights(side)) {
            narrow += static_cast<char>(height >> 8U);
            wide += {static_cast<char>(height), narrow.back()};
        }
        seeds.insert(seeds.end(), {narrow, wide});
    }
    return seeds;
}

void readHeightmap(std::string_view input) {
    if (input.empty()) {
        return;
    }
    const std::string_view extension = (input.front() & namedRaw) != 0 ? ".raw" : ".r16";
    std::string_view bytes = input.substr(1);
    if ((input.front() & cutToSquare) != 0) {
        const std::size_t side = integerSqrt(bytes.size() / 2);
        bytes = bytes.substr(0, 2 * side * side);
    }
    TerrainSource source;
    source.file.path = std::string("ground").append(extension);
    if ((input.front() & southFirst) != 0) {
        source.firstRow = FirstRow::South;
    }
    if (const int columns = static_cast<unsigned char>(input.front()) >> columnsShift; columns >= 2) {
        source.columns = columns;
    }
    const HeightmapFile heights = parseHeightmap(bytes, source);
    require(std::ssize(heights.samples) == heights.columns * heights.rows, "a heightmap has all its samples");
    if (std::max(heights.columns, heights.rows) <= widestToBake) {
        const MapFile file(bytes, extension);
        MapSpec map;
        source.file = file.path();
        map.terrain = source;
        walkAcross(map);
    }
}

} // namespace

Target gridTarget() {
    return {"grid", gridSeeds, readGrid};
}

Target heightmapTarget() {
    return {"heightmap", heightmapSeeds, readHeightmap};
}

} // namespace muster::fuzz
