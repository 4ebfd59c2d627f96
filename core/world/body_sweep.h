// The one capsule sweep that a body takes in a tick of a float run, and the planes that it gives.
#pragma once

#include "core/world/scene_queries.h"
#include "core/world/world.h"

namespace muster {

struct BodySweep {
    Capsule capsule;
    Vec3<float> motion;
    SweepHits hits;
    /// What a flyer must stay above and below to get past what it would hit.
    float floor = -as<float>(skyHeight);
    float ceiling = as<float>(skyHeight);
};

/// Whether real triangles may come nearer than the cells say, within `travel`. `around` is the body's
/// surroundings, so that a walker with room to spare costs one comparison.
inline bool needsSweep(const World& world, Vec3x feet, const Body& body, const Surroundings& around,
                       Fixed travel) {
    if (body.stance != Stance::Airborne &&
        (around.count == 0 || around.begin()->distance > body.radius + travel)) {
        return false;
    }
    const WorldData& data = world.data();
    bool found = body.stance == Stance::Airborne && !data.scenery->terrain.empty();
    if (!found && !data.scenery->mesh.triangles.empty()) {
        data.lattice.forTiles(Box2x{feet.xy(), feet.xy()}.grown(body.radius + travel),
                              [&](TileId tile) { found = found || data.tiles[indexOf(tile)]->meshed; });
    }
    return found;
}

/// Adds the walls that it hits to `around`. A walker's capsule starts a step above its feet.
BodySweep sweepBody(const World& world, Vec3x feet, const Body& body, Vec3<float> motion,
                    Surroundings& around);

} // namespace muster
