#include "core/bake/gltf_buffers.h"

#include "core/bake/gltf_document.h"
#include "core/bake/map_files.h"
#include "core/bake/mesh_scene.h"

#include <fmt/core.h>

namespace muster {
namespace {

/// The values of `componentType`.
enum class GltfComponent : std::uint16_t { Byte = 5121, Short = 5123, Int = 5125, Float = 5126 };

enum class GltfNumbers : std::uint8_t { Floats, SmallIntegers, Integers, FloatsOrSmallIntegers };

struct AccessorShape {
    std::string_view name;
    std::string_view type;
    GltfNumbers numbers = GltfNumbers::Floats;
};

/// glTF also allows integers for texture coordinates and weights, but Assimp 5.2 would take them for floats.
constexpr std::array<AccessorShape, 11> attributeShapes{
    {{"POSITION", "VEC3"},
     {"NORMAL", "VEC3"},
     {"COLOR_0", "VEC4", GltfNumbers::FloatsOrSmallIntegers},
     {"TEXCOORD_0", "VEC2"},
     {"TEXCOORD_1", "VEC2"},
     {"TEXCOORD_2", "VEC2"},
     {"TEXCOORD_3", "VEC2"},
     {"JOINTS_0", "VEC4", GltfNumbers::SmallIntegers},
     {"JOINTS_1", "VEC4", GltfNumbers::SmallIntegers},
     {"WEIGHTS_0", "VEC4"},
     {"WEIGHTS_1", "VEC4"}}};

std::size_t componentBytes(const GltfJson& owner, GltfNumbers allowed, std::string_view use) {
    const std::size_t stated = gltfWholeNumber(owner.at("componentType"));
    const auto is = [stated](GltfComponent component) {
        return stated == static_cast<std::size_t>(component);
    };
    if ((is(GltfComponent::Byte) || is(GltfComponent::Short)) && allowed != GltfNumbers::Floats) {
        return is(GltfComponent::Byte) ? 1 : 2;
    }
    const bool takesFloats = allowed == GltfNumbers::Floats || allowed == GltfNumbers::FloatsOrSmallIntegers;
    if (is(GltfComponent::Float) ? !takesFloats
                                 : !is(GltfComponent::Int) || allowed != GltfNumbers::Integers) {
        refuseFile(fmt::format(
            "has {} in a kind of number that Muster cannot read; export it without quantisation", use));
    }
    return 4;
}

/// `owner` is an accessor, or a part of a sparse one.
void checkWithinView(const GltfJson& document, const GltfJson& owner, std::size_t count,
                     std::size_t itemBytes, std::string_view use) {
    const GltfJson& view = document.at("bufferViews").at(gltfWholeNumber(owner.at("bufferView")));
    const auto numberIn = [](const GltfJson& object, const char* key) {
        return object.contains(key) ? gltfWholeNumber(object[key]) : 0;
    };
    const std::size_t stride = std::max(numberIn(view, "byteStride"), itemBytes);
    if (count > 0 &&
        numberIn(owner, "byteOffset") + (count - 1) * stride + itemBytes > numberIn(view, "byteLength")) {
        refuseFile(fmt::format("is damaged: the data of {} runs past the end of its buffer view", use));
    }
}

std::size_t checkAccessor(const GltfJson& document, const GltfJson& index, const AccessorShape& shape,
                          bool isCompressed) {
    const GltfJson& accessor = document.at("accessors").at(gltfWholeNumber(index));
    const auto type = accessor.at("type").get<std::string>();
    if (type != shape.type && !(shape.name == "COLOR_0" && type == "VEC3")) {
        refuseFile(fmt::format("is damaged: the data of {} is not of the type {}", shape.name, shape.type));
    }
    const std::size_t width = type == "SCALAR" ? 1 : type.back() - '0';
    const std::size_t itemBytes =
        componentBytes(accessor, shape.numbers, shape.name) * width * (type.starts_with("MAT") ? width : 1);
    const std::size_t count = gltfWholeNumber(accessor.at("count"));
    const GltfJson& sparse = gltfMember(accessor, "sparse");
    if (count == 0 || (!accessor.contains("bufferView") && sparse.is_null() && !isCompressed)) {
        refuseFile(fmt::format("is damaged: the data of {} is missing", shape.name));
    }
    if (accessor.contains("bufferView")) {
        checkWithinView(document, accessor, count, itemBytes, shape.name);
    }
    if (!sparse.is_null()) {
        const std::size_t changed = gltfWholeNumber(sparse.at("count"));
        const GltfJson& rows = sparse.at("indices");
        checkWithinView(document, rows, changed, componentBytes(rows, GltfNumbers::Integers, shape.name),
                        shape.name);
        checkWithinView(document, sparse.at("values"), changed, itemBytes, shape.name);
    }
    return count;
}

} // namespace

std::size_t gltfWholeNumber(const GltfJson& value) {
    const auto number = value.get<double>();
    if (number < 0 || number > std::numeric_limits<std::uint32_t>::max()) {
        refuseFile(fmt::format("has {} for an index, a count or a length", number));
    }
    return static_cast<std::size_t>(number);
}

const GltfJson& gltfMember(const GltfJson& object, const char* key) {
    static const GltfJson absent;
    return object.contains(key) ? object[key] : absent;
}

void refuseUnsoundGltf(const GltfJson::exception& error) {
    // The library's message starts with its own code, in brackets.
    const std::string_view message = error.what();
    refuseFile(fmt::format("is not sound glTF 2: {}", message.substr(message.find(' ') + 1)));
}

std::size_t checkFloatAccessor(const GltfJson& document, const GltfJson& index, std::string_view type,
                               std::string_view use) {
    return checkAccessor(document, index, {use, type}, false);
}

bool isReadAttribute(std::string_view name) {
    return std::ranges::find(attributeShapes, name, &AccessorShape::name) != attributeShapes.end();
}

void checkPrimitive(const GltfJson& document, const GltfJson& primitive) {
    const bool isCompressed = gltfMember(primitive, "extensions").contains("KHR_draco_mesh_compression");
    const GltfJson& attributes = primitive.at("attributes");
    const std::size_t vertices =
        checkAccessor(document, attributes.at("POSITION"), attributeShapes.front(), isCompressed);
    for (const AccessorShape& shape : std::span(attributeShapes).subspan(1)) {
        if (attributes.contains(shape.name) &&
            checkAccessor(document, attributes.at(shape.name), shape, isCompressed) != vertices) {
            refuseFile(fmt::format("is damaged: {} is not given once for each vertex", shape.name));
        }
    }
    if (primitive.contains("indices")) {
        checkAccessor(document, primitive["indices"], {"indices", "SCALAR", GltfNumbers::Integers},
                      isCompressed);
    }
}

std::size_t statedTriangles(const GltfJson& document, const GltfJson& primitive) {
    constexpr int separateTriangles = 4;
    // Lower modes are points and lines, and higher ones strips and fans.
    const int mode = primitive.value("mode", separateTriangles);
    const GltfJson& positions = gltfMember(gltfMember(primitive, "attributes"), "POSITION");
    if (mode < separateTriangles || positions.is_null()) {
        return 0;
    }
    const GltfJson& accessor = primitive.contains("indices") ? primitive["indices"] : positions;
    const auto corners = gltfWholeNumber(document.at("accessors").at(gltfWholeNumber(accessor)).at("count"));
    return mode == separateTriangles ? corners / 3 : std::max<std::size_t>(corners, 2) - 2;
}

std::string withPlainMediaType(std::string_view dataUri) {
    const std::size_t comma = dataUri.find(',');
    if (comma == std::string_view::npos) {
        refuseFile("is damaged: a data URI has no data");
    }
    const bool isBase64 = dataUri.substr(0, comma).ends_with(";base64");
    return fmt::format("data:application/octet-stream{}{}", isBase64 ? ";base64" : "", dataUri.substr(comma));
}

void redirectBuffers(GltfJson& document, AssimpFiles& files, const std::filesystem::path& file,
                     std::string_view binaryChunk) {
    for (int index = 0; GltfJson & buffer : document["buffers"]) {
        const std::optional<std::filesystem::path> beside = gltfBufferFile(file, buffer);
        if (!beside && buffer.contains("uri")) {
            buffer["uri"] = withPlainMediaType(buffer["uri"].get_ref<const std::string&>());
            continue;
        }
        const std::string name = fmt::format("{}.bin", index++);
        files.add(name, [=, needed = gltfWholeNumber(buffer.value("byteLength", GltfJson(0)))] {
            std::string bytes = beside ? readMapFile(*beside) : std::string(binaryChunk);
            if (bytes.size() < needed) {
                throw InputError(
                    beside.value_or(file), "",
                    fmt::format("is cut short: it has {} of the {} bytes of a buffer", bytes.size(), needed));
            }
            return bytes;
        });
        buffer["uri"] = name;
    }
}

} // namespace muster
