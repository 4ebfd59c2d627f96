// The JSON of a .gltf or .glb file, and where its buffers are.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

namespace muster {

struct GltfChunks {
    std::string_view json;
    /// The buffer inside a .glb. Empty if it has none.
    std::string_view binary;
};

/// Tells a .glb by its content. Throws InputError, with no file, as do the others here.
GltfChunks gltfChunksOf(std::string_view bytes);

/// A map needs only what says what is where. A model needs its pictures and animations too.
enum class GltfUse : std::uint8_t { Map, Model };

/// With only the members that are needed.
nlohmann::json parseGltfJson(std::string_view text, GltfUse use = GltfUse::Map);

/// The file that an entry of `buffers` names. Empty if its bytes are in the glTF `file` itself.
std::optional<std::filesystem::path> gltfBufferFile(const std::filesystem::path& file,
                                                    const nlohmann::json& buffer);

std::vector<std::filesystem::path> gltfBufferFiles(const std::filesystem::path& file, std::string_view bytes);

} // namespace muster
