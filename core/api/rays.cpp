#include "core/api/rays.h"

#include "core/world/scene_queries.h"

namespace muster::api {
namespace {

/// Narrows `part` of a line that runs from `from` to `to` along one axis to where it is within `reach` of 0.
void clip(Interval& part, double from, double to, double reach) {
    if (from != to) {
        const auto [enters, leaves] =
            std::minmax({(-reach - from) / (to - from), (reach - from) / (to - from)});
        part = {std::max(part.low, enters), std::min(part.high, leaves)};
    } else if (std::abs(from) > reach) {
        part = {1, 0};
    }
}

void keepFirst(std::optional<RayHit>& first, const RayHit& hit) {
    if (!first || std::pair(hit.fraction, hit.id) < std::pair(first->fraction, first->id)) {
        first = hit;
    }
}

/// `idOf` gives the number to report for a footprint, or nothing to pass over it.
std::optional<RayHit> hitOnFootprints(const Ray& ray, const World& world, const auto& idOf) {
    std::optional<RayHit> first;
    world.footprints().forEachAlong(ray.from.xy(), ray.to.xy(), 0, [&](const Footprint& footprint) {
        const std::optional<std::uint32_t> id = idOf(footprint.id);
        if (const std::optional<SceneHit> hit = id ? footprint.ray(ray.from, ray.to) : std::nullopt) {
            keepFirst(first, {hit->fraction, hit->normal, id.value()});
        }
    });
    return first;
}

std::optional<RayHit> hitOnCylinder(const Ray& ray, const QueryBody& body) {
    const Vec3x way = ray.to - ray.from;
    const Vec2x centre = body.feet.xy();
    // The top for a ray that falls, and the bottom for one that rises.
    const std::optional<SceneHit> cap =
        castOnLevel(ray.from, ray.to, way.z < 0 ? body.feet.z + body.height : body.feet.z);
    if (cap && wideSquare(cap->point.xy() - centre) <= wideSquare(body.radius)) {
        return RayHit{cap->fraction, cap->normal, indexOf(body.id)};
    }
    const std::int64_t run = length(way.xy()).raw();
    const std::int64_t miss =
        run > 0 ? std::abs(wideCross(way.xy(), centre - ray.from.xy()) / run) : INT32_MAX;
    if (miss > body.radius.raw()) {
        return std::nullopt;
    }
    const std::int64_t along = wideDot(way.xy(), centre - ray.from.xy()) / run -
                               integerSqrt(static_cast<std::uint64_t>(wideSquare(body.radius) - miss * miss));
    const Fraction fraction = Fraction::of(along, run);
    const Vec3x point = ray.from + way * fraction;
    if (along < 0 || along > run || point.z < body.feet.z || point.z > body.feet.z + body.height) {
        return std::nullopt;
    }
    return RayHit{fraction, withHeight(unit(point.xy() - centre), 0), indexOf(body.id)};
}

} // namespace

std::optional<Ray> Ray::clipped(Vec3d from, Vec3d to, const World& world) {
    constexpr double beyond = farthestOffMap.toDouble();
    from = from - world.origin();
    to = to - world.origin();
    const Vec2d half = as<double>(world.bounds().high - world.bounds().low) / 2.0;
    Interval part{0, 1};
    clip(part, from.x, to.x, half.x + beyond);
    clip(part, from.y, to.y, half.y + beyond);
    clip(part, from.z, to.z, sceneReach.toDouble());
    if (part.low >= part.high) {
        return std::nullopt;
    }
    return Ray{as<Fixed>(from + (to - from) * part.low), as<Fixed>(from + (to - from) * part.high), part};
}

std::optional<RayHit> hitOnMap(const Ray& ray, const World& world) {
    const std::optional<SceneHit> hit = world.scene().ray(ray.from, ray.to);
    return hit ? std::optional(RayHit{hit->fraction, hit->normal}) : std::nullopt;
}

std::optional<RayHit> hitOnGates(const Ray& ray, const World& world) {
    return hitOnFootprints(ray, world, [](FootprintId id) {
        return muster::gateOf(id) != GateId::None ? std::optional<std::uint32_t>(indexOf(muster::gateOf(id)))
                                                  : std::nullopt;
    });
}

std::optional<RayHit> hitOnAgents(const Ray& ray, const World& world, const BodyIndex& bodies) {
    std::optional<RayHit> first = hitOnFootprints(ray, world, [](FootprintId id) {
        return structureOf(id) != noAgent ? std::optional(indexOf(id)) : std::nullopt;
    });
    bodies.forEachAlong(ray.from.xy(), ray.to.xy(), [&](const QueryBody& body) {
        if (const std::optional<RayHit> hit = hitOnCylinder(ray, body)) {
            keepFirst(first, *hit);
        }
    });
    return first;
}

} // namespace muster::api
