#include "editor_ui/viewport/map_model.h"

#include "core/bake/blocks.h"
#include "editor_ui/viewport/palette.h"
#include "editor_ui/viewport/terrain_mesh.h"

namespace muster::editor {
namespace {

using Face = std::array<QVector3D, 3>;

/// A baked world does not say which of its triangles are whose, so a bridge's are told by where they lie.
class BridgeFinder {
public:
    BridgeFinder(const MapSpec& map, Vec3d origin) {
        for (const BridgeSpec& bridge : map.bridges) {
            const QVector3D from = toQt(bridge.from - origin);
            const QVector3D to = toQt(bridge.to - origin);
            const QVector3D level(to.x() - from.x(), to.y() - from.y(), 0);
            spans_.push_back({from, level.normalized(), level.length(), to.z() - from.z(),
                              static_cast<float>(bridge.width / 2 + parapetWidth),
                              static_cast<float>(bridge.thickness), static_cast<float>(bridge.parapet)});
        }
    }

    /// The direction of the bridge that the face belongs to.
    std::optional<QVector3D> bridgeOf(const Face& face) const {
        for (const Span& span : spans_) {
            if (std::ranges::all_of(face, [&](QVector3D corner) { return span.hasCorner(corner); })) {
                return span.along;
            }
        }
        return std::nullopt;
    }

private:
    struct Span {
        QVector3D from;
        QVector3D along;
        float length = 0;
        float rise = 0;
        float halfWidth = 0;
        float below = 0;
        float above = 0;

        /// All of a bridge's corners are at its two ends.
        bool hasCorner(QVector3D corner) const {
            constexpr float slack = 0.01F;
            const QVector3D offset = corner - from;
            const float ahead = QVector3D::dotProduct(offset, along);
            const float height = offset.z() - (ahead > length / 2 ? rise : 0);
            return std::min(std::abs(ahead), std::abs(ahead - length)) < slack &&
                   std::abs(QVector3D::crossProduct(along, offset).z()) < halfWidth + slack &&
                   height > -below - slack && height < above + slack;
        }
    };

    std::vector<Span> spans_;
};

LitMesh sceneryMeshOf(const World& world, const MapSpec& map) {
    const TriangleMesh& source = world.data().scenery->mesh;
    LitMesh mesh;
    if (source.vertices.empty()) {
        return mesh;
    }
    const BridgeFinder bridges(map, world.origin());
    const auto [low, high] = std::ranges::minmax(source.vertices, {}, &Vec3<float>::z);
    const float heights = std::max(high.z - low.z, 10.0F);
    for (const auto& [a, b, c] : source.triangles) {
        const Face face{toQt(source.vertices[a]), toQt(source.vertices[b]), toQt(source.vertices[c])};
        const std::optional<QVector3D> bridge = bridges.bridgeOf(face);
        mesh.addFace({face[0], face[1], face[2]}, bridge
                                                      ? withSurface(palette::timber, Surface::Wood, *bridge)
                                                      : withSurface(palette::stone, Surface::Stone));
        // Floors are paler the higher they are, which tells storeys apart from above.
        for (LitVertex& vertex : std::span(mesh.vertices).last(3)) {
            if (!bridge && facesUp(vertex.normal)) {
                const float altitude = (vertex.position.z() - low.z) / heights;
                vertex.colour =
                    withSurface(palette::paving.darker(130 - qRound(30 * altitude)), Surface::Stone);
            }
        }
    }
    return mesh;
}

LitMesh plinthUnder(const std::vector<QVector3D>& rim, const Extent& extent) {
    constexpr float depthShare = 0.012F;
    const float bottom = extent.low.z() - depthShare * extent.low.distanceToPoint(extent.high);
    const Rgba colour = withSurface(palette::earth, Surface::Earth);
    LitMesh mesh;
    for (std::size_t corner = 0; corner < rim.size(); ++corner) {
        const QVector3D from = rim[corner];
        const QVector3D to = rim[(corner + 1) % rim.size()];
        mesh.addFace({{from.x(), from.y(), bottom}, {to.x(), to.y(), bottom}, to, from}, colour);
    }
    return mesh;
}

} // namespace

MapModel modelOf(const World& world, const MapSpec& map) {
    const Scenery& scenery = *world.data().scenery;
    MapModel model;
    std::vector<QVector3D> rim;
    if (scenery.groundPlane) {
        const auto [low, high] = world.bounds();
        rim = {toQt(low), toQt(Vec2x{high.x, low.y}), toQt(high), toQt(Vec2x{low.x, high.y})};
        model.floor.addFace({rim[0], rim[1], rim[2], rim[3]}, {}, upward);
    }
    if (!scenery.terrain.empty()) {
        model.terrain = std::make_shared<TerrainMesh>(scenery.terrain);
        rim = model.terrain->rim();
        for (const QVector3D vertex : model.terrain->vertices()) {
            model.extent.add(vertex);
        }
    }
    model.scenery = sceneryMeshOf(world, map);
    for (const Solid& solid : world.data().solids) {
        model.extent.add(toQt(withHeight(world.bounds().nearestTo(solid.outline.front()), solid.top)));
    }
    for (const LitMesh* mesh : {&model.floor, &model.scenery}) {
        for (const LitVertex& vertex : mesh->vertices) {
            model.extent.add(vertex.position);
        }
    }
    model.plinth = plinthUnder(rim, model.extent);
    return model;
}

} // namespace muster::editor
