// What a model's file holds, whatever its format: one skinned mesh, a tree of nodes, and clips that move
// them. A rigid part is skinned wholly to its own node. Every index in it is in range.
#pragma once

#include "core/bake/mesh_scene.h"

#include <optional>

namespace muster {

/// Red, green and blue from 0 to 1, as a screen shows them.
using ModelColour = std::array<float, 3>;

/// x, y, z and w.
using Quaternion = std::array<double, 4>;

template <typename Held>
struct AnimationKey {
    double seconds = 0;
    Held value{};
};

struct SourceModel {
    static constexpr std::size_t jointsPerVertex = 4;

    struct Node {
        /// It comes before its children. The first node is its own parent.
        std::uint32_t parent = 0;
        Affine toParent;
    };
    struct Joint {
        std::uint32_t node = 0;
        Affine fromMesh;
    };
    /// It has no padding, since equal vertices are found by their bytes.
    struct Vertex {
        Vec3<float> position;
        Vec3<float> normal;
        /// From the texture's top left corner.
        Vec2<float> uv;
        /// With its material's.
        ModelColour colour{};
        std::uint32_t material = 0;
        std::array<std::uint32_t, jointsPerVertex> joints{};
        /// They add up to 1.
        std::array<float, jointsPerVertex> weights{};
    };
    struct Material {
        std::string name;
        ModelColour colour{1, 1, 1};
        std::optional<std::size_t> texture;
        bool twoSided = false;
    };
    /// Each list has at least one key, in order of time.
    struct Channel {
        std::uint32_t node = 0;
        std::vector<AnimationKey<Vec3d>> positions;
        std::vector<AnimationKey<Quaternion>> rotations;
        std::vector<AnimationKey<Vec3d>> scales;
    };
    struct Animation {
        std::string name;
        double start = 0;
        double end = 0;
        std::vector<Channel> channels;
    };

    std::vector<Node> nodes;
    std::vector<Joint> joints;
    std::vector<Vertex> vertices;
    /// Three for each triangle.
    std::vector<std::uint32_t> indices;
    std::vector<Material> materials;
    /// The bytes of PNG and JPEG files.
    std::vector<std::string> textures;
    std::vector<Animation> animations;
    MeshUnits units;
    /// Of textures that could not be used.
    std::vector<std::string> warnings;
};

} // namespace muster
