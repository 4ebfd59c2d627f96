// What must hold of a glTF's buffers and accessors before Assimp reads them. Assimp 5.2 trusts their offsets,
// counts and types, and would read past their ends.
#pragma once

#include "core/bake/assimp_files.h"

#include <nlohmann/json.hpp>

namespace muster {

using GltfJson = nlohmann::json;

// These throw InputError, with no file, or the JSON library's exception for a member of the wrong type.

/// An index, a count or a length. The library would convert any number, however large or negative.
std::size_t gltfWholeNumber(const GltfJson& value);

/// Null, which is an empty list to a loop, if it is absent.
const GltfJson& gltfMember(const GltfJson& object, const char* key);

[[noreturn]] void refuseUnsoundGltf(const GltfJson::exception& error);

/// Requires the accessor of that index to hold floats of that `type`, such as "VEC3", within its buffer view.
/// `use` names it in a refusal. Returns its count.
std::size_t checkFloatAccessor(const GltfJson& document, const GltfJson& index, std::string_view type,
                               std::string_view use);

/// The same for its indices and each of its attributes, which must be ones that `isReadAttribute`.
void checkPrimitive(const GltfJson& document, const GltfJson& primitive);
bool isReadAttribute(std::string_view name);

/// By its accessors' counts, so before Assimp spends time and memory on them.
std::size_t statedTriangles(const GltfJson& document, const GltfJson& primitive);

/// The same data under a short, fixed media type. Assimp 5.2 counts a header's length in one byte, and takes
/// for granted that a type has a slash.
std::string withPlainMediaType(std::string_view dataUri);

/// Renames each buffer that is not spelt out in the JSON to an entry of `files`.
void redirectBuffers(GltfJson& document, AssimpFiles& files, const std::filesystem::path& file,
                     std::string_view binaryChunk);

} // namespace muster
