#include "tests/benchmarks/hill_country.h"

#include "core/base/files.h"
#include "tests/scenes/maps.h"

#include <random>

namespace muster::bench {
namespace {

/// Rolling ground, with crags too steep to climb on the highest hills.
double hillHeight(Vec2d p) {
    const double rolling = std::sin(p.x / 61) * std::cos(p.y / 47) + 0.5 * std::sin((p.x + 2 * p.y) / 83);
    return 15 + 8 * rolling + 12 * saturate((rolling - 1.05) * 12);
}

} // namespace

MapSpec hillCountry(const std::filesystem::path& folder) {
    std::string samples;
    for (int row = 0; row <= mapSide; ++row) {
        for (int column = 0; column <= mapSide; ++column) {
            const auto sample = static_cast<unsigned>(hillHeight({1.0 * column, mapSide - row}) / 50 * 65535);
            samples += {static_cast<char>(sample & 255U), static_cast<char>(sample >> 8U)};
        }
    }
    writeFile(folder / "hills.r16", samples);
    MapSpec map;
    map.terrain = TerrainSource{{folder / "hills.r16"}, Vec2d{mapSide, mapSide}, {0, 50}};
    std::mt19937 random(1);
    std::uniform_real_distribution<double> share(0.03, 0.97);
    const auto somewhere = [&] { return Vec2d{share(random), share(random)} * mapSide; };
    for (int i = 0; i < 1500; ++i) {
        const Vec2d size = i % 5 == 0 ? Vec2d{60 * share(random), 1} : Vec2d{10, 7};
        Polygon outline = scenes::turnedBy(scenes::rectangle(0, 0, size.x, size.y), 360 * share(random));
        const Vec2d place = somewhere();
        for (Vec2d& corner : outline) {
            corner += place;
        }
        map.obstacles.push_back({outline});
    }
    for (int i = 0; i < 20; ++i) {
        const Vec2d from = somewhere();
        const Vec2d to = from + Vec2d{25, 10};
        map.bridges.push_back({withHeight(from, hillHeight(from)), withHeight(to, hillHeight(to) + 4)});
    }
    return map;
}

} // namespace muster::bench
