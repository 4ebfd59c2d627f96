// Reads a glTF, GLB, FBX or OBJ file with its colours, textures, skins and animations.
#pragma once

#include "core/model/source_model.h"

namespace muster {

/// Throws InputError.
SourceModel readModel(const std::filesystem::path& file);

/// `bytes` are those of `file`. Materials and textures are looked for beside it, unless it has no
/// folder. Throws InputError, perhaps with no file.
SourceModel parseModel(const std::filesystem::path& file, std::string_view bytes);

} // namespace muster
