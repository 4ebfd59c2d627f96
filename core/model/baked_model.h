// A model made ready for drawing many of: every vertex at every frame of four clips, and ever simpler meshes
// that share those vertices. It faces +X with Z up.
#pragma once

#include "core/base/enums.h"
#include "core/scenario/appearance.h"

namespace muster {

struct SourceModel;

enum class Clip : std::uint8_t { Idle, Walk, Attack, Death };

constexpr std::string_view enumName(Clip clip) {
    switch (clip) {
    case Clip::Idle:
        return "idle";
    case Clip::Walk:
        return "walk";
    case Clip::Attack:
        return "attack";
    case Clip::Death:
        return "death";
    }
    return {};
}

struct BakedModel {
    static constexpr std::size_t meshCount = 4;

    struct Vertex {
        /// Alpha is 255 where it takes the team's colour, and otherwise 0.
        std::array<std::uint8_t, 4> colour{};
        Vec2<float> uv;
        /// One more than its place in `textures`, or 0 for none.
        float layer = 0;
    };
    /// One texel of the vertex-animation texture.
    struct Texel {
        Vec3<float> position;
        /// A byte for each axis, in a whole number that a float holds exactly.
        float packedNormal = 0;

        Vec3<float> normal() const;
    };
    /// A clip that the file lacks has the frames of idle, and idle has the resting pose.
    struct Frames {
        std::size_t first = 0;
        std::size_t count = 1;
        double seconds = 0;
        bool isOwn = false;

        /// The frame, with a fraction, that lies at `share` of the way through.
        float at(float share) const {
            return static_cast<float>(first) + share * static_cast<float>(count - 1);
        }
    };

    std::vector<Vertex> vertices;
    /// Frame by frame, each with a texel for each vertex.
    std::vector<Texel> texels;
    EnumArray<Clip, Frames> clips;
    /// Indices, from the fullest mesh to the simplest.
    std::array<std::vector<std::uint32_t>, meshCount> meshes;
    /// The bytes of PNG and JPEG files.
    std::vector<std::string> textures;
    bool twoSided = false;
    /// It stands 1 high, and is to be scaled to an agent's height. Otherwise it is in metres.
    bool fitsCollider = true;

    const Texel& texelOf(std::size_t frame, std::size_t vertex) const {
        return texels[frame * vertices.size() + vertex];
    }
};

/// Throws InputError with no file. Its place is the field of `spec` that is at fault, or empty for the file.
BakedModel bakeModel(const SourceModel& source, const ModelSpec& spec);

} // namespace muster
