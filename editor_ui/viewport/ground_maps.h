// Pictures of the map from above, which the shaders light and colour it by. They are worked out once for each
// baked world, so that a shadow costs a frame only one look-up.
#pragma once

#include "core/world/world_data.h"
#include "editor_ui/viewport/geometry.h"

#include <QRectF>

#include <stop_token>

namespace muster::editor {

/// Of length 1. The sun stands in the west-south-west, so a view to the north has it from the side.
QVector3D towardSun();

/// Each has its rows from south to north.
struct GroundMaps {
    struct Heights {
        /// What is lower than this is in shadow.
        float shadow = 0;
        float ground = 0;
    };

    /// In the scene's coordinates.
    QRectF area;
    QSize size;
    /// How much is water, road, mud and any other kind. Water rises on from its shore to where it is widest.
    std::vector<Rgba> kinds;
    /// The ground's normal east and north, about 128; how much of the sun it sees, and of the sky.
    std::vector<Rgba> light;
    std::vector<Heights> heights;
    /// Of the ground.
    float lowest = 0;
    float highest = 0;
};

/// Of level ground with nothing on it.
GroundMaps bareGroundMaps();

/// After a stop they are incomplete.
GroundMaps groundMapsOf(const WorldData& world, const Extent& extent, const std::stop_token& stop);

} // namespace muster::editor
