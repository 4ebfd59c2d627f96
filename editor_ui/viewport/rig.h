// A figure as joints and simple parts. One rig gives both ways of drawing an agent: an actor turns its joints
// and places each part, and an instanced mesh has the key poses baked into its vertices.
#pragma once

#include "core/base/enums.h"
#include "editor_ui/viewport/geometry.h"

#include <QMatrix4x4>
#include <QVector2D>

#include <array>

namespace muster::editor {

/// The meshes that come from a rig. The one after them is a single quad.
inline constexpr int riggedMeshes = 4;

/// Beside idle: the two ends of a stride, and the two ends of a blow.
enum class KeyPose : std::uint8_t { LeftStride, RightStride, Raised, Struck };

constexpr std::string_view enumName(KeyPose pose) {
    switch (pose) {
    case KeyPose::LeftStride:
        return "leftStride";
    case KeyPose::RightStride:
        return "rightStride";
    case KeyPose::Raised:
        return "raised";
    case KeyPose::Struck:
        return "struck";
    }
    return {};
}

inline constexpr std::size_t keyPoseCount = enumCount<KeyPose>;

/// The share of each `KeyPose`. What is left over is idle.
using PoseMix = std::array<float, keyPoseCount>;

enum class Shape : std::uint8_t { Box, Rod, Ball, Spike };

constexpr std::string_view enumName(Shape shape) {
    switch (shape) {
    case Shape::Box:
        return "box";
    case Shape::Rod:
        return "rod";
    case Shape::Ball:
        return "ball";
    case Shape::Spike:
        return "spike";
    }
    return {};
}

enum class JointId : std::uint8_t { Root };

/// Facing +X, with its feet at the origin and every joint unturned.
struct Rig {
    struct Joint {
        JointId parent{};
        QVector3D pivot;
        /// Degrees. About the usual axis, more tips a trunk forward and swings a limb back.
        float idle = 0;
        std::array<float, keyPoseCount> keys{};
        QVector3D axis{0, 1, 0};
    };
    struct Part {
        JointId joint{};
        Shape shape{};
        QMatrix4x4 placement;
        /// Its alpha is the share of the team's colour that is added.
        Rgba paint;
        /// The meshes that have it. An actor has the parts of mesh 0.
        int firstMesh = 0;
        int lastMesh = 0;
    };

    /// The collider that it was drawn to fit.
    float radius = 1;
    float height = 1;
    /// Parents come before their children.
    std::vector<Joint> joints{Joint{}};
    std::vector<Part> parts;
};

/// Lays a shape between two points. `girth` is its half-width forward and sideways, were it upright.
QMatrix4x4 placementBetween(QVector3D from, QVector3D to, QVector2D girth);

/// Fills `placed` with each joint's transform, for a figure that stands at `root`.
void placeJoints(const Rig& rig, const PoseMix& mix, const QMatrix4x4& root, std::vector<QMatrix4x4>& placed);

/// From 0 to 1 along Z and from -1 to 1 across, with fewer sides for a coarser mesh.
LitMesh meshOf(Shape shape, int mesh);

struct PosedMesh {
    struct Vertex {
        LitVertex idle;
        /// From there to each `KeyPose`.
        std::array<QVector3D, keyPoseCount> shifts;
    };

    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
};

PosedMesh bakePoses(const Rig& rig, int mesh);

} // namespace muster::editor
