// From Assimp's scene to a `SourceModel`. It trusts none of the scene's indices.
#pragma once

#include "core/bake/assimp_files.h"
#include "core/model/source_model.h"

struct aiScene;

namespace muster {

struct SceneOptions {
    /// A glTF's colours are amounts of light, and other formats' are as a screen shows them.
    bool hasLinearColours = false;
    bool keepsRootTransform = true;
    AssimpFiles::Finder findTexture;
};

/// These throw InputError, with no file.
SourceModel convertScene(const aiScene& scene, const SceneOptions& options);
void checkModelTriangles(std::size_t triangles);

} // namespace muster
