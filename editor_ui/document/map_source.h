// A file that a map can take its ground from.
#pragma once

#include "core/authoring/draft.h"

#include <QString>

#include <variant>

namespace muster::editor {

using MapSource = std::variant<GridSource, TerrainSource, MeshSource>;

/// For a file dialog: "*.obj *.gltf" and so on.
QString mapFilePatterns();

/// With the usual settings for its extension. Empty for a file that is none of these.
std::optional<MapSource> sourceFor(const std::filesystem::path& file);

/// A grid or a terrain replaces the one before it. The first file gives the map its extent.
void importSource(Draft& draft, const MapSource& source);

} // namespace muster::editor
