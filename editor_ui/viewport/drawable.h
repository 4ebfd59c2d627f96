// One draw call in Qt 3D: a pair of shaders, and buffers of plain structs.
#pragma once

#include "core/base/enums.h"
#include "editor_ui/viewport/geometry.h"

#include <QByteArray>

#include <span>

namespace Qt3DCore {
class QAttribute;
class QBuffer;
class QEntity;
class QGeometryView;
} // namespace Qt3DCore

namespace Qt3DRender {
class QCullFace;
class QFrameGraphNode;
class QMaterial;
} // namespace Qt3DRender

namespace muster::editor {

/// In drawing order.
enum class Pass : std::uint8_t {
    Sky,
    Floor, ///< Opaque, and hides nothing, so later triangles paint over earlier ones.
    Solid,
    GroundTint, ///< Translucent, and hidden by what stands in front.
    GroundLine,
    FrontTint, ///< Translucent, and never hidden.
    FrontLine,
    HudImage,
};

constexpr std::string_view enumName(Pass pass) {
    switch (pass) {
    case Pass::Sky:
        return "sky";
    case Pass::Floor:
        return "floor";
    case Pass::Solid:
        return "solid";
    case Pass::GroundTint:
        return "groundTint";
    case Pass::GroundLine:
        return "groundLine";
    case Pass::FrontTint:
        return "frontTint";
    case Pass::FrontLine:
        return "frontLine";
    case Pass::HudImage:
        return "hudImage";
    }
    return {};
}

/// Gives `parent` a branch for each pass, between one that clears the view and `last`, which draws nothing.
void addPasses(Qt3DRender::QFrameGraphNode& parent, const QColor& background,
               Qt3DRender::QFrameGraphNode& last);

/// A member of a vertex or instance struct, by its name in the shader. Members lie in order, unpadded.
struct Attribute {
    enum class Type : std::uint8_t { Float = 1, Vec2, Vec3, Vec4, Colour };

    const char* name = nullptr;
    Type type = Type::Float;
};

struct DrawableDef {
    enum class Primitive : std::uint8_t { Points, Triangles, IndexedTriangles };

    const char* vertexShader = nullptr;
    const char* fragmentShader = nullptr;
    Pass pass = Pass::Solid;
    Primitive primitive = Primitive::Triangles;
    std::vector<Attribute> perVertex;
    std::vector<Attribute> perInstance;
};

/// The attributes of a `LitVertex`.
std::vector<Attribute> litAttributes();

/// A handle: the Qt 3D nodes belong to `parent`.
class Drawable {
public:
    Drawable(Qt3DCore::QEntity& parent, const DrawableDef& def);

    template <typename Vertex>
    void setVertices(const std::vector<Vertex>& vertices) {
        fill(vertices_, std::as_bytes(std::span(vertices)), vertices.size());
    }
    template <typename Instance>
    void setInstances(const std::vector<Instance>& instances) {
        fill(instances_, std::as_bytes(std::span(instances)), instances.size());
    }
    template <typename Mesh>
    void setMesh(const Mesh& mesh) {
        setVertices(mesh.vertices);
        setIndices(mesh.indices);
    }
    void setIndices(const std::vector<std::uint32_t>& indices) {
        fill(indices_, std::as_bytes(std::span(indices)), indices.size());
    }
    /// Only in the solid pass are back faces left out, and then not if this is set.
    void setTwoSided(bool twoSided);

    Qt3DRender::QMaterial& material() const { return *material_; }

private:
    struct Stream {
        Qt3DCore::QBuffer* buffer = nullptr; ///< Null if the drawable has no such stream.
        std::vector<Qt3DCore::QAttribute*> attributes;
        std::size_t count = 0;
    };

    Stream makeStream(const std::vector<Attribute>& members, unsigned divisor);
    Stream makeIndexStream();
    void fill(Stream& stream, std::span<const std::byte> bytes, std::size_t count);

    Qt3DCore::QEntity* entity_;
    Qt3DCore::QGeometryView* shape_;
    Qt3DRender::QCullFace* cull_;
    Qt3DRender::QMaterial* material_;
    Stream vertices_;
    Stream instances_;
    Stream indices_;
};

} // namespace muster::editor
