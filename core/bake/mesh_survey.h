// What a mesh file says of itself, learnt before Assimp spends time and memory on it.
#pragma once

#include <string_view>

namespace muster {

/// The triangles that it stores, or 0 if only Assimp can tell. `extension` is in lower case, with its dot.
/// Throws InputError, with no file, for a file that Assimp would misread without a word.
double surveyMesh(std::string_view bytes, std::string_view extension);

} // namespace muster
