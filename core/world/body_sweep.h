// A body against the real triangles: a sweep that looks ahead of it, and one that limits a step in the air.
#pragma once

#include "core/world/scene_queries.h"
#include "core/world/world.h"

namespace muster {

struct BodySweep {
    Capsule capsule;
    SweepHits hits;
    /// What a flyer must stay above and below to get past what it would hit.
    Fixed floor = -skyHeight;
    Fixed ceiling = skyHeight;
};

inline bool isNearMesh(const World& world, Vec3x feet, Fixed reach) {
    const WorldData& data = world.data();
    bool found = false;
    if (!data.scenery->mesh.triangles.empty()) {
        data.lattice.forTiles(Box2x{feet.xy(), feet.xy()}.grown(reach),
                              [&](TileId tile) { found = found || data.tiles[indexOf(tile)]->meshed; });
    }
    return found;
}

/// Whether real triangles may come nearer than the cells say, within `travel`. `around` is the body's
/// nearby walls, so that a walker with room to spare costs one comparison.
inline bool needsSweep(const World& world, Vec3x feet, const Body& body, const NearbyWalls& around,
                       Fixed travel) {
    if (body.stance == Stance::Airborne) {
        return !world.data().scenery->terrain.empty() || isNearMesh(world, feet, body.radius + travel);
    }
    return around.count > 0 && around.begin()->distance <= body.radius + travel &&
           isNearMesh(world, feet, body.radius + travel);
}

/// Adds the walls that it hits to `around`. A walker's capsule starts a step above its feet.
BodySweep sweepBody(const World& world, Vec3x feet, const Body& body, Vec3x motion, NearbyWalls& around);

/// The underside of whatever is within `reach` above a body's head, or else the sky.
Fixed ceilingOver(const World& world, Vec3x feet, const Body& body, Fixed reach);

/// The part of a level step in the air that meshes allow, sliding along them. The cells make no wall of what
/// floats or overhangs.
Vec2x confineInAir(const World& world, Vec3x feet, Vec2x step, const Body& body);

} // namespace muster
