#include "core/bake/mesh_survey.h"

#include "core/scenario/input_error.h"
#include "core/scenario/json.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <span>

namespace muster {
namespace {

double objTriangles(std::string_view text) {
    double triangles = 0;
    for (std::size_t at = text.find('f'); at != std::string_view::npos; at = text.find('f', at + 1)) {
        if (at > 0 && text[at - 1] != '\n') {
            continue;
        }
        int corners = 0;
        for (++at; at < text.size() && text[at] != '\n' && text[at] != '#'; ++at) {
            corners += static_cast<int>(text[at - 1] <= ' ' && text[at] > ' ');
        }
        triangles += std::max(corners - 2, 0);
    }
    return triangles;
}

/// The first chunk, whose length follows a header of 12 bytes.
std::string_view jsonInGlb(std::string_view bytes) {
    constexpr std::size_t start = 20;
    std::uint32_t size = 0;
    if (bytes.size() < start) {
        return {};
    }
    std::memcpy(&size, &bytes[12], sizeof size);
    return bytes.substr(start, size);
}

/// Null if it cannot be parsed: Assimp is more lenient, and has the last word.
Json gltfDocument(std::string_view text) {
    try {
        return parseJson(text, "images", [](const Json& /*image*/) {});
    } catch (const InputError&) {
        return {};
    }
}

std::span<const Json> listIn(const Json& object, std::string_view key) {
    const Json* member = object.find(key);
    const Json::Array* list = member != nullptr ? member->as<Json::Array>() : nullptr;
    return list != nullptr ? std::span(*list) : std::span<const Json>();
}

double numberIn(const Json* object, std::string_view key, double otherwise) {
    const Json* member = object != nullptr ? object->find(key) : nullptr;
    return member != nullptr && member->as<double>() != nullptr ? *member->as<double>() : otherwise;
}

/// Assimp 5.2 takes packed positions for floats, and draws one of many instances.
void checkGltfExtensions(const Json& document) {
    constexpr std::array<std::array<std::string_view, 3>, 3> unread{
        {{"extensionsRequired", "EXT_meshopt_compression", "meshopt compression"},
         {"extensionsUsed", "KHR_mesh_quantization", "quantisation"},
         {"extensionsUsed", "EXT_mesh_gpu_instancing", "GPU instancing"}}};
    for (const auto& [list, extension, setting] : unread) {
        for (const Json& name : listIn(document, list)) {
            if (name.as<std::string>() != nullptr && *name.as<std::string>() == extension) {
                throw InputError({}, "",
                                 fmt::format("uses {}, which Muster cannot read; export it without {}",
                                             extension, setting));
            }
        }
    }
}

double gltfTriangles(const Json& document) {
    constexpr double separateTriangles = 4;
    const std::span<const Json> accessors = listIn(document, "accessors");
    double triangles = 0;
    for (const Json& mesh : listIn(document, "meshes")) {
        for (const Json& part : listIn(mesh, "primitives")) {
            const double accessor =
                numberIn(&part, "indices", numberIn(part.find("attributes"), "POSITION", -1));
            // Lower modes are points and lines, and higher ones strips and fans.
            const double mode = numberIn(&part, "mode", separateTriangles);
            if (accessor >= 0 && accessor < static_cast<double>(accessors.size()) &&
                mode >= separateTriangles) {
                const double corners = numberIn(&accessors[static_cast<std::size_t>(accessor)], "count", 0);
                triangles += std::max(mode == separateTriangles ? corners / 3 : corners - 2, 0.0);
            }
        }
    }
    return triangles;
}

} // namespace

double surveyMesh(std::string_view bytes, std::string_view extension) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        throw InputError({}, "", "is saved as UTF-16; save it as UTF-8");
    }
    if (extension == ".obj") {
        return objTriangles(bytes);
    }
    if (extension == ".fbx") {
        return 0;
    }
    const Json document = gltfDocument(extension == ".glb" ? jsonInGlb(bytes) : bytes);
    checkGltfExtensions(document);
    return gltfTriangles(document);
}

} // namespace muster
