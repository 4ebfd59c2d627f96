// A scratch folder of map files, and what the baking tests ask of a map.
#pragma once

#include "tests/core/refusal.h"
#include "tests/scenes/maps.h"
#include "tests/scratch_folder.h"

#include <QString>

#include <span>

namespace muster::scenes {

class MapFolder : public tests::ScratchFolder {
public:
    FilePath fileWith(QAnyStringView name, std::string_view bytes) const { return {write(name, bytes)}; }
};

/// A map of one file, by its extension.
inline MapSpec mapOf(const FilePath& file) {
    MapSpec map;
    const std::string extension = extensionOf(file.path);
    if (extension == ".map") {
        map.grid = GridSource{file, 2};
    } else if (extension == ".png" || extension == ".r16" || extension == ".raw") {
        map.terrain = TerrainSource{file, Vec2d{20, 10}, {-1, 9}};
    } else {
        map.meshes.emplace_back().file = file;
    }
    return map;
}

template <typename Number>
std::string packed(const std::vector<Number>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), std::span(numbers).size_bytes()};
}

/// Of the highest surface there.
inline double heightAt(const World& world, double x, double y) {
    return world.place(world.toLocal({x, y}), Fixed(1000), Body{.slope = 8}).z.toDouble();
}

inline QString refusalOf(const MapSpec& map, const BakeOptions& options = {}) {
    return tests::refusalFrom([&] { bakeWorld(map, options); });
}

/// A line for each.
inline QString warningsOf(const MapSpec& map) {
    Baker baker;
    baker.bake(map);
    QString lines;
    for (const Problem& warning : baker.warnings()) {
        lines += QString::fromStdString(toString(warning) + "\n");
    }
    return lines;
}

} // namespace muster::scenes

#define VERIFY_REFUSED(map, cause)                                                                           \
    do {                                                                                                     \
        const QString refusal = muster::scenes::refusalOf(map);                                              \
        QVERIFY2(refusal.contains(cause), qPrintable(refusal));                                              \
    } while (false)
