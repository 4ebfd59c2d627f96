// Where a straight line first meets the map, a shut gate or an agent, in world coordinates.
#pragma once

#include "core/api/body_index.h"
#include "core/world/world.h"

namespace muster::api {

struct Ray {
    Vec3d from;
    Vec3d to;

    Vec3d at(double fraction) const { return from + (to - from) * fraction; }
};

struct RayHit {
    double fraction = 1;
    Vec3d normal;
    /// Of the gate or the agent.
    std::uint32_t id = 0;
};

std::optional<RayHit> hitOnMap(const Ray& ray, const World& world);
std::optional<RayHit> hitOnGates(const Ray& ray, const World& world, GateSet open);
/// Passes over any that the ray starts in.
std::optional<RayHit> hitOnAgents(const Ray& ray, const BodyIndex& bodies);

} // namespace muster::api
