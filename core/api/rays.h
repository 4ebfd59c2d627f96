// Where a straight line first meets the map, a footprint or an agent.
#pragma once

#include "core/api/body_index.h"

namespace muster::api {

/// The part of a game's ray that is near enough to the map for fixed point, relative to the map's centre.
struct Ray {
    /// Empty if it has no such part.
    static std::optional<Ray> clipped(Vec3d from, Vec3d to, const World& world);

    Vec3x from;
    Vec3x to;
    /// Which part of the whole it is.
    Interval part;

    double fractionOfWhole(Fraction fraction) const {
        return part.low + (part.high - part.low) * fraction.toDouble();
    }
};

struct RayHit {
    Fraction fraction;
    Vec3x normal;
    /// Of the gate or the agent.
    std::uint32_t id = 0;
};

std::optional<RayHit> hitOnMap(const Ray& ray, const World& world);
std::optional<RayHit> hitOnGates(const Ray& ray, const World& world);
/// Passes over any that the ray starts in.
std::optional<RayHit> hitOnAgents(const Ray& ray, const World& world, const BodyIndex& bodies);

} // namespace muster::api
