#include "editor_ui/document/map_source.h"

#include "core/bake/map_files.h"
#include "editor_ui/document/qt_strings.h"

namespace muster::editor {

namespace {

const std::array<std::pair<std::string_view, MapSource>, 8> sourcesByExtension{{{".obj", MeshSource()},
                                                                                {".gltf", MeshSource()},
                                                                                {".glb", MeshSource()},
                                                                                {".fbx", MeshSource()},
                                                                                {".png", TerrainSource()},
                                                                                {".r16", TerrainSource()},
                                                                                {".raw", TerrainSource()},
                                                                                {".map", GridSource()}}};

} // namespace

QString mapFilePatterns() {
    return '*' + toQStringList(std::views::keys(sourcesByExtension)).join(" *");
}

std::optional<MapSource> sourceFor(const std::filesystem::path& file) {
    for (auto [extension, source] : sourcesByExtension) {
        if (extension == extensionOf(file)) {
            std::visit([&](auto& kind) { kind.file = {file}; }, source);
            return source;
        }
    }
    return std::nullopt;
}

void importSource(Draft& draft, const MapSource& source) {
    MapSpec& map = draft.scenario.map;
    const auto* mesh = std::get_if<MeshSource>(&source);
    if (mesh == nullptr || !map.hasGroundSource()) {
        map.bounds.reset();
    }
    draft.selected = ObjectId{ObjectKind::Map};
    if (mesh != nullptr) {
        addObject(draft, ObjectKind::Mesh, map.meshes, *mesh);
    } else if (const auto* grid = std::get_if<GridSource>(&source)) {
        map.grid = *grid;
    } else {
        map.terrain = std::get<TerrainSource>(source);
    }
}

} // namespace muster::editor
