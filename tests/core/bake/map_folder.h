// A scratch folder of map files, and what the baking tests ask of a map.
#pragma once

#include "core/base/files.h"
#include "tests/scenes/maps.h"

#include <QString>
#include <QTemporaryDir>

#include <span>

namespace muster::scenes {

class MapFolder {
public:
    std::filesystem::path pathOf(const std::string& name) const {
        return folder_.path().toStdString() + "/" + name;
    }

    FilePath fileWith(const std::string& name, std::string_view bytes) const {
        writeFile(pathOf(name), bytes);
        return {pathOf(name)};
    }

private:
    QTemporaryDir folder_;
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

inline std::string refusalOf(const MapSpec& map, const BakeOptions& options = {}) {
    try {
        bakeWorld(map, options);
    } catch (const InputError& error) {
        return error.what();
    }
    return "no refusal";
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
        const std::string refusal = muster::scenes::refusalOf(map);                                          \
        QVERIFY2(refusal.find(cause) != std::string::npos, refusal.c_str());                                 \
    } while (false)
