// A glTF model, cut down to what Muster draws and checked, so that Assimp can read it safely.
#pragma once

#include "core/bake/gltf_buffers.h"

namespace muster {

// Both throw InputError, with no file.

/// Refuses one that is past the limits, before anything else spends time on it.
GltfJson parseGltfModel(std::string_view bytes);

/// Adds the document to `files` under that name, along with its buffers.
void addGltfModel(AssimpFiles& files, const std::string& name, GltfJson document,
                  const std::filesystem::path& file, std::string_view binaryChunk);

} // namespace muster
