// The colours and textures of a map's meshes. A baked world holds only their triangles, so each of those is
// looked for in the files again. What is drawn is then always what agents walk on.
#pragma once

#include "core/scenario/map_sources.h"
#include "core/world/world_data.h"

#include <span>
#include <stop_token>

namespace muster {

struct LevelPaint {
    enum class Source : std::uint8_t {
        Unknown, ///< Drawn in the editor, or from a file that cannot be read.
        Bare,    ///< From a file that has no colours.
        Painted,
    };
    struct Corner {
        std::array<float, 3> colour{};
        Vec2<float> uv;
    };
    struct Triangle {
        Source source = Source::Unknown;
        /// One more than its place in `textures`, or 0 for none.
        std::uint8_t layer = 0;
        std::array<Corner, 3> corners{};
    };

    /// One for each triangle of the world's scenery.
    std::vector<Triangle> triangles;
    /// The bytes of PNG and JPEG files.
    std::vector<std::string> textures;
};

/// After a stop it is incomplete.
LevelPaint paintOfLevel(const WorldData& world, std::span<const MeshSource> meshes,
                        const std::stop_token& stop = {});

} // namespace muster
