#include "editor_ui/document/map_source.h"

#include "core/bake/map_files.h"
#include "editor_ui/document/qt_strings.h"

namespace muster::editor {

std::optional<MapSource> sourceFor(const std::filesystem::path& file) {
    const QString extension = toQString(extensionOf(file));
    const auto with = [&](auto source) {
        source.file = {file};
        return MapSource(source);
    };
    if (extension == ".map") {
        return with(GridSource());
    }
    if (QStringList{".png", ".r16", ".raw"}.contains(extension)) {
        return with(TerrainSource());
    }
    return QStringList{".obj", ".gltf", ".glb", ".fbx"}.contains(extension)
               ? std::optional(with(MeshSource()))
               : std::nullopt;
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
