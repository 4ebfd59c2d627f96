#include "core/bake/gltf_document.h"

#include "core/base/input_error.h"
#include "core/base/limits.h"
#include "core/base/utf8.h"
#include "core/platform/paths.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <charconv>
#include <cstring>

namespace muster {
namespace {

/// A percent sign with no two hex digits after it stays as it is.
std::string percentDecoded(std::string_view uri) {
    std::string name;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        auto byte = static_cast<std::uint8_t>(uri[i]);
        if (uri[i] == '%' && i + 2 < uri.size()) {
            const char* digits = &uri[i + 1];
            if (std::uint8_t coded = 0; std::from_chars(digits, digits + 2, coded, 16).ptr == digits + 2) {
                byte = coded;
                i += 2;
            }
        }
        name += static_cast<char>(byte);
    }
    return name;
}

/// Takes a chunk of a .glb off the front of `bytes`: its length, its type and its content.
std::string_view takeChunk(std::string_view& bytes) {
    constexpr std::size_t header = 8;
    std::uint32_t size = 0;
    std::memcpy(&size, bytes.data(), std::min(sizeof size, bytes.size()));
    if (bytes.size() < header || size > bytes.size() - header) {
        throw InputError({}, "", "is cut short: a chunk runs past the end of the file");
    }
    const std::string_view content = bytes.substr(header, size);
    // Chunks start on a multiple of four bytes.
    bytes.remove_prefix(std::min(header + ((content.size() + 3) / 4 * 4), bytes.size()));
    return content;
}

} // namespace

GltfChunks gltfChunksOf(std::string_view bytes) {
    constexpr std::size_t header = 12;
    if (!bytes.starts_with("glTF")) {
        return {bytes, {}};
    }
    if (bytes.size() > 4 && bytes[4] == 1) {
        throw InputError({}, "", "is glTF 1; export it as glTF 2");
    }
    bytes.remove_prefix(std::min(header, bytes.size()));
    GltfChunks chunks{takeChunk(bytes), {}};
    if (bytes.size() > 4 && bytes.substr(4).starts_with("BIN")) {
        chunks.binary = takeChunk(bytes);
    }
    return chunks;
}

nlohmann::json parseGltfJson(std::string_view text, GltfUse use) {
    text = withoutByteOrderMark(text);
    // Copying and printing a value recurse, so what is deeper than any member that is read is dropped.
    const auto trim = [](const auto& self, nlohmann::json& value, std::size_t depth) -> void {
        if (depth > limits::nesting) {
            value = nullptr;
        } else if (value.is_structured()) {
            for (nlohmann::json& item : value) {
                self(self, item, depth + 1);
            }
        }
    };
    try {
        nlohmann::json whole = nlohmann::json::parse(text);
        nlohmann::json kept = nlohmann::json::object();
        const auto keep = [&](std::initializer_list<const char*> keys) {
            for (const char* key : keys) {
                if (whole.contains(key)) {
                    kept[key] = std::move(whole[key]);
                }
            }
        };
        keep({"asset", "extensionsUsed", "extensionsRequired", "scene", "scenes", "nodes", "meshes",
              "materials", "accessors", "bufferViews", "buffers"});
        if (use == GltfUse::Model) {
            keep({"skins", "animations", "textures", "images"});
        }
        trim(trim, kept, 0);
        return kept;
    } catch (const nlohmann::json::parse_error& error) {
        throw InputError({}, fmt::format("byte {}", error.byte), "is damaged or cut short: not valid JSON");
    } catch (const nlohmann::json::out_of_range&) {
        throw InputError({}, "", "is damaged: it has a number that is too large");
    }
}

std::optional<std::filesystem::path> gltfBufferFile(const std::filesystem::path& file,
                                                    const nlohmann::json& buffer) {
    const auto member = buffer.find("uri");
    const auto* uri = member != buffer.end() ? member->get_ptr<const std::string*>() : nullptr;
    if (uri == nullptr || uri->starts_with("data:")) {
        return std::nullopt;
    }
    const std::filesystem::path decoded = file.parent_path() / toPath(percentDecoded(*uri));
    // Some exporters write the name as it is, even if it holds a percent sign.
    const std::filesystem::path literal = file.parent_path() / toPath(*uri);
    std::error_code absent;
    return !exists(decoded, absent) && exists(literal, absent) ? literal : decoded;
}

std::vector<std::filesystem::path> gltfBufferFiles(const std::filesystem::path& file,
                                                   std::string_view bytes) {
    nlohmann::json document = parseGltfJson(gltfChunksOf(bytes).json);
    std::vector<std::filesystem::path> files;
    for (const nlohmann::json& buffer : document["buffers"]) {
        if (const auto name = gltfBufferFile(file, buffer)) {
            files.push_back(*name);
        }
    }
    return files;
}

} // namespace muster
