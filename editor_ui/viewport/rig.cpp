#include "editor_ui/viewport/rig.h"

#include <QtMath>

#include <span>

namespace muster::editor {
namespace {

struct CrossSection {
    float radius = 0; ///< 0 closes the end in a point.
    float height = 0;
    float lift = 0; ///< The normal's upward part, against 1 outward.
};

/// Joins circles about the Z axis into a smooth, closed surface.
LitMesh lathe(const std::vector<CrossSection>& crossSections, std::uint32_t sides) {
    LitMesh mesh;
    std::vector<std::uint32_t> firsts;
    for (const CrossSection& ring : crossSections) {
        firsts.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
        for (std::uint32_t side = 0; side < (ring.radius > 0 ? sides : 1); ++side) {
            const float angle = qDegreesToRadians(360 * static_cast<float>(side) / static_cast<float>(sides));
            const QVector3D outward =
                ring.radius > 0 ? QVector3D(std::cos(angle), std::sin(angle), 0) : QVector3D();
            mesh.vertices.push_back(
                {outward * ring.radius + upward * ring.height, outward + upward * ring.lift, {}});
        }
    }
    const auto at = [&](std::size_t ring, std::uint32_t side) {
        return firsts[ring] + (crossSections[ring].radius > 0 ? side % sides : 0);
    };
    const auto add = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        if (a != b && b != c && c != a) {
            mesh.indices.insert(mesh.indices.end(), {a, b, c});
        }
    };
    const std::size_t top = crossSections.size() - 1;
    for (std::uint32_t side = 0; side < sides; ++side) {
        for (std::size_t ring = 0; ring < top; ++ring) {
            add(at(ring, side), at(ring, side + 1), at(ring + 1, side + 1));
            add(at(ring, side), at(ring + 1, side + 1), at(ring + 1, side));
        }
        add(at(0, 0), at(0, side + 1), at(0, side));
        add(at(top, 0), at(top, side), at(top, side + 1));
    }
    return mesh;
}

LitMesh box() {
    constexpr std::array<QVector3D, 5> around{{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}, {-1, -1, 0}}};
    LitMesh mesh;
    for (std::size_t side = 0; side < 4; ++side) {
        const QVector3D from = around.at(side);
        const QVector3D to = around.at(side + 1);
        mesh.addFace({from, to, to + upward, from + upward}, {});
    }
    mesh.addFace({around[3], around[2], around[1], around[0]}, {});
    mesh.addFace({around[0] + upward, around[1] + upward, around[2] + upward, around[3] + upward}, {});
    return mesh;
}

} // namespace

QMatrix4x4 placementBetween(QVector3D from, QVector3D to, QVector2D girth) {
    const QVector3D along = (to - from).normalized();
    const QVector3D across = std::abs(along.y()) < 0.99F ? QVector3D(0, 1, 0) : upward;
    const QVector3D forward = QVector3D::normal(across, along);
    QMatrix4x4 placement;
    placement.setColumn(0, QVector4D(forward * girth.x(), 0));
    placement.setColumn(1, QVector4D(QVector3D::crossProduct(along, forward) * girth.y(), 0));
    placement.setColumn(2, QVector4D(to - from, 0));
    placement.setColumn(3, QVector4D(from, 1));
    return placement;
}

void placeJoints(const Rig& rig, const PoseMix& mix, const QMatrix4x4& root,
                 std::vector<QMatrix4x4>& placed) {
    placed.assign(1, root);
    for (const Rig::Joint& joint : std::span(rig.joints).subspan(1)) {
        float angle = joint.idle;
        for (std::size_t key = 0; key < keyPoseCount; ++key) {
            angle += mix.at(key) * (joint.keys.at(key) - joint.idle);
        }
        QMatrix4x4 transform = placed[static_cast<std::size_t>(joint.parent)];
        transform.translate(joint.pivot);
        transform.rotate(angle, joint.axis);
        transform.translate(-joint.pivot);
        placed.push_back(transform);
    }
}

LitMesh meshOf(Shape shape, int mesh) {
    const std::uint32_t sides = std::array{6U, 4U, 4U, 3U}.at(static_cast<std::size_t>(mesh));
    switch (shape) {
    case Shape::Rod:
        return lathe({{1, 0, -0.15F}, {0.8F, 1, 0.15F}}, sides);
    case Shape::Ball:
        return mesh == 0 ? lathe({{0.6F, 0, -2}, {1, 0.35F, -0.3F}, {0.85F, 0.78F, 1.2F}, {0, 1, 1}}, sides)
                         : lathe({{0, 0, -1}, {1.15F, 0.62F, 0.3F}, {0, 1, 1}}, sides);
    case Shape::Spike:
        return lathe({{1, 0, 0}, {0, 1, 1}}, mesh == 0 ? 4 : 3);
    case Shape::Box:
        break;
    }
    return box();
}

PosedMesh bakePoses(const Rig& rig, int mesh) {
    std::vector<QMatrix4x4> idle;
    placeJoints(rig, {}, {}, idle);
    std::array<std::vector<QMatrix4x4>, keyPoseCount> keyed;
    for (std::size_t key = 0; key < keyPoseCount; ++key) {
        PoseMix only{};
        only.at(key) = 1;
        placeJoints(rig, only, {}, keyed.at(key));
    }
    PosedMesh baked;
    for (const Rig::Part& part : rig.parts) {
        if (mesh < part.firstMesh || mesh > part.lastMesh) {
            continue;
        }
        const auto joint = static_cast<std::size_t>(part.joint);
        const QMatrix4x4 toIdle = idle[joint] * part.placement;
        const QMatrix4x4 forNormals = toIdle.inverted().transposed();
        const LitMesh shape = meshOf(part.shape, mesh);
        for (const std::uint32_t index : shape.indices) {
            baked.indices.push_back(index + static_cast<std::uint32_t>(baked.vertices.size()));
        }
        for (const LitVertex& vertex : shape.vertices) {
            PosedMesh::Vertex& added = baked.vertices.emplace_back();
            added.idle = {toIdle.map(vertex.position), forNormals.mapVector(vertex.normal).normalized(),
                          part.paint};
            for (std::size_t key = 0; key < keyPoseCount; ++key) {
                added.shifts.at(key) =
                    keyed.at(key)[joint].map(part.placement.map(vertex.position)) - added.idle.position;
            }
        }
    }
    return baked;
}

} // namespace muster::editor
